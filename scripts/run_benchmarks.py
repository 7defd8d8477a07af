"""Times Pagetrail and its peers in turn, and prints a row for each target."""

import argparse
import json
import sys
from importlib import import_module
from pathlib import Path

# The benchmarks drive the daemon and the browsers as the tests do.
sys.path.append(str(Path(__file__).parents[1] / "tests"))

from benchmarks.measure import Row
from pagetrail.tuning import collect_garbage_rarely

SCRIPTS = Path(__file__).parent
AREAS = sorted(path.stem.removeprefix("bench_") for path in (SCRIPTS / "benchmarks").glob("bench_*.py"))


def as_json(row: Row) -> str:
    value = float(f"{row.value:.4g}")
    extras = {"bound": row.bound, "detail": row.detail}
    return json.dumps({"name": row.name, "value": value, "target": row.target, "met": row.met, **extras})


def as_text(row: Row) -> str:
    verdict = "met" if row.met else "MISSED"
    return f"{verdict:<7}{row.value:>9.3g} {row.bound} {row.target:<5g} {row.name}" + (
        f"\n{'':26}{row.detail}" if row.detail else ""
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer rounds and smaller stores, within five minutes")
    parser.add_argument("--json", action="store_true", help="print a JSON object a row")
    parser.add_argument("--only", action="append", choices=AREAS, help="run this area alone; may be repeated")
    options = parser.parse_args()
    collect_garbage_rarely()
    for area in options.only or AREAS:
        for row in import_module(f"benchmarks.bench_{area}").rows(options.quick):
            print(as_json(row) if options.json else as_text(row), flush=True)


if __name__ == "__main__":
    main()
