"""What the log says of clicks, selections and forms, in both browsers."""

import re
import time

import pytest

from support.browsers import DRIVERS
from support.client import now
from support.daemon import Daemon
from support.driver import wait_until
from support.scenes import SCENES, STYLE, VERDICT
from support.servers import Response, Sites

SET_STAGE = "html => { document.body.style = ''; getSelection().empty(); stage.setHTMLUnsafe(html) }"
OPEN_VISITS = "SELECT count(*) FROM visits WHERE number NOT IN (SELECT visit FROM entries WHERE action = 'leave')"
DEEDS = "SELECT time, text, unanswered FROM entries WHERE action IN ('click', 'select', 'fill', 'submit') ORDER BY time, number"


def play(browser, scene):
    """When it began and ended."""
    browser.evaluate(SET_STAGE, scene.html)
    began = now()
    for step in scene.steps:
        method, *arguments = ("click", step) if isinstance(step, str) else step
        getattr(browser, method)(*arguments)
    time.sleep(scene.lasts + 0.05)
    # A key shows that the visitor has turned away, so that the next scene is not taken for this one's answer.
    browser.press("Shift")
    return range(began, now())


@pytest.fixture(scope="module", params=DRIVERS)
def told(request, tmp_path_factory):
    """The sentences of each scene. All are played on one page, which is much quicker than a page each."""
    folder = tmp_path_factory.mktemp("sentences")
    with Daemon(folder / "daemon") as daemon, Sites() as sites:
        sites.add("/taken", "")
        sites.add("/refused", Response(status=422))
        page = sites.add("/", f"<!doctype html>{STYLE}<main><h1>Stage</h1><div id=stage></div></main>")
        with DRIVERS[request.param](daemon.home.extension, folder / "profile") as browser:
            daemon.show(browser, page)
            periods = {name: play(browser, scene) for name, scene in SCENES.items()}
            browser.goto("about:blank")
            wait_until(lambda: daemon.query(OPEN_VISITS) == [(0,)])
        deeds = daemon.query(DEEDS)

    def sentence(text, is_dead):
        return re.sub(" (in|of) block .*", "", text) + (", and nothing happened" if is_dead else "")

    return {
        name: [sentence(text, dead and SCENES[name].lasts >= VERDICT) for at, text, dead in deeds if at in period]
        for name, period in periods.items()
    }


@pytest.mark.parametrize("name", SCENES)
def test_the_log_tells_of(told, name):
    assert told[name] == SCENES[name].told
