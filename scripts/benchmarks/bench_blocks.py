"""Segmenting and naming, beside parsing."""

from collections.abc import Iterator
from statistics import geometric_mean

from lxml import etree

from benchmarks.measure import Row, medians
from benchmarks.pages import generated_html, real_html_files, snapshots
from pagetrail.blocks import segment
from pagetrail.page import Page
from pagetrail.protocol import Snapshot


def rows(quick: bool) -> Iterator[Row]:
    sizes = (1_000, 10_000, 30_000 if quick else 100_000)
    generated = [_times(snapshot) for snapshot in snapshots(map(generated_html, sizes))]
    for name, times in (("real", list(map(_times, snapshots(real_html_files())))), ("generated", generated)):
        ratios = [ours / parse for ours, parse, _ in times]
        detail = f"from {min(ratios):.1f} to {max(ratios):.1f}"
        yield Row(
            f"Segmenting {name} pages, times lxml's parse (geometric mean)", geometric_mean(ratios), "<=", 8, detail
        )
    # HTML's parser stops nesting at 512, so the deep page is rebuilt from a flat one's layout.
    wide, flat = snapshots(["<div><a href=/>Row</a></div>" * 50_000, "<div>A level of text</div>" * 997])
    flat.xml = "<html><head/><body>" + "<div>A level of text" * 997 + "</div>" * 997 + "</body></html>"
    small = generated[0][0] / generated[0][2]
    for name, (ours, _, elements) in (
        (f"{sizes[-1]:,} elements", generated[-1]),
        ("50,000 siblings", _times(wide)),
        ("depth 1,000", _times(flat)),
    ):
        yield Row(
            f"Segmenting time an element at {name}, times that at 1,000 elements", ours / elements / small, "<=", 2
        )


def _times(snapshot: Snapshot) -> tuple[float, float, int]:
    rounds = 3 if len(snapshot.style) > 20_000 else 9
    pages, parser, trees = [Page(snapshot) for _ in range(rounds)], etree.XMLParser(huge_tree=True), []
    ours, parse = medians(
        lambda: segment(pages.pop()), lambda: trees.append(etree.fromstring(snapshot.xml, parser)), rounds=rounds
    )
    return ours, parse, len(snapshot.style)
