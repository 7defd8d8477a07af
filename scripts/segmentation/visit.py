"""Visits the real applications, and saves a snapshot and a screenshot of each visit.

python -m segmentation.visit ENVIRONMENT FOLDER
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from pagetrail.page.browser.find import QUIET_FLAGS, find_browser, needs_no_sandbox
from pagetrail.page.browser.render import WINDOW, _capture
from pagetrail.page.sources.snapshots import SNAPSHOT_SUFFIX, save_snapshot
from pagetrail.page.tree import decode_snapshot
from segmentation.applications import FEEDS, PAGES, serve

NARROW = 900
_READY = {"jupyter": "body:not(:has(#jupyterlab-splash)) :is(.jp-RenderedMarkdown h1, .jp-LauncherCard):visible"}


def visits() -> Iterator[tuple[str, str, str, int]]:
    """Each visit's name, server, path and window width."""
    wide = WINDOW["width"]
    for site, (server, first, sibling, other) in PAGES.items():
        for name, path in (("first", first), ("again", first), ("sibling", sibling), ("other", other)):
            yield f"{site}.{name}", server, path, wide
        yield f"{site}.narrow", server, first, NARROW
    for site, (server, short, grown) in FEEDS.items():
        yield f"{site}.short", server, short, wide
        yield f"{site}.grown", server, grown, wide


def main(environment: Path, folder: Path) -> None:
    (folder / "sites").mkdir(parents=True, exist_ok=True)
    flags = [*QUIET_FLAGS, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with serve(environment / "bin", folder / "sites") as addresses, sync_playwright() as playwright:
        sandbox = not needs_no_sandbox()
        browser = playwright.chromium.launch(executable_path=find_browser(), args=flags, chromium_sandbox=sandbox)
        for name, server, path, width in visits():
            with browser.new_page(viewport=WINDOW | {"width": width}) as tab:
                tab.set_default_timeout(120_000)
                tab.goto(addresses[server] + path)
                tab.wait_for_selector(_READY.get(server, "body"))
                tab.wait_for_load_state("networkidle")
                save_snapshot(decode_snapshot(_capture(tab.main_frame).encode()), folder / (name + SNAPSHOT_SUFFIX))
                if name.endswith((".first", ".other")):
                    clip = {"x": 0, "y": 0, "width": width, "height": 2000}
                    tab.screenshot(path=folder / f"{name}.png", full_page=True, clip=clip)


if __name__ == "__main__":
    main(*(Path(argument).absolute() for argument in sys.argv[1:]))
