"""Segmenting and naming, beside parsing."""

from collections.abc import Iterator
from statistics import geometric_mean

from lxml import etree

from benchmarks.measure import Row, medians
from benchmarks.pages import generated_html, real_html_files, snapshots
from pagetrail.blocks import segment
from pagetrail.page.tree import PageTree
from pagetrail.protocol.messages import Snapshot

_ROW = "<div><a href=/>Row</a></div>"


def rows(quick: bool) -> Iterator[Row]:
    sizes = (1_000, 10_000, 30_000 if quick else 100_000)
    generated = [_times(snapshot) for snapshot in snapshots(map(generated_html, sizes))]
    for name, times in (("real", list(map(_times, snapshots(real_html_files())))), ("generated", generated)):
        ratios = [ours / parse for ours, parse, _ in times]
        detail = f"from {min(ratios):.1f} to {max(ratios):.1f}"
        yield Row(
            f"Segmenting {name} pages, times lxml's parse (geometric mean)", geometric_mean(ratios), "<=", 8, detail
        )
    pairs = {
        f"{sizes[-1]:,} elements, times at 1,000": (generated[-1], generated[0]),
        "50,000 siblings, times at 5,000": tuple(map(_times, snapshots(_ROW * count for count in (50_000, 5_000)))),
        "depth 1,000, times at 100": (_times(_nested(997)), _times(_nested(97))),
    }
    for name, (large, small) in pairs.items():
        yield Row(f"Segmenting time an element at {name}", large[0] / large[2] / (small[0] / small[2]), "<=", 2)


def _nested(depth: int) -> Snapshot:
    """HTML's parser stops nesting at 512, so this takes a flat page's layout."""
    [flat] = snapshots(["<div>A level of text</div>" * depth])
    flat.xml = f"<html><head/><body>{'<div>A level of text' * depth}{'</div>' * depth}</body></html>"
    return flat


def _times(snapshot: Snapshot) -> tuple[float, float, int]:
    rounds = 3 if len(snapshot.style) > 20_000 else 9
    pages, parser, trees = [PageTree(snapshot) for _ in range(rounds)], etree.XMLParser(huge_tree=True), []
    # Both sides' trees are kept, so that neither is timed freeing one.
    ours, parse = medians(
        lambda: segment(pages[len(trees)]), lambda: trees.append(etree.fromstring(snapshot.xml, parser)), rounds=rounds
    )
    return ours, parse, len(snapshot.style)
