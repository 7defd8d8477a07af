"""With real component libraries, two visitors who answer a question differently leave the same log and snapshot.

A form that such a library sends is submitted once.
"""

import json
import re
import subprocess
import time
from pathlib import Path

import pytest

from support.browsers import DRIVERS
from support.daemon import Daemon
from support.driver import wait_until
from support.servers import Sites

MODULES = Path(__file__).parents[2] / "scripts/node/node_modules"
SOURCE = Path(__file__).parents[1] / "support/libraries/widgets.jsx"
PAGE = """<!doctype html><title>Clinic</title><link rel=stylesheet href=/bootstrap.css><link rel=stylesheet href=/flatpickr.css>
  <div id=root></div><script src=/widgets.js></script>"""
SHOELACE = "".join(
    f"import '@shoelace-style/shoelace/dist/components/{name}/{name}.js';" for name in ("button", "input")
)
SHOELACE_FORM = """<!doctype html><title>Club</title><script src=/shoelace.js></script><main><h1>Club</h1>
  <form><h2>Join us</h2><sl-input name=nickname label=Nickname></sl-input><sl-button type=submit>Send</sl-button></form>
  <output></output></main><script>
  let sent = 0;
  document.forms[0].onsubmit = async (event) => {
    event.preventDefault();
    await fetch("/taken", {method: "POST", body: new FormData(event.target)});
    document.querySelector("output").value = `Sent ${++sent}`;
  };
  </script>"""
CENTRE_OF_WORDS = """words => {
  const drawn = [...document.querySelectorAll("body :not(option)")].filter(each => each.checkVisibility());
  const box = drawn.findLast(each => each.textContent === words)?.getBoundingClientRect();
  const isMoving = document.getAnimations().some(({playState}) => playState === "running");
  return box && !isMoving && [box.x + box.width / 2, box.y + box.height / 2];
}"""
LAST_VISIT = "SELECT action, text FROM entries WHERE visit = (SELECT max(number) FROM visits) ORDER BY time"
# A script goes on changing it for a moment after the motion has ended.
MOVING_STYLE = re.compile("style='[^']*transition[^']*'")
ANSWERED = 'Filled in "Condition" in form "Your health"'
OPENED = 'Clicked "Choose" in block "Your health"'
# What opens each widget's list, if it has one, and what the log must say.
WIDGETS = {
    "mui-select": ("[role=combobox]", [ANSWERED]),
    "mui-radios": (None, [ANSWERED]),
    "mui-toggles": (None, [ANSWERED]),
    "mui-chips": (None, [ANSWERED]),
    "mui-autocomplete": ("input", [ANSWERED]),
    "radix-select": ("#opener", [ANSWERED]),
    "radix-radios": (None, [ANSWERED]),
    "headless-listbox": ("#opener", [OPENED, ANSWERED]),
    "headless-cards": (None, [ANSWERED]),
    "bootstrap-dropdown": ("#opener", [OPENED, ANSWERED]),
    "flatpickr": ("#opener", [ANSWERED]),
}


def bundle(source):
    bundling = [MODULES / ".bin/esbuild", "--bundle", "--minify", "--loader=jsx", "--jsx=automatic"]
    return subprocess.run(bundling, input=source, cwd=MODULES, check=True, capture_output=True).stdout


@pytest.fixture(scope="module", params=DRIVERS)
def stage(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("libraries")
    with Daemon(folder / "daemon") as daemon, Sites() as sites:
        sites.add("/widgets.js", bundle(SOURCE.read_bytes()))
        sites.add("/shoelace.js", bundle(SHOELACE.encode()))
        sites.add("/taken", "")
        sites.add("/bootstrap.css", MODULES / "bootstrap/dist/css/bootstrap.min.css")
        sites.add("/flatpickr.css", MODULES / "flatpickr/dist/flatpickr.min.css")
        with DRIVERS[request.param](daemon.home.extension, folder / "profile") as browser:
            yield browser, daemon, sites


def answer(stage, widget, words):
    """The visit's sentences, and its last snapshot with the list open again."""
    browser, daemon, sites = stage
    opener, _ = WIDGETS[widget]
    daemon.show(browser, sites.add(f"/{widget}", PAGE))
    if opener:
        browser.click(opener)
    browser.click_at(*browser.wait_for(CENTRE_OF_WORDS, words))
    if opener:
        time.sleep(0.5)
        browser.click(opener)
        browser.wait_for(CENTRE_OF_WORDS, words)
    mark = f"Mark {time.time_ns()}"
    browser.evaluate("mark => document.querySelector('h1').append(mark)", mark)
    wait_until(lambda: mark in daemon.snapshots()[-1].decode())
    snapshot = MOVING_STYLE.sub("", daemon.snapshots()[-1].decode().replace(mark, ""))
    return deeds_on_leaving(browser, daemon), json.loads(snapshot)


def deeds_on_leaving(browser, daemon):
    browser.goto("about:blank")
    wait_until(lambda: any(action == "leave" for action, _ in daemon.query(LAST_VISIT)))
    return [text for action, text in daemon.query(LAST_VISIT) if action in ("click", "fill", "submit")]


@pytest.mark.parametrize("widget", WIDGETS)
def test_the_answer_cannot_be_told(stage, widget):
    answers = ("14", "22") if widget == "flatpickr" else ("Asthma", "Gout")
    (told, one), (told_again, other) = (answer(stage, widget, words) for words in answers)
    assert told == told_again == WIDGETS[widget][1]
    assert one["xml"].split("<") == other["xml"].split("<")
    assert [one["styles"][style] for style in one["style"]] == [other["styles"][style] for style in other["style"]]


@pytest.mark.parametrize(("by", "clicks"), [("button", ['Clicked "Send" in block "Join us"']), ("Enter", [])])
def test_a_shoelace_form_is_submitted_once(stage, by, clicks):
    """Shoelace submits by pressing a hidden button of its own, after the visitor's press."""
    browser, daemon, sites = stage
    daemon.show(browser, sites.add(f"/shoelace-{by}", SHOELACE_FORM))
    browser.type("sl-input >>> input", "hushhush")
    if by == "button":
        browser.click("sl-button")
    else:
        browser.press("Enter")
    browser.wait_for("() => document.querySelector('output').value === 'Sent 1'")
    told = deeds_on_leaving(browser, daemon)
    assert told == ['Filled in "Nickname" in form "Join us"', *clicks, 'Submitted form "Join us"']
