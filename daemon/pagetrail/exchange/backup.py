"""Everything that is stored, less credentials, as lines of an archive. Callers hold one read transaction."""

from collections.abc import Iterator

import msgspec

from pagetrail.facts.editions import list_editions
from pagetrail.facts.intake import actions_of
from pagetrail.facts.kept import decode_kept, kept_form
from pagetrail.facts.pages import unpack
from pagetrail.facts.pseudonyms import list_pseudonyms
from pagetrail.facts.published import published_by_family
from pagetrail.facts.samples import samples_of, stored_form
from pagetrail.facts.settings import read_settings
from pagetrail.facts.visitors import MAX_NAME_LENGTH, list_visitors
from pagetrail.home import Home
from pagetrail.protocol.archive import (
    ACTIONS_A_LINE,
    VISITS_A_LINE,
    ActionsLine,
    ChoicesLine,
    Content,
    Dropped,
    EditionLine,
    PublishedLine,
    SnapshotLine,
    TemplateLine,
    VersionLine,
    VisitorLine,
)
from pagetrail.protocol.messages import AnyAction
from pagetrail.storage.sqlite import Database
from pagetrail.templates.read.folder import scan_templates


def backup_lines(facts: Database, home: Home) -> Iterator[Content]:
    settings, sites = read_settings(facts), dict(facts.execute("SELECT site, state FROM sites"))
    yield ChoicesLine(settings.everywhere, settings.search_words, settings.method, settings.size_cap, sites)
    files = scan_templates(home.templates).items()
    yield from (TemplateLine(name, content) for name, content in files if isinstance(content, bytes))
    versions = facts.execute("SELECT file, host, time, content FROM template_versions ORDER BY number")
    yield from (VersionLine(*row) for row in versions)
    pseudonyms = list_pseudonyms(facts)
    for each in list_visitors(facts):
        name = each.name[:MAX_NAME_LENGTH]
        yield VisitorLine(each.id, name, each.browser, each.group, *pseudonyms.get(each.id, (None, None)))
    for (visitor, time), visits in list_editions(facts).items():
        yield from edition_lines(visitor, time, visits)
    for store, graphs in published_by_family(facts).items():
        yield from (
            PublishedLine(store, graphs[at : at + VISITS_A_LINE]) for at in range(0, len(graphs), VISITS_A_LINE)
        )
    written: set[int] = set()
    for visit, visit_id, visitor in facts.execute("SELECT number, id, visitor FROM visits ORDER BY number"):
        yield from visit_lines(facts, visit, visit_id, visitor, written)


def visit_lines(
    facts: Database, visit: int, visit_id: str, visitor: str, written: set[int]
) -> Iterator[SnapshotLine | ActionsLine]:
    """`written` are the pages whose content earlier lines have."""
    for snapshot_id, time, page, digest in snapshots_of(facts, visit):
        shown = SnapshotLine(visitor, visit_id, snapshot_id, time, digest)
        yield shown if page in written else _with_content(facts, shown, page)
        written.add(page)
    yield from action_lines(visitor, actions_of(facts, visit))


def snapshots_of(facts: Database, visit: int) -> list[tuple[str, int, int, str]]:
    query = "SELECT id, time, page, digest FROM snapshots JOIN pages ON pages.number = page WHERE visit = ? ORDER BY 2"
    return facts.execute(query, [visit]).fetchall()


def action_lines(visitor: str, actions: list[AnyAction]) -> Iterator[ActionsLine]:
    return (ActionsLine(visitor, actions[at : at + ACTIONS_A_LINE]) for at in range(0, len(actions), ACTIONS_A_LINE))


def edition_lines(visitor: str, time: int, visits: list[str]) -> Iterator[EditionLine]:
    return (EditionLine(visitor, time, visits[at : at + VISITS_A_LINE]) for at in range(0, len(visits), VISITS_A_LINE))


def _with_content(facts: Database, shown: SnapshotLine, page: int) -> SnapshotLine:
    url, title, kept = facts.execute("SELECT url, title, kept FROM pages WHERE number = ?", [page]).fetchone()
    shown.samples = [(key, time, stored_form(evidence)) for key, time, evidence in samples_of(facts, page)]
    if kept:
        shown.dropped = Dropped(url, title, kept_form(decode_kept(kept)))
    else:
        # Outside its strings JSON may hold line breaks, and inside them it may not.
        shown.content = msgspec.Raw(unpack(facts, page).strip().replace(b"\n", b" "))
    return shown
