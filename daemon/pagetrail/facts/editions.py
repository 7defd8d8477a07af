"""When each imported visit's bundle was made, by which a later bundle corrects an earlier one."""

from collections import defaultdict

from pagetrail.facts.settings import change_settings, read_settings
from pagetrail.storage.sqlite import Database, scalar, transaction
from pagetrail.times import now


def next_edition(facts: Database) -> int:
    """The time for a new bundle. It is later than the last one's, even if the clock has been set back."""
    with transaction(facts):
        time = max(now(), read_settings(facts).last_edition + 1)
        change_settings(facts, last_edition=time)
    return time


def edition_of(facts: Database, visit: str) -> int:
    """When the bundle was made that this visit came from, or 0 if that is not known."""
    return scalar(facts, "SELECT time FROM editions WHERE visit = ?", visit) or 0


def note_edition(facts: Database, visit: str, visitor: str, time: int) -> None:
    facts.execute("INSERT OR REPLACE INTO editions (visit, visitor, time) VALUES (?, ?, ?)", [visit, visitor, time])


def list_editions(facts: Database) -> dict[tuple[str, int], list[str]]:
    """The ids of the imported visits, by their visitor and the time of their bundle."""
    editions = defaultdict(list)
    for visit, visitor, time in facts.execute("SELECT visit, visitor, time FROM editions ORDER BY visit"):
        editions[visitor, time].append(visit)
    return editions
