"""Draws the extension's icons. Chromium takes no SVG, so the PNG files are kept in extension/icons."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from pagetrail.page.browser.find import find_browser

ICONS = Path(__file__).parents[1] / "extension" / "icons"
TRAIL = '<path d="M8 24h9.5a4 4 0 0 0 0-8h-4a4 4 0 0 1 0-8H18" fill="none" stroke-width="3" stroke-linecap="round"/>'
TILE = '<rect width="32" height="32" rx="7" stroke="none"/>'
OUTLINE = '<rect x="1" y="1" width="30" height="30" rx="6"/><circle cx="23.5" cy="8" r="2.5"/>'
LIGHT = '<circle cx="24" cy="8" r="5" fill="#ff4b3e" stroke-width="2"/>'
# The states differ in shape as well as colour.
DRAWINGS = {
    "recording": f'<g fill="#0b8068" stroke="#fff">{TILE}{TRAIL}{LIGHT}</g>',
    "off": f'<g fill="none" stroke="#848d95" stroke-width="2">{OUTLINE}{TRAIL}</g>',
    "paused": f'<g fill="#b87800">{TILE}<path d="M10 8h4v16h-4zm8 0h4v16h-4z" fill="#fff"/></g>',
}
SIZES = {"recording": (16, 32, 48, 128), "off": (16, 32), "paused": (16, 32)}


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser()).new_page()
        for state, drawing in DRAWINGS.items():
            for size in SIZES[state]:
                page.set_content(f'<svg width="{size}" height="{size}" viewBox="0 0 32 32">{drawing}</svg>')
                page.locator("svg").screenshot(path=ICONS / f"{state}-{size}.png", omit_background=True)


if __name__ == "__main__":
    main()
