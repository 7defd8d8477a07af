"""The tests' one Playwright: a thread can run only one."""

import atexit
from functools import cache

from playwright.sync_api import Playwright, sync_playwright


@cache
def shared_playwright() -> Playwright:
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    return playwright
