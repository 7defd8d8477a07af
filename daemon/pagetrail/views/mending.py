"""Finds where the files and the views disagree, as they can after a crash or if a user deletes a folder."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator

from pagetrail.home import Home
from pagetrail.store.activity_files import day_paths
from pagetrail.store.database import Database, scalar, transaction
from pagetrail.store.files import size_of
from pagetrail.store.rdf_files import remove_file
from pagetrail.views.pages import READ_ANEW
from pagetrail.views.work import advance, enqueue, enqueue_day

_FILES_A_STEP = 1000
_GRAPH_FILE = re.compile(r".*-[0-9a-f]{16}\.trig")
_DAY_FILE = re.compile(r"\d{4}-\d\d-\d\d\.(txt|jsonl)")


def mend_files(views: Database, home: Home) -> Iterator[None]:
    """Queues what must be written again. It pauses often, so that new visits need not wait for it."""
    with transaction(views):
        for day, size in views.execute("SELECT day, size FROM days").fetchall():
            if sum(map(size_of, day_paths(home, day))) != size:
                enqueue_day(views, day)
    # Newest first, since those are the ones that a power cut would have caught.
    before = (scalar(views, "SELECT max(change) FROM graphs") or 0) + 1
    while before:
        yield
        with transaction(views):
            query = "SELECT change, kind, owner, path, size FROM graphs WHERE change < ? ORDER BY change DESC LIMIT ?"
            rows = views.execute(query, [before, _FILES_A_STEP]).fetchall()
            for _, kind, owner, path, size in rows:
                if size_of(home.rdf / path) != size:
                    _enqueue_graph(views, kind, owner)
        before = rows[-1][0] if rows else 0


def purge(views: Database, home: Home) -> None:
    """Removes what outlives deleted rows: index segments, and files that a step wrote just before it was undone."""
    views.execute("INSERT INTO passage_words (passage_words) VALUES ('optimize')")
    advance(views, "epoch", secrets.token_hex(8))
    views.execute("DELETE FROM graph_removals")
    shutil.rmtree(home.sparql, ignore_errors=True)
    known = {path for (path,) in views.execute("SELECT path FROM graphs")}
    for folder in list(home.rdf.glob("*/*s/")):
        for name in [entry.name for entry in os.scandir(folder)]:
            if _GRAPH_FILE.fullmatch(name) and (path := f"{folder.parent.name}/{folder.name}/{name}") not in known:
                remove_file(home, path)
    days = {path for (day,) in views.execute("SELECT day FROM days") for path in day_paths(home, day)}
    strays = {path for path in home.activity.iterdir() if _DAY_FILE.fullmatch(path.name)} - days
    for stray in (*strays, *home.data.glob("partial.*")):
        stray.unlink()


def _enqueue_graph(views: Database, kind: str, owner: int | str) -> None:
    if kind == "page":
        views.execute("UPDATE readings SET fingerprint = ? WHERE page = ?", [READ_ANEW, owner])
        enqueue(views, "page", "SELECT page, time FROM readings WHERE page = ?", owner)
    elif kind == "visit":
        enqueue(views, "replay", "SELECT number, time FROM visits WHERE number = ?", owner)
    else:
        # The builder writes these when it finds that it has not yet seen their source.
        source = {"ontology": "template_versions", "visitors": "visitors", "vocabulary": "vocabulary"}[kind]
        views.execute("DELETE FROM progress WHERE name = ?", [source])
