import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from pagetrail.activity.wording import counted, size_in_words
from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import (
    SiteType,
    current_home,
    current_views,
    progress_line,
    since_option,
    until_option,
    visitor_option,
)
from pagetrail.cli.templates_state import notice_templates
from pagetrail.errors import PagetrailError
from pagetrail.exchange.archive import Content, write_archive
from pagetrail.exchange.backup import backup_lines
from pagetrail.exchange.study import Study
from pagetrail.printable import printable
from pagetrail.store.database import open_facts
from pagetrail.store.erasures import END_OF_TIME
from pagetrail.store.log import LogFilter
from pagetrail.store.settings import home_secret
from pagetrail.store.visitors import find_visitor

_CHOICES = "[t]ext again, [l]eave pages out, [b]lank words, [w]rite the bundle, or [q]uit"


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
@click.option("--blank", metavar="WORDS", multiple=True, help="Blank each of these words everywhere.")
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
    secret = home_secret(facts, "study")
    if study:
        bundle = Study(facts, secret, [*sites], [*addresses], since or 0, until or END_OF_TIME, visitor)
        bundle.left_out, bundle.words = [*leave_out], [*blank]
    # The daemon goes on storing, while this sees the facts as they are now.
    facts.execute("BEGIN")
    if study and not next(bundle.lines(), None):
        raise PagetrailError("no stored visit matches")
    if study and not yes:
        _review(bundle)
    write_archive(
        file, "study" if study else "backup", _with_progress(bundle.lines() if study else backup_lines(facts, home))
    )
    say(f"Wrote {file} ({size_in_words(file.stat().st_size)}).")


def _with_progress(lines: Iterable[Content]) -> Iterator[Content]:
    with progress_line() as show:
        for count, line in enumerate(lines, 1):
            if count % 500 == 0:
                show(f"{count:,} lines written")
            yield line


def _review(bundle: Study) -> None:
    choice = "t"
    while choice != "w":
        pages = bundle.contents()
        if choice in ("t", "b"):
            _show_text(pages)
        warn(f"The bundle holds {counted(len(pages), 'page')}:")
        for number, url in enumerate(pages, 1):
            warn(f"{number:5}  {url}")
        choices = click.Choice([*"tlbwq", "y", "n"], case_sensitive=False)
        choice = click.prompt(_CHOICES, type=choices, show_choices=False, err=True).replace("y", "w")
        if choice in ("q", "n"):
            raise click.Abort
        if choice == "b":
            bundle.words.append(click.prompt("Words to blank", err=True))
        elif choice == "l":
            numbers = click.prompt("Numbers of the pages to leave out", err=True).replace(",", " ").split()
            bundle.left_out_exactly += [url for number, url in enumerate(pages, 1) if str(number) in numbers]


def _show_text(pages: dict[str, list[str]]) -> None:
    """Hidden text and attributes too. What several pages share is shown once."""
    lines = (line for url, texts in pages.items() for line in (f"== {url}", *(f"   {text}" for text in texts)))
    if sys.stdout.isatty():
        click.echo_via_pager(f"{printable(line)}\n" for line in lines)
    else:
        for line in lines:
            say(line)
