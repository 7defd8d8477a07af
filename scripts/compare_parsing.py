"""Compares what Pagetrail makes of saved pages without a browser with what it makes of them in one.

`fields` needs a folder a site, each with its pages and a truth.json in the form that `pagetrail learn` reads.
`trees` takes any folder of pages.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import pagetrail
from benchmarks.commands import Cost, run_pagetrail
from pagetrail.page.sources.folders import page_files
from pagetrail.page.text import visible_text
from pagetrail.page.tree import PageTree

EXAMPLES = 3
BROWSER, NO_BROWSER = (), ("--no-browser",)


class Agreement:
    """Counts, for each measure, how many of the things compared were the same."""

    def __init__(self) -> None:
        self._same: Counter[str] = Counter()
        self._compared: Counter[str] = Counter()

    def add(self, measure: str, same: int, compared: int = 1) -> None:
        self._same[measure] += same
        self._compared[measure] += compared

    def lines(self) -> Iterator[str]:
        for measure, compared in self._compared.items():
            yield f"{self._same[measure] / (compared or 1):7.2%} of {compared:>9,} {measure}"


def compare_fields(sites: list[Path]) -> Iterator[str]:
    """One command a site and a way of reading, on all the site's pages."""
    agreement, costs = Agreement(), {BROWSER: Cost(), NO_BROWSER: Cost()}
    for site in sites:
        with tempfile.TemporaryDirectory() as folder:
            template = _learned_in_browser(site, Path(folder))
            values = {}
            for way in costs:
                arguments = ("--template", template, "--use", "item", "--format", "json", *way, site)
                output, cost = run_pagetrail("extract", *arguments)
                values[way] = _values(output)
                costs[way] += cost
        for key in sorted(values[BROWSER].keys() | values[NO_BROWSER].keys()):
            rendered, parsed = values[BROWSER].get(key), values[NO_BROWSER].get(key)
            agreement.add("fields have the same values", rendered == parsed)
            if rendered != parsed:
                print(*key, f"is {rendered} in the browser, and {parsed} without", file=sys.stderr)
    yield from agreement.lines()
    slow, fast = costs[BROWSER], costs[NO_BROWSER]
    yield f"{slow.wall / fast.wall:.1f} times as fast by the clock: {fast.wall:.2f} s beside {slow.wall:.2f} s"
    yield f"{slow.cpu / fast.cpu:.1f} times as fast in CPU time: {fast.cpu:.2f} s beside {slow.cpu:.2f} s"


def _learned_in_browser(site: Path, folder: Path) -> Path:
    labelled = sorted(json.loads((site / "truth.json").read_bytes())["pages"].items())
    examples, template = folder / "examples.json", folder / "item.icdl"
    pages = {str((site / name).resolve()): labels for name, labels in labelled[:EXAMPLES]}
    examples.write_text(json.dumps({"pages": pages}))
    run_pagetrail("learn", examples, "--name", "item", "--out", template)
    return template


def _values(output: str) -> dict[tuple[str, str], list[str]]:
    """The values of each field that the template found, by page and name."""
    values: dict[tuple[str, str], list[str]] = {}
    for page in map(json.loads, output.splitlines()):
        for record in page["records"]:
            for name, found in record["fields"].items():
                if found and record["source"] == "template":
                    values.setdefault((page["page"], name), []).extend(found)
    return values


def compare_trees(files: list[Path]) -> Iterator[str]:
    agreement = Agreement()
    for rendered in pagetrail.load_all(*files, browser=True, on_error=lambda error: print(error, file=sys.stderr)):
        parsed = pagetrail.load(rendered.source, browser=False)
        compare_page(rendered, parsed, agreement)
    return agreement.lines()


def compare_page(rendered: pagetrail.Page, parsed: pagetrail.Page, agreement: Agreement) -> None:
    is_numbered_alike = _outline(rendered.tree) == _outline(parsed.tree)
    agreement.add("pages have the same elements in the same order", is_numbered_alike)
    if not is_numbered_alike:
        print(f"{rendered.source} has other elements without a browser", file=sys.stderr)
        return
    styles = list(zip(rendered.tree.styles, parsed.tree.styles, strict=True))
    agreement.add("elements are shown or hidden alike", sum(a.shown == b.shown for a, b in styles), len(styles))
    _add_overlap(agreement, "visible words are the same", _words(rendered.tree), _words(parsed.tree))
    blocks = rendered.blocks(), parsed.blocks()
    roots = [Counter(tuple(block.elements) for block in each) for each in blocks]
    _add_overlap(agreement, "blocks have the same elements", *roots)
    names = [Counter((tuple(block.elements), block.name, block.role) for block in each) for each in blocks]
    _add_overlap(agreement, "blocks have the same elements, name and role", *names)


def _outline(tree: PageTree) -> list[tuple[object, int]]:
    return [(element.tag, parent) for element, parent in zip(tree.elements, tree.parents, strict=True)]


def _words(tree: PageTree) -> Counter[str]:
    return Counter(visible_text(tree, tree.root).split())


def _add_overlap(agreement: Agreement, measure: str, rendered: Counter, parsed: Counter) -> None:
    """What either side has alone counts against it."""
    agreement.add(measure, 2 * (rendered & parsed).total(), rendered.total() + parsed.total())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("fields", "trees"))
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only each Nth site or page, by name")
    options = parser.parse_args()
    import_module("playwright")  # Without it, both sides would do without a browser.
    if options.what == "fields":
        compare, found = compare_fields, sorted(file.parent for file in options.corpus.glob("*/truth.json"))
    else:
        compare, found = compare_trees, list(page_files(options.corpus))
    if not (chosen := found[options.every - 1 :: options.every]):
        parser.error(f"nothing to compare in {options.corpus}")
    print(*compare(chosen), sep="\n")


if __name__ == "__main__":
    main()
