"""Notices what has changed since the views were last built, and queues what that puts out of date."""

from hashlib import sha256

from pagetrail import blocks
from pagetrail.facts.revisions import revised_since
from pagetrail.facts.settings import read_settings
from pagetrail.facts.template_history import TemplateHistory
from pagetrail.home import Home
from pagetrail.rdf.visits import visitors_graph
from pagetrail.storage.seal import discard_views
from pagetrail.storage.sqlite import Database, column, scalar
from pagetrail.version import __version__
from pagetrail.views.database import ViewsReplacedError, last_number, last_numbers
from pagetrail.views.graphs.ontologies import write_ontology, write_vocabulary
from pagetrail.views.graphs.writer import remove_graph, write_graph
from pagetrail.views.log.files import forbid_appending
from pagetrail.views.pages.outdated import outdate_readings
from pagetrail.views.pages.referrals import enqueue_affected
from pagetrail.views.progress import advance, are_empty, begin_epoch, progress
from pagetrail.views.search.writer import index_blocks
from pagetrail.views.work import Priority, enqueue, enqueue_day, enqueue_later


def notice_changes(views: Database, home: Home) -> bool:
    """Says whether the change is more than new visits, so that what was read before must not be used from memory."""
    _check_facts_are_not_older(views, home)
    if are_empty(views):
        begin_epoch(views)
        # These views never held what was erased before them.
        advance(views, "revisions", last_number(views, "revisions"))
    has_new_reader = _notice_reader(views)
    if advance(views, "vocabulary", __version__):
        write_vocabulary(views, home)
    has_new_templates = _notice_templates(views, home)
    _notice_snapshots(views)
    _notice_actions(views)
    has_revisions = _notice_revisions(views)
    _notice_visitors(views, home)
    return has_new_reader or has_new_templates or has_revisions


def _check_facts_are_not_older(views: Database, home: Home) -> None:
    """Views that are ahead of the facts are discarded: those were put back from a copy, or started again."""
    if any(int(progress(views, table)) > number for table, number in last_numbers(views).items()):
        discard_views(home)
        raise ViewsReplacedError


def _new_rows_after(views: Database, table: str) -> int | None:
    """The number after which a table of the facts has rows that were not noticed before, if it has any."""
    noticed = int(progress(views, table))
    return noticed if advance(views, table, last_number(views, table)) else None


def _notice_reader(views: Database) -> bool:
    """Another version of Pagetrail, or another way of segmenting, reads everything again."""
    if not advance(views, "reader", f"{__version__} {read_settings(views).method} {blocks.VERSION}"):
        return False
    outdate_readings(views, column(views, "SELECT page FROM readings"))
    enqueue(views, "page", views.execute("SELECT page, time FROM readings"))
    for kind, number in views.execute("DELETE FROM failures RETURNING kind, number").fetchall():
        enqueue_later(views, kind, [number], Priority.DEFERRED)
    return True


def _notice_templates(views: Database, home: Home) -> bool:
    if (noticed := _new_rows_after(views, "template_versions")) is None:
        return False
    templates = TemplateHistory(views)
    for host in column(views, "SELECT DISTINCT host FROM template_versions WHERE number > ?", noticed):
        enqueue_affected(views, templates, "host", host)
        write_ontology(views, home, host, templates)
    return True


def _notice_snapshots(views: Database) -> None:
    if (noticed := _new_rows_after(views, "snapshots")) is None:
        return
    # A page version is read if it is new, or if it now turns out to have been seen earlier.
    unread = """
        SELECT page, snapshots.time FROM snapshots LEFT JOIN readings USING (page)
        WHERE number > ? AND (readings.time ISNULL OR snapshots.time < readings.time)"""
    enqueue(views, "page", views.execute(unread, [noticed]))
    enqueue(views, "visit", views.execute("SELECT visit, time FROM snapshots WHERE number > ?", [noticed]))


def _notice_actions(views: Database) -> None:
    if (noticed := _new_rows_after(views, "actions")) is not None:
        enqueue(views, "visit", views.execute("SELECT visit, time FROM actions WHERE number > ?", [noticed]))


def _notice_revisions(views: Database) -> bool:
    """Follows the facts that were changed or erased."""
    if (noticed := _new_rows_after(views, "revisions")) is None:
        return False
    for version in revised_since(views, "page", noticed):
        _notice_revised_version(views, version)
    for visit in revised_since(views, "visit", noticed):
        unread = "SELECT page FROM snapshots WHERE visit = ? AND page NOT IN (SELECT page FROM readings)"
        enqueue_later(views, "page", column(views, unread, visit), Priority.REVISED_PAGE)
        enqueue_later(views, "replay", [visit], Priority.REVISED_VISIT)
    # The visit that came next quotes the title of the one erased.
    orphaned = """
        SELECT visit FROM entries WHERE previous NOTNULL AND previous NOT IN (SELECT id FROM visits) AND label != ''"""
    enqueue_later(views, "replay", column(views, orphaned), Priority.REVISED_VISIT)
    enqueue_later(views, "erasure", [0], Priority.LAST)
    return True


def _notice_revised_version(views: Database, version: int) -> None:
    """It may have lost part of its content, so nothing that was read from it is used again."""
    outdate_readings(views, [version])
    if scalar(views, "SELECT 1 FROM pages WHERE number = ? AND kept NOTNULL", version):
        # Without content it will get no new passages to replace these.
        index_blocks(views, version, [])
    visits = column(views, "SELECT visit FROM snapshots WHERE page = ?", version)
    records = column(views, "SELECT record FROM sightings WHERE page = ?", version)
    enqueue_later(views, "page", [version], Priority.REVISED_PAGE)
    enqueue_later(views, "replay", visits, Priority.REVISED_VISIT)
    enqueue_later(views, "record", records, Priority.DEFERRED)


def _notice_visitors(views: Database, home: Home) -> None:
    names = dict(views.execute("SELECT id, name FROM visitors ORDER BY id"))
    if not advance(views, "visitors", sha256(repr(names).encode()).hexdigest()):
        return
    written = dict(views.execute("DELETE FROM visitor_names RETURNING id, name"))
    views.executemany("INSERT INTO visitor_names (id, name) VALUES (?, ?)", names.items())
    if any(names.get(visitor, name) != name for visitor, name in written.items()):
        for day in column(views, "SELECT day FROM days"):
            forbid_appending(views, day)
            enqueue_day(views, day)
    if names:
        write_graph(views, home, "visitors", "", "visitors.trig", visitors_graph(names))
    else:
        remove_graph(views, home, "visitors", "")
