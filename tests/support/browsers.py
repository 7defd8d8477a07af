"""Fixtures: real browsers with the extension loaded and paired with `daemon`, and sites to show them."""

from pathlib import Path

import pytest

from support.chromium import Chromium
from support.firefox import Firefox
from support.servers import Sites

DRIVERS = {"chromium": Chromium, "firefox": Firefox}


@pytest.fixture
def sites():
    with Sites() as server:
        yield server


@pytest.fixture
def launch(daemon, tmp_path):
    """Starts a browser by name, on the paired folder unless given another extension, and closes it after the test."""
    started = []

    def start(name, extension=None, *, tap=False):
        profile = tmp_path / f"profile-{len(started)}"
        started.append(DRIVERS[name](extension or Path(daemon.status()["extension"]), profile, tap=tap))
        return started[-1]

    yield start
    for driver in started:
        driver.close()


@pytest.fixture
def chromium(launch):
    return launch("chromium")


@pytest.fixture(params=DRIVERS)
def browser(launch, request):
    """Each browser in turn."""
    return launch(request.param)
