"""Renaming a block in the overlay."""

import pytest

from support.driver import wait_until
from support.tools import drawn_text, open_tool

PROSE = "Words that run on for a while, as the body of an article does. " * 4
PAGE = f"""<!doctype html><title>Plans</title><body style="margin:0"><main><h1>Plans</h1>
  <section id=prices style="margin:40px"><h2>Prices</h2><p>{PROSE}</p><button id=compare>Compare</button></section>
  <section id=questions style="margin:40px"><h2>Questions</h2><p>{PROSE}</p><button id=ask>Ask</button></section></main>
  <script>
    heard = [];
    for (const type of ["keydown", "input", "pointerdown", "click"])
      addEventListener(type, (event) => event.isTrusted && heard.push(type), true);
  </script>"""
# The overlay's root is closed, so a page sees only where its host is on top, and whether it has the focus.
IS_OVERLAY_AT = "(x, y) => document.elementFromPoint(x, y) === document.documentElement.lastElementChild"
LABEL_OF_PRICES = "() => (({x, y}) => [x + 12, y + 10])(prices.getBoundingClientRect())"


@pytest.fixture
def show_blocks(daemon, sites):
    """Opens the page, clicks in both its sections, and opens the overlay."""

    def show(browser):
        daemon.show(browser, sites.add("/plans", PAGE))
        browser.click("#compare")
        browser.click("#ask")
        daemon.wait_for_entry('Clicked "Ask"')
        browser.evaluate("() => (document.activeElement.blur(), heard.length = 0)")
        open_tool(browser, "#overlay")
        browser.wait_for(IS_OVERLAY_AT, *browser.evaluate(LABEL_OF_PRICES))

    return show


def wait_for_dialog(browser, *, is_open):
    """While it is open, its backdrop covers the page."""
    wait_until(lambda: browser.evaluate(IS_OVERLAY_AT, 2, 400) == is_open)


def press_label(browser):
    browser.click_at(*browser.evaluate(LABEL_OF_PRICES))
    wait_for_dialog(browser, is_open=True)


def confirm(browser):
    browser.press("Enter")
    wait_for_dialog(browser, is_open=False)


def clicked_blocks(daemon):
    return [entry["block"]["name"] for entry in daemon.log("--action", "click")]


def name_files(daemon):
    return list(daemon.home.templates.rglob("*.icdl"))


def test_a_name_typed_at_a_label_reaches_the_log_and_is_no_activity(browser, show_blocks, daemon):
    show_blocks(browser)
    press_label(browser)
    browser.write("<b>Fees</b> & more")
    browser.press("Control+a")
    browser.press("Control+c")
    confirm(browser)
    assert browser.evaluate("() => heard") == []

    browser.click("#compare")
    browser.goto("about:blank")
    daemon.wait_for_entry("Left after")
    assert clicked_blocks(daemon) == ["<b>Fees</b> & more", "Questions", "<b>Fees</b> & more"]
    assert {entry["action"] for entry in daemon.log()} - {"interest"} == {"arrive", "click", "leave"}
    assert b"Fees" not in b"".join(daemon.snapshots())


def test_the_keyboard_alone_renames_a_block(browser, show_blocks, daemon):
    show_blocks(browser)
    browser.press("Enter")
    wait_for_dialog(browser, is_open=True)
    browser.press("End")
    browser.press("Tab")
    browser.write("Help")
    confirm(browser)
    assert clicked_blocks(daemon) == ["Prices", "Help"]


def test_escape_cancels_and_an_empty_name_gives_the_block_its_own_back(browser, show_blocks, daemon):
    show_blocks(browser)
    press_label(browser)
    browser.write("Fees")
    confirm(browser)

    press_label(browser)
    browser.write("Costs")
    browser.press("Escape")
    wait_for_dialog(browser, is_open=False)
    assert clicked_blocks(daemon) == ["Fees", "Questions"]

    press_label(browser)
    browser.press("Backspace")
    confirm(browser)
    assert clicked_blocks(daemon) == ["Prices", "Questions"]
    assert name_files(daemon) == []


def test_the_page_cannot_confirm_a_name(browser, show_blocks, daemon):
    show_blocks(browser)
    press_label(browser)
    browser.write("Fees")
    browser.evaluate(
        """() => {
          const host = document.documentElement.lastElementChild;
          const at = {clientX: document.documentElement.clientWidth - 60, clientY: innerHeight - 45};
          host.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true, composed: true}));
          host.dispatchEvent(new PointerEvent("pointerdown", {...at, bubbles: true}));
          host.dispatchEvent(new MouseEvent("click", {...at, detail: 1, bubbles: true}));
        }"""
    )
    browser.write(" due")
    browser.click_at(*browser.evaluate("() => [document.documentElement.clientWidth - 60, innerHeight - 45]"))
    wait_for_dialog(browser, is_open=False)
    assert clicked_blocks(daemon) == ["Fees due", "Questions"]
    assert daemon.query("SELECT count(*) FROM template_versions") == [(1,)]


def test_a_name_that_was_not_changed_is_not_saved(chromium, show_blocks, daemon):
    show_blocks(chromium)
    press_label(chromium)
    confirm(chromium)
    assert name_files(daemon) == []


def test_a_selection_that_ends_on_a_label_is_the_visitors(chromium, show_blocks, daemon):
    show_blocks(chromium)
    x, y = chromium.centre_of("#prices p")
    chromium.move_to(x, y - 5)
    chromium.page.mouse.down()
    chromium.move_to(x - 300, y - 5)
    chromium.page.mouse.move(*chromium.evaluate(LABEL_OF_PRICES))
    chromium.page.mouse.up()
    assert daemon.wait_for_entry("Selected")["action"] == "select"


def test_the_label_shows_the_new_name_as_text(chromium, show_blocks):
    show_blocks(chromium)
    press_label(chromium)
    chromium.write("<b>Fees</b>")
    confirm(chromium)
    wait_until(lambda: "<b>Fees</b>" in drawn_text(chromium))


def test_a_recorder_is_told_that_it_may_not_rename(chromium, show_blocks, daemon):
    show_blocks(chromium)
    daemon.run("visitors", "role", "Chromium", "recorder")
    press_label(chromium)
    chromium.write("Fees\n")
    refusal = "This browser is a recorder, so it may not change templates or rename blocks."
    wait_until(lambda: refusal in drawn_text(chromium))
    assert name_files(daemon) == []
