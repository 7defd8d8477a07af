"""The files that could not be written. They are noted and tried again, and hold up nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pagetrail.home import Home
from pagetrail.storage.faults import is_lack_of_space
from pagetrail.storage.sqlite import Database


@contextmanager
def noting_failure(
    views: Database, home: Home, kind: str, owner: int | str, path: Path, content: bytes | None = None
) -> Iterator[None]:
    """Surrounds the writing of a graph's file or a day's files. A full disk is no fault of theirs, and is raised."""
    clear_failure(views, kind, owner)
    try:
        yield
    except OSError as error:
        if is_lack_of_space(error):
            raise
        culprit = Path(error.filename2 or error.filename or path).relative_to(home.data)
        row = [kind, owner, str(culprit), error.strerror, content]
        views.execute("INSERT INTO unwritten (kind, owner, path, reason, content) VALUES (?, ?, ?, ?, ?)", row)


def clear_failure(views: Database, kind: str, owner: int | str) -> None:
    views.execute("DELETE FROM unwritten WHERE kind = ? AND owner = ?", [kind, owner])


def unwritten_files(views: Database, home: Home) -> dict[Path, str]:
    """The files that are still to be written, each with the reason why it could not be."""
    rows = views.execute("SELECT path, reason FROM unwritten ORDER BY path")
    return {home.data / path: reason for path, reason in rows}
