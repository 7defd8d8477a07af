"""Which blocks a visit's log and picture tell of."""

import pytest

from pagetrail.activity.interests import MOST_TOLD
from pagetrail.api.notices import Notices
from pagetrail.api.visits import visit_details
from pagetrail.api.workspace import Workspace
from support.client import Client
from support.daemon import Daemon
from support.pages import render

PROSE = "<p>" + "Boots last for years if they are dried slowly and waxed often. " * 8
NAMES = ["Fit", "Care", "Soles", "Laces", "Repairs"]


def guide(*names):
    sections = "".join(f"<section class={name}><h2>{name}</h2>{PROSE}</section>" for name in names)
    return render(f"<header><a href=/>Home</a> <a href=/shop>Shop</a></header><main><h1>Guide</h1>{sections}</main>")


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("interests")) as daemon:
        yield Client(daemon)


@pytest.fixture
def visit(reader):
    return reader.visit(guide(*NAMES))


def interests(visit):
    daemon = visit.client.daemon
    daemon.settle()
    query = """SELECT block_name, label FROM entries JOIN visits ON visits.number = visit
        WHERE visits.id = ? AND action = 'interest' ORDER BY entries.time"""
    return daemon.query(query, visit.id)


def test_a_header_that_was_merely_on_screen_is_not_told_of(visit):
    visit.look("header", seconds=20)
    assert interests(visit) == []


def test_a_glance_is_not_told_of(visit):
    visit.look(".Fit", seconds=3)
    assert interests(visit) == []


def test_a_selection_is_interest(visit):
    visit.select(".Care p", "waxed")
    assert interests(visit) == [("Care", "medium")]


def test_only_the_parts_that_were_read_most_are_told_of_and_not_the_whole(visit):
    for seconds, name in enumerate(NAMES, 6):
        visit.look(f".{name}", seconds=seconds)
    assert interests(visit) == [(name, "medium") for name in NAMES[-MOST_TOLD:]]


@pytest.fixture(scope="module")
def tabs(reader):
    """A visit in which one tab was read for 11 s, and another in its place for 3 s."""
    first, second = (
        render(f"<main><h1>Guide</h1><section id=tab><h2>{name}</h2>{PROSE}</section><section><h2>End</h2>{PROSE}")
        for name in ("Fit", "Care")
    )
    visit = reader.visit(first)
    visit.look("#tab", seconds=11)
    visit.show(second)
    visit.look("#tab", seconds=3)
    reader.daemon.settle()
    [(number,)] = reader.daemon.query("SELECT number FROM visits WHERE id = ?", visit.id)
    return visit_details(Workspace(reader.daemon.home, Notices()), number, 100)


def test_each_tab_has_its_own_time_in_view(tabs):
    times = {block.name: attention.in_view for block, attention in tabs.blocks}
    assert (times["Fit"], times["Care"]) == (11_000, 3000)


def test_each_tab_is_in_a_picture(tabs):
    assert [{block.name for block, _ in picture} & {"Fit", "Care"} for picture in tabs.pictures] == [{"Fit"}, {"Care"}]


def test_the_log_names_the_tab_that_was_read(tabs):
    assert [line.entry.block_name for line in tabs.lines if line.entry.action == "interest"] == ["Fit"]
