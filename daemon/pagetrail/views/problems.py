"""What is wrong with the captures, the views and their files, in the words that `status` and the dashboard show."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from pagetrail.facts.uncaptured import uncaptured_visits
from pagetrail.home import Home
from pagetrail.storage.space import disk_is_full
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.times import now
from pagetrail.views.erasing.sweeping import read_leftovers
from pagetrail.views.unwritten import unwritten_files
from pagetrail.wording import counted

_NAMED_FILES = 5
_NAMED_SITES = 5
_DAY_MILLISECONDS = 86_400_000
FULL_DISK = "The disk is full, or nearly. Free some space, or erase visits with `pagetrail forget`."


def storage_problems(views: Database, home: Home, trouble: str | None) -> Iterator[str]:
    """Each problem with its remedy. `trouble` is why the daemon's builder is not building, if it is not."""
    if disk_is_full(home):
        yield FULL_DISK
    if trouble:
        yield f"New visits do not reach the log, records and RDF, since {trouble}. It is tried again; nothing is lost."
    if unwritten := unwritten_files(views, home):
        yield (
            f"Cannot write {_listed(unwritten)}. Make it and its folder writable, or move what is in the way;"
            " it is tried again."
        )
    if unread := unread_problem(views):
        yield unread
    for each in (home, home.demo):
        if each.erasing.exists():
            yield f"Erasing in {each.data} is not finished. Each command and each start goes on with it."
        if each.copy_owed.exists():
            yield f"Scraps of erased data may lie in {each.facts}. They go once it can be copied, given room."
        yield from leftover_problems(each)


def unread_problem(views: Database) -> str | None:
    failures = scalar(views, "SELECT count(*) FROM failures")
    words = f"{counted(failures, 'stored item')} could not be read. None is deleted; an update will try again."
    return words if failures else None


def capture_problems(views: Database) -> list[str]:
    """Only the last day's, since nothing that the user does would clear them."""
    visits = uncaptured_visits(views, since=now() - _DAY_MILLISECONDS)
    return [
        f"The extension could not capture a page of {site}: blocks and records may be missing in"
        f" {counted(count, 'visit')} of the last 24 hours. The page's console has the error."
        for site, count in islice(visits.items(), _NAMED_SITES)
    ]


def leftover_problems(home: Home) -> list[str]:
    if leftovers := read_leftovers(home):
        return [f"Cannot delete {_listed(leftovers)}, which may hold erased data. Delete it, or make it deletable."]
    return []


def _listed(reasons: dict[Path, str]) -> str:
    named = [f"{path} ({reason})" for path, reason in reasons.items()]
    others = f" and {len(named) - _NAMED_FILES:,} more" if len(named) > _NAMED_FILES else ""
    return ", ".join(named[:_NAMED_FILES]) + others
