"""Everything that is stored, less credentials, as lines of an archive. Callers hold one read transaction."""

from collections.abc import Iterator

import msgspec

from pagetrail.facts.archiving import (
    StoredSnapshot,
    StoredVisit,
    kept_of,
    site_states,
    snapshots_of,
    template_version_lines,
    visits_as_stored,
)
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
    GRAPHS_A_LINE,
    VISITS_A_LINE,
    ActionsLine,
    ChoicesLine,
    Content,
    Dropped,
    EditionLine,
    PublishedLine,
    SnapshotLine,
    TemplateLine,
    VisitorLine,
)
from pagetrail.protocol.messages import AnyAction
from pagetrail.storage.sqlite import Database
from pagetrail.templates.read.folder import read_bytes, scan_templates, set_aside_paths


def backup_lines(facts: Database, home: Home) -> Iterator[Content]:
    """A backup's lines, in the order in which importing needs them."""
    settings = read_settings(facts)
    yield ChoicesLine(
        settings.everywhere, settings.search_words, settings.method, settings.size_cap, site_states(facts)
    )
    off = {name: read_bytes(path) for name, path in set_aside_paths(home.templates).items() if path.suffix == ".off"}
    for name, content in (scan_templates(home.templates) | off).items():
        if isinstance(content, bytes):
            yield TemplateLine(name, content)
    yield from template_version_lines(facts)
    yield from _visitor_lines(facts)
    for (visitor, time), visits in list_editions(facts).items():
        yield from edition_lines(visitor, time, visits)
    for family, graphs in published_by_family(facts).items():
        yield from (PublishedLine(family, batch) for batch in _batches(graphs, GRAPHS_A_LINE))
    written: set[int] = set()
    for visit in visits_as_stored(facts):
        yield from visit_lines(facts, visit, written)


def visit_lines(facts: Database, visit: StoredVisit, written: set[int]) -> Iterator[SnapshotLine | ActionsLine]:
    """A visit's snapshots and actions. `written` collects the page versions whose content a line already has."""
    for snapshot in snapshots_of(facts, visit.number):
        line = SnapshotLine(visit.visitor, visit.id, snapshot.id, snapshot.time, snapshot.digest)
        if snapshot.version not in written:
            written.add(snapshot.version)
            _add_content(facts, line, snapshot)
        yield line
    yield from action_lines(visit.visitor, actions_of(facts, visit.number))


def action_lines(visitor: str, actions: list[AnyAction]) -> Iterator[ActionsLine]:
    return (ActionsLine(visitor, batch) for batch in _batches(actions, ACTIONS_A_LINE))


def edition_lines(visitor: str, time: int, visits: list[str]) -> Iterator[EditionLine]:
    return (EditionLine(visitor, time, batch) for batch in _batches(visits, VISITS_A_LINE))


def _visitor_lines(facts: Database) -> Iterator[VisitorLine]:
    pseudonyms = list_pseudonyms(facts)
    for visitor in list_visitors(facts):
        line = VisitorLine(visitor.id, visitor.name[:MAX_NAME_LENGTH], visitor.browser, visitor.group)
        if pseudonym := pseudonyms.get(visitor.id):
            line.pseudonym, line.disguise = pseudonym.id, pseudonym.disguise
        yield line


def _add_content(facts: Database, line: SnapshotLine, snapshot: StoredSnapshot) -> None:
    version = snapshot.version
    line.samples = [(key, time, stored_form(evidence)) for key, time, evidence in samples_of(facts, version)]
    if snapshot.is_dropped:
        line.dropped = Dropped(snapshot.url, snapshot.title, kept_form(decode_kept(kept_of(facts, version))))
    else:
        # Outside its strings JSON may hold line breaks, and inside them it may not.
        line.content = msgspec.Raw(unpack(facts, version).strip().replace(b"\n", b" "))


def _batches[Member](members: list[Member], size: int) -> Iterator[list[Member]]:
    return (members[start : start + size] for start in range(0, len(members), size))
