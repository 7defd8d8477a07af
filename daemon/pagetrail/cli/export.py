from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import click

from pagetrail.api.template_folder import notice_templates
from pagetrail.cli.export_study import refuse_misses, review, warn_of_shortfalls
from pagetrail.cli.output import say
from pagetrail.cli.shared import (
    SiteType,
    current_home,
    current_views,
    progress_line,
    since_option,
    until_option,
    visitor_option,
)
from pagetrail.errors import PagetrailError
from pagetrail.exchange.backup import backup_lines
from pagetrail.exchange.checking import Check
from pagetrail.exchange.choosing import StudyScope
from pagetrail.exchange.study import Bundle
from pagetrail.facts.database import open_facts
from pagetrail.facts.editions import next_edition
from pagetrail.facts.erasing.erasures import END_OF_TIME
from pagetrail.facts.pseudonyms import settle_pseudonyms
from pagetrail.facts.visitors import find_visitor
from pagetrail.protocol.archive import ArchiveKind, Content, write_archive
from pagetrail.storage.sqlite import Database
from pagetrail.views.log.reader import LogFilter
from pagetrail.wording import size_in_words

_Line = TypeVar("_Line")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--study", is_flag=True, help="Write a bundle for someone else, of the chosen sites or addresses alone.")
@click.option("--parquet", is_flag=True, help="Write Parquet tables into FILE, a new folder.")
@click.option("--site", "sites", type=SiteType(), multiple=True, help="This site and its subdomains.")
@click.option("--address", "addresses", metavar="URL", multiple=True, help="This address and those below it.")
@since_option
@until_option
@visitor_option
@click.option("--leave-out", metavar="URL", multiple=True, help="Not this address, nor those below it.")
@click.option("--blank", metavar="WORDS", multiple=True, help="Blank each of these words, parted by spaces or commas.")
@click.option("-y", "--yes", is_flag=True, help="Do not show the bundle or ask, and overwrite FILE.")
def command(
    file: Path,
    study: bool,
    parquet: bool,
    sites: tuple[str, ...],
    addresses: tuple[str, ...],
    since: int | None,
    until: int | None,
    visitor: str | None,
    leave_out: tuple[str, ...],
    blank: tuple[str, ...],
    yes: bool,
) -> None:
    """Write everything but credentials to FILE, as a backup that `pagetrail import` reads."""
    if not study and (
        addresses or leave_out or blank or sites[1:] or (not parquet and (sites or since or until or visitor))
    ):
        raise click.UsageError("a backup holds everything; to choose, add --study")
    if study and (parquet or not (sites or addresses)):
        raise click.UsageError("--study needs --site or --address, and does not go with --parquet")
    home = current_home()
    notice_templates(home)
    facts = open_facts(home)
    visitor = visitor and find_visitor(facts, visitor).id
    if parquet:
        from pagetrail.exchange.parquet import write_dataset

        with progress_line() as show:
            write_dataset(current_views(home), file, LogFilter(since, until, next(iter(sites), None), visitor), show)
        say(f"Wrote {file}.")
        return
    if file.exists() and not yes:
        click.confirm(f"{file} exists. Overwrite it?", abort=True, err=True)
    settle_pseudonyms(facts)
    if study:
        choice = StudyScope(
            [*sites], [*addresses], since or 0, until or END_OF_TIME, visitor, [*leave_out], words=[*blank]
        )
        _write_bundle(facts, choice, file, is_reviewed=not yes)
    else:
        # The daemon goes on storing, while this sees the facts as they are now.
        facts.execute("BEGIN")
        _write(file, "backup", backup_lines(facts, home))


def _write_bundle(facts: Database, choice: StudyScope, file: Path, *, is_reviewed: bool) -> None:
    edition = next_edition(facts)
    # What is written is what was reviewed, whatever the daemon stores meanwhile.
    facts.execute("BEGIN")

    def make_bundle() -> Bundle:
        if not (bundle := Bundle(facts, choice, edition)).participants():
            raise PagetrailError("no stored visit matches")
        return bundle

    def lines() -> Iterator[Content]:
        yield from bundle.lines()
        if not is_reviewed:
            refuse_misses(bundle)
            warn_of_shortfalls(bundle)

    if is_reviewed:
        review(choice, make_bundle)
    bundle = make_bundle()
    _write(file, "study", lines())
    for visitor, pseudonym in bundle.participants().items():
        say(f"In it, {find_visitor(facts, visitor).name} is {pseudonym.name}.")


def _write(file: Path, kind: ArchiveKind, lines: Iterable[Content]) -> None:
    def check(written: Path) -> None:
        try:
            for _ in _with_progress(Check().lines(written), "checked"):
                pass
        except PagetrailError as error:
            raise PagetrailError(f"{file} was not written, since it could not have been imported: {error}") from None

    write_archive(file, kind, _with_progress(lines, "written"), check)
    say(f"Wrote {file} ({size_in_words(file.stat().st_size)}).")


def _with_progress(lines: Iterable[_Line], done: str) -> Iterator[_Line]:
    with progress_line() as show:
        for count, line in enumerate(lines, 1):
            if count % 500 == 0:
                show(f"{count:,} lines {done}")
            yield line
