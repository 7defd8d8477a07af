"""Takes the wording of erased pages out of templates: the files in the folder, and every stored version."""

from collections.abc import Callable
from pathlib import Path

from pagetrail.facts.samples import add_samples, samples_of
from pagetrail.facts.settings import change_settings
from pagetrail.facts.template_versions import drop_unused_versions
from pagetrail.sites import host_of
from pagetrail.storage.faults import is_lack_of_space
from pagetrail.storage.files import rewrite_file
from pagetrail.storage.sqlite import Database
from pagetrail.templates.read.folder import read_bytes, set_aside_paths, template_paths
from pagetrail.templates.repair.quotes import without_quotes


def erase_wording(facts: Database, folder: Path, is_erased: Callable[[str], bool]) -> tuple[str, ...]:
    """Turns the erased hosts' quotes into digests, and returns the files that could not be changed.

    The caller holds the transaction that erases the pages. The files change before that is committed, so no crash
    leaves them behind. A template finds as much as it did.
    """
    _rewrite_versions(facts, is_erased)
    _rewrite_samples(facts, is_erased)
    return _rewrite_files(facts, folder, is_erased)


def _rewrite_versions(facts: Database, is_erased: Callable[[str], bool]) -> None:
    hosts = [host for (host,) in facts.execute("SELECT DISTINCT host FROM template_versions") if is_erased(host)]
    for host in hosts:
        drop_unused_versions(facts, host)
        versions = "SELECT number, content FROM template_versions WHERE host = ? AND content NOTNULL"
        for number, content in facts.execute(versions, [host]).fetchall():
            if (rewritten := without_quotes(content, is_erased)) != content:
                facts.execute("UPDATE template_versions SET content = ? WHERE number = ?", [rewritten, number])


def _rewrite_samples(facts: Database, is_erased: Callable[[str], bool]) -> None:
    """Stores samples anew, and so with digests alone, since a page that stays can share an erased one's wording."""
    sampled = "SELECT site, number, digest FROM pages WHERE number IN (SELECT page FROM samples)"
    for site, version, digest in facts.execute(sampled).fetchall():
        if is_erased(host_of(site)):
            samples = samples_of(facts, version)
            facts.execute("DELETE FROM samples WHERE page = ?", [version])
            add_samples(facts, digest, samples)


def _rewrite_files(facts: Database, folder: Path, is_erased: Callable[[str], bool]) -> tuple[str, ...]:
    unwritable = []
    paths, _ = template_paths(folder)
    for name, path in (paths | set_aside_paths(folder)).items():
        content = read_bytes(path)
        if isinstance(content, bytes) and (rewritten := without_quotes(content, is_erased)) != content:
            # A parser's message can quote the file. The problems are listed again when the change is noticed.
            facts.execute("UPDATE template_files SET problems = '[]' WHERE file = ?", [name])
            change_settings(facts, templates_mark=None)
            try:
                rewrite_file(path, rewritten)
            except OSError as error:
                # Whoever erases makes room, and tries again.
                if is_lack_of_space(error):
                    raise
                unwritable.append(f"{path} ({error.strerror})")
    return tuple(unwritable)
