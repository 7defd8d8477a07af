"""How far the views have come: a value by name, such as the last row of `actions` that they have noticed."""

import os

from pagetrail.storage.sqlite import Database, scalar


def progress(views: Database, name: str) -> int | str:
    return scalar(views, "SELECT value FROM progress WHERE name = ?", name) or 0


def advance(views: Database, name: str, value: int | str) -> bool:
    """Notes the value, and says whether it is a new one."""
    if progress(views, name) == value:
        return False
    views.execute("INSERT OR REPLACE INTO progress (name, value) VALUES (?, ?)", [name, value])
    return True


def reset_progress(views: Database, name: str) -> None:
    views.execute("DELETE FROM progress WHERE name = ?", [name])


def begin_epoch(views: Database) -> None:
    """Tells whoever keeps a copy of the views, as the SPARQL index does, to start it again."""
    advance(views, "epoch", os.urandom(8).hex())


def are_empty(views: Database) -> bool:
    """Whether the views are new, and nothing has been built in them."""
    return not progress(views, "epoch")
