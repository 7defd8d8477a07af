"""Everything that is stored, less credentials, as lines of an archive. Callers hold one read transaction."""

from collections.abc import Iterator

import msgspec

from pagetrail.exchange.archive import (
    ACTIONS_A_LINE,
    Actions,
    Choices,
    Content,
    Dropped,
    Shown,
    Template,
    Version,
    Visitor,
)
from pagetrail.home import Home
from pagetrail.protocol import AnyAction
from pagetrail.store.database import Database
from pagetrail.store.intake import decode_action
from pagetrail.store.kept import decode_kept, kept_form
from pagetrail.store.pages import unpack
from pagetrail.store.samples import samples_of, stored_form
from pagetrail.store.settings import read_settings
from pagetrail.store.visitors import list_visitors
from pagetrail.templates.watch import scan_templates


def backup_lines(facts: Database, home: Home) -> Iterator[Content]:
    settings, sites = read_settings(facts), dict(facts.execute("SELECT site, state FROM sites"))
    yield Choices(settings.everywhere, settings.search_words, settings.method, settings.size_cap, sites)
    files = scan_templates(home.templates).items()
    yield from (Template(name, content) for name, content in files if isinstance(content, bytes))
    versions = facts.execute("SELECT file, host, time, content FROM template_versions ORDER BY number")
    yield from (Version(*row) for row in versions)
    yield from (Visitor(each.id, each.name, each.browser, each.group) for each in list_visitors(facts))
    written: set[int] = set()
    for visit, visit_id, visitor in facts.execute("SELECT number, id, visitor FROM visits ORDER BY number"):
        for snapshot_id, time, page, digest in snapshots_of(facts, visit):
            shown = Shown(visitor, visit_id, snapshot_id, time, digest)
            yield shown if page in written else _with_content(facts, shown, page)
            written.add(page)
        yield from action_lines(visitor, actions_of(facts, visit))


def snapshots_of(facts: Database, visit: int) -> list[tuple[str, int, int, str]]:
    query = "SELECT id, time, page, digest FROM snapshots JOIN pages ON pages.number = page WHERE visit = ? ORDER BY 2"
    return facts.execute(query, [visit]).fetchall()


def actions_of(facts: Database, visit: int) -> list[AnyAction]:
    rows = facts.execute("SELECT message FROM actions WHERE visit = ? ORDER BY number", [visit])
    return [decode_action(message) for (message,) in rows]


def action_lines(visitor: str, actions: list[AnyAction]) -> Iterator[Actions]:
    return (Actions(visitor, actions[at : at + ACTIONS_A_LINE]) for at in range(0, len(actions), ACTIONS_A_LINE))


def _with_content(facts: Database, shown: Shown, page: int) -> Shown:
    url, title, kept = facts.execute("SELECT url, title, kept FROM pages WHERE number = ?", [page]).fetchone()
    shown.samples = [(key, time, stored_form(evidence)) for key, time, evidence in samples_of(facts, page)]
    if kept:
        shown.dropped = Dropped(url, title, kept_form(decode_kept(kept)))
    else:
        # Outside its strings JSON may hold line breaks, and inside them it may not.
        shown.content = msgspec.Raw(unpack(facts, page).strip().replace(b"\n", b" "))
    return shown
