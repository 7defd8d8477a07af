"""Finds the log entries behind a figure of a report."""

from typing import NamedTuple

from pagetrail.activity.attention import SEEN
from pagetrail.activity.tallies import INTEREST_LEVELS, TallyItem
from pagetrail.facts.erasing.erasures import END_OF_TIME
from pagetrail.storage.sqlite import Condition, Database
from pagetrail.views.report.model import Cohort

_OPENING = "action IN ('arrive', 'navigate')"
_CLICKS = "action = 'click' AND coalesce(block_id, '') = :place AND label = :text"
_FILLS = "action = 'fill' AND form = :place AND label = :text"
_ENTRIES_BY_KIND = {
    "passage": "action = 'select' AND coalesce(block_id, '') = :place AND instr(quote, :text) = 1",
    "field": _FILLS,
    "stop": _FILLS,
    "submit": "action = 'submit' AND form = :place",
    "rage": _CLICKS,
    "dead": f"unanswered AND {_CLICKS}",
    "step": "action != 'interest' AND block_id IN (:place, :text)",
}


class ReportFigure(NamedTuple):
    """One column, such as `seen` or `clicks`, of the row that has this `item`."""

    item: int
    column: str
    cohort: Cohort


def entries_behind(views: Database, figure: ReportFigure) -> Condition:
    row = views.execute("SELECT kind, place, text FROM items WHERE number = ?", [figure.item]).fetchone()
    counted = TallyItem._make(row) if row else TallyItem("visit")
    tally_test, entry_test = _tests(counted, figure.column)
    visits = f"""
        SELECT visit FROM tallies WHERE item = :item AND {tally_test} AND time >= :first AND time < :end
            AND (:group ISNULL OR visitor IN (SELECT id FROM visitors WHERE group_name = :group))"""
    since, until, group, _ = figure.cohort
    period = {"first": since or 0, "end": END_OF_TIME if until is None else until}
    values = {"item": figure.item, "place": counted.place, "text": counted.text, "group": group, **period}
    return Condition(f"entries.visit IN ({visits}) AND {entry_test}", values)


def _tests(counted: TallyItem, column: str) -> tuple[str, str]:
    """Which visits the figure counts, and which of their entries show it."""
    is_block = counted.kind == "block"
    inside = "instr(within, :place)" if is_block else "record = :place"
    if column == "seen":
        return f"in_view >= {SEEN}", _OPENING
    if column == "acted":
        return "actions", f"action != 'interest' AND {inside}"
    if column == "clicks":
        return "clicks", f"action = 'click' AND {inside}"
    if column in INTEREST_LEVELS:
        # The log tells of a visit's chief interests only, so a visit may have just its opening to show.
        told = "block_id = :place" if is_block else "record = :place"
        return f"interest = {INTEREST_LEVELS.index(column)}", f"({told} OR {_OPENING})"
    return "1", _ENTRIES_BY_KIND.get(counted.kind, _OPENING)
