"""Plays seeded rounds of real clicks under faults, and fails unless the log has every click once, in order."""

import argparse
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.browsers import DRIVERS
from support.daemon import Daemon
from support.faults import FaultRounds
from support.servers import Sites


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--browser", choices=DRIVERS, default="chromium")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Daemon(Path(folder)) as daemon,
        Sites() as sites,
        DRIVERS[options.browser](daemon.home.extension, Path(folder, "profile"), tap=True) as browser,
    ):
        rounds = FaultRounds(daemon, browser, sites, options.seed)
        for _ in range(options.rounds):
            rounds.play()
        logged = rounds.logged()
    print(f"{options.rounds} rounds: {len(rounds.made)} clicks made, {len(logged)} logged")
    if logged != rounds.made:
        sys.exit(f"The log differs. Lost: {sorted(set(rounds.made) - set(logged))}")


if __name__ == "__main__":
    main()
