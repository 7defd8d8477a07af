"""Capture beside rrweb-snapshot, and the disk that each needs."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, median

from benchmarks.measure import Row, scratch_daemon
from benchmarks.pages import generated_html, real_html_files
from pagetrail.page.browser.render import WINDOW, Renderer, capture_source
from pagetrail.page.tree import PageTree, decode_snapshot
from support.client import Client
from support.pages import with_renderer

_RRWEB = Path(__file__).parents[1] / "node/node_modules/rrweb-snapshot/dist/rrweb-snapshot.umd.cjs"
# Both give the JSON text that would be sent. Nothing else runs meanwhile, so the time is the main thread's.
_JOBS = """{
  ours: () => captureAtOnce(new Map()),
  theirs: () => JSON.stringify(rrwebSnapshot.snapshot(document, {maskAllInputs: true})),
}"""
_TIME = "name => { const start = performance.now(); jobs[name](); return performance.now() - start }"


def rows(quick: bool) -> Iterator[Row]:
    files = real_html_files()
    sizes = (1_000, 10_000) if quick else (1_000, 10_000, 100_000)
    pages = {file.name: file for file in files[:: 3 if quick else 1]} | {
        f"{n:,} elements": generated_html(n) for n in sizes
    }
    ratios = {name: with_renderer(lambda renderer, page=page: _ratio(renderer, page)) for name, page in pages.items()}
    worst = min(ratios, key=ratios.__getitem__)
    yield Row(
        "Capture with layout, times as fast as rrweb-snapshot (geometric mean)",
        geometric_mean(ratios.values()),
        ">=",
        2,
    )
    yield Row("Capture with layout, times as fast as rrweb-snapshot (worst page)", ratios[worst], ">=", 1.5, worst)
    yield _disk(sorted((files[0].parent / "library").glob("*.html"))[: 300 : 15 if quick else 3])


def _opened(renderer: Renderer, page: Path | str):
    tab = renderer.browser.new_page(viewport=WINDOW)
    if isinstance(page, Path):
        root = Path("/usr/share")
        tab.route("**/*", lambda route: _serve(route, root / route.request.url.split("/", 3)[3].partition("?")[0]))
        tab.goto(f"http://docs.test/{page.relative_to(root)}")
    else:
        tab.route("**/*", lambda route: route.abort())
        tab.set_content(page)
    tab.add_script_tag(content=_RRWEB.read_text(encoding="utf-8"))
    tab.add_script_tag(content=f"{{ {capture_source()}\n window.jobs = {_JOBS} }}")
    return tab


def _serve(route, file: Path) -> None:
    route.fulfill(path=file) if file.is_file() else route.abort()


def _ratio(renderer: Renderer, page: Path | str) -> float:
    with _opened(renderer, page) as tab:
        ours, theirs = zip(
            *((tab.evaluate(_TIME, "ours"), tab.evaluate(_TIME, "theirs")) for _ in range(5)), strict=True
        )
    return median(theirs) / median(ours)


def _disk(files: list[Path]) -> Row:
    def capture(renderer: Renderer, file: Path) -> tuple[str, str]:
        with _opened(renderer, file) as tab:
            return tab.evaluate("[jobs.ours(), jobs.theirs()]")

    theirs = 0
    with scratch_daemon() as daemon:
        client = Client(daemon.start())
        for file in files:
            ours, rrweb = with_renderer(lambda renderer, file=file: capture(renderer, file))
            assert json.loads(rrweb)["childNodes"]
            theirs += 3 * len(gzip.compress(rrweb.encode()))
            page = PageTree(decode_snapshot(ours.encode()))
            for _ in range(3):
                visit = client.visit(page)
                visit.look("h1", seconds=5)
                visit.leave()
        daemon.settle()
        daemon.stop()
        home = daemon.home
        parts = {
            path.name: [path] if path.is_file() else [*path.rglob("*")]
            for path in (home.facts, home.views, home.rdf, home.activity)
        }
        sizes = {name: sum(path.stat().st_size for path in paths if path.is_file()) for name, paths in parts.items()}
    detail = ", ".join(f"{name} {size / 1e6:.1f} MB" for name, size in {**sizes, "rrweb": theirs}.items())
    name = f"Disk for {len(files)} pages visited 3 times, as a share of their gzipped rrweb snapshots"
    return Row(name, sum(sizes.values()) / theirs, "<=", 0.5, detail)
