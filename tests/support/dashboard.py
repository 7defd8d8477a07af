"""Opens the dashboard in a real browser."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "scripts/node/node_modules/axe-core/axe.min.js"


def open_dashboard(daemon, chromium):
    """Playwright's page, on the dashboard's first section."""
    chromium.page.goto(daemon.run("open", "--print").stdout.strip())
    return chromium.page


def accessibility_faults(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate("async () => (await axe.run()).violations")
    return [(violation["id"], violation["nodes"][0]["html"]) for violation in violations]
