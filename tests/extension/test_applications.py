"""A whole real application, Django's admin, in Chromium with the extension."""

import json

import pytest

from support.chromium import Chromium
from support.daemon import Daemon
from support.django_admin import PASSWORD, USER, django_admin
from support.driver import wait_until

OPEN_VISITS = "SELECT count(*) FROM visits WHERE number NOT IN (SELECT visit FROM entries WHERE action = 'leave')"
LATEST_IS_CAPTURED = """SELECT 1 FROM visits JOIN snapshots ON visit = visits.number
  WHERE url = ? AND visit = (SELECT max(number) FROM visits)"""
SEARCHED, SAVED, UNSENT = "guides", "Night wardens", "zanzibar"
SENTENCES = [
    'Arrived at "Log in"',
    'Filled in "Username" in form "Log in"',
    'Filled in "Password" in form "Log in"',
    'Clicked "Log in" in block "Main content"',
    'Submitted form "Log in"',
    'Went from "Log in" to "Site administration"',
    'Clicked "Groups" in block "Authentication and Authorization"',
    'Went from "Site administration" to "Select group to change"',
    'Filled in "Search" in form "Search groups"',
    'Submitted form "Search groups"',
    'Searched "Select group to change" for "guides"',
    'Clicked "Add group" in block "Select group to change"',
    'Went from "Select group to change" to "Add group"',
    'Filled in "Name" in form "Add group"',
    'Filled in "Filter" in form "Add group"',
    'Clicked "Save" in block "Form: Name, Available permissions, Chosen permissions"',
    'Submitted form "Add group"',
    'Went from "Add group" to "Select group to change"',
]


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    """After a visitor has signed in, opened the groups, searched them and added one."""
    folder = tmp_path_factory.mktemp("django")
    with (
        django_admin(folder) as admin,
        Daemon(folder / "daemon") as daemon,
        Chromium(daemon.home.extension, folder / "profile") as browser,
    ):

        def reach(path):
            browser.wait_for_url(admin + path)
            wait_until(lambda: daemon.query(LATEST_IS_CAPTURED, admin + path))

        daemon.show(browser, f"{admin}login/?next=/admin/")
        browser.type("#id_username", USER)
        browser.type("#id_password", PASSWORD)
        browser.click("[type=submit]")
        reach("")
        browser.click(".model-group th a")
        reach("auth/group/")
        browser.type("#searchbar", SEARCHED)
        browser.press("Enter")
        reach(f"auth/group/?q={SEARCHED}")
        browser.click(".object-tools .addlink")
        reach(f"auth/group/add/?_changelist_filters=q%3D{SEARCHED}")
        browser.type("#id_name", SAVED)
        browser.type("#id_permissions_input", UNSENT)
        browser.click("[name=_save]")
        reach(f"auth/group/?q={SEARCHED}")
        browser.goto("about:blank")
        wait_until(lambda: daemon.query(OPEN_VISITS) == [(0,)])
        daemon.settle()
    return daemon


def test_the_log_tells_the_round(daemon):
    told = [entry["text"] for entry in daemon.log() if entry["action"] not in ("leave", "interest")]
    assert told == SENTENCES


def test_the_blocks_have_names_that_a_person_would_use(daemon):
    names = {block["name"] for report in daemon.json_lines("report", "--json") for block in report["blocks"]}
    assert names >= {"Header", "Breadcrumbs", "Sidebar", "Recent actions", "Search groups", "Permissions"}


@pytest.mark.parametrize("typed", [USER, PASSWORD, UNSENT])
def test_what_was_typed_is_nowhere(daemon, typed):
    assert daemon.places_holding(typed) == []


def test_a_saved_name_is_stored_only_as_the_page_that_confirms_it(daemon):
    showing = [json.loads(snapshot) for snapshot in daemon.snapshots() if SAVED.encode() in snapshot]
    assert showing and all("was added successfully" in snapshot["xml"] for snapshot in showing)
    assert daemon.query("SELECT message FROM actions WHERE instr(message, ?)", SAVED) == []
