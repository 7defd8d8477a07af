"""The dashboard's log, grouped by visit."""

from pagetrail.api.activity import LogFilter, recent_activity
from pagetrail.api.notices import Notices
from pagetrail.api.workspace import Workspace
from support import shop


def interleave(client):
    """Two tabs, used in turn. The one that was opened first is used last."""
    first, second = client.visit(shop.product(101), shop.NOON), client.visit(shop.product(102), shop.NOON + 1000)
    for seconds, visit, label in ((2, first, "Size"), (3, second, "Colour"), (4, first, "Buy")):
        visit.time = shop.NOON + 1000 * seconds
        visit.act("click", target={"label": label})
    return Workspace(client.daemon.home, Notices())


def grouped(recent):
    return [(title, [line.entry.label or line.entry.action for line in lines]) for title, lines in recent.visits]


def test_interleaved_visits_each_keep_their_lines_in_order_and_the_one_last_used_is_first(client):
    recent = recent_activity(interleave(client), LogFilter(), limit=10)
    assert grouped(recent) == [("Ridge Runner 2", ["arrive", "Size", "Buy"]), ("Fell Glider", ["arrive", "Colour"])]
    assert recent.older is None


def test_the_older_screen_goes_on_with_both_visits_and_repeats_no_line(client):
    workspace = interleave(client)
    newer = recent_activity(workspace, LogFilter(), limit=4)
    older = recent_activity(workspace, LogFilter(until=newer.older), limit=4)
    assert grouped(newer) == [("Ridge Runner 2", ["Size", "Buy"]), ("Fell Glider", ["Colour"])]
    assert grouped(older) == [("Fell Glider", ["arrive"]), ("Ridge Runner 2", ["arrive"])]
    assert older.older is None
