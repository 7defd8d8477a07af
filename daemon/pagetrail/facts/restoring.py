"""What importing an archive asks of the facts, besides `intake`. Callers hold the transaction for any change."""

from collections.abc import Iterable, Mapping

from pagetrail.facts.settings import change_settings
from pagetrail.facts.visitors import tidy_name, unused_name
from pagetrail.protocol.archive import VersionLine, VisitorLine
from pagetrail.storage.sqlite import Database, scalar


def is_unused(facts: Database) -> bool:
    """Whether nothing has been recorded here, and no site chosen."""
    return not scalar(facts, "SELECT 1 FROM visits UNION ALL SELECT 1 FROM sites LIMIT 1")


def address_of_digest(facts: Database, digest: str) -> str | None:
    """The address of the page version with this digest, or None if there is none."""
    url: str | None = scalar(facts, "SELECT url FROM pages WHERE digest = ?", digest)
    return url


def restore_visitor(facts: Database, visitor: VisitorLine) -> None:
    """Adds a visitor who is not yet known, under a name that no other has."""
    if not scalar(facts, "SELECT 1 FROM visitors WHERE id = ?", visitor.id):
        row = [visitor.id, unused_name(facts, tidy_name(visitor.name)), visitor.browser, tidy_name(visitor.group)]
        facts.execute("INSERT INTO visitors (id, name, browser, group_name) VALUES (?, ?, ?, ?)", row)


def restore_sites(facts: Database, states: Mapping[str, str]) -> None:
    """Takes over the choices for those sites that have none here."""
    facts.executemany("INSERT OR IGNORE INTO sites (site, state) VALUES (?, ?)", states.items())


def has_template_history(facts: Database, host: str) -> bool:
    return bool(scalar(facts, "SELECT 1 FROM template_versions WHERE host = ?", host))


def restore_template_history(facts: Database, versions: Iterable[VersionLine]) -> None:
    """Adds a host's template versions, oldest first. Each file's last comes into force, unless it is a removal."""
    add = "INSERT INTO template_versions (file, host, time, content) VALUES (?, ?, ?, ?) RETURNING number"
    in_force: dict[str, int] = {}
    for version in versions:
        in_force[version.file] = scalar(facts, add, version.file, version.host, version.time, version.content)
        if version.content is None:
            del in_force[version.file]
    enforce = "INSERT OR IGNORE INTO template_files (file, version, broken, problems) VALUES (?, ?, 0, '[]')"
    facts.executemany(enforce, in_force.items())
    change_settings(facts, templates_mark=None)
