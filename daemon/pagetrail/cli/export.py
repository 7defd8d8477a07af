from pathlib import Path

import click

from pagetrail.api.activity import LogFilter
from pagetrail.api.archives import write_backup
from pagetrail.api.studies import StudyDraft, draft_study
from pagetrail.cli.export_study import review_until_accepted, warn_of_shortfalls
from pagetrail.cli.output import say
from pagetrail.cli.shared import SiteType, current_workspace, since_option, until_option, visitor_option
from pagetrail.wording import size_in_words
lazy from pagetrail.api.parquet import export_parquet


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
    has_study_options = bool(addresses or leave_out or blank) or len(sites) > 1
    has_filters = bool(sites or since or until or visitor)
    if not study and (has_study_options or (has_filters and not parquet)):
        raise click.UsageError("a backup holds everything; to choose, add --study")
    if study and (parquet or not (sites or addresses)):
        raise click.UsageError("--study needs --site or --address, and does not go with --parquet")
    workspace = current_workspace()
    if parquet:
        export_parquet(workspace, file, LogFilter(since, until, sites[0] if sites else None, visitor))
        say(f"Wrote {file}.")
        return
    if file.exists() and not yes:
        click.confirm(f"{file} exists. Overwrite it?", abort=True, err=True)
    if not study:
        _say_written(file, write_backup(workspace, file))
        return
    with draft_study(
        workspace,
        sites=sites,
        addresses=addresses,
        since=since,
        until=until,
        visitor=visitor,
        leave_out=leave_out,
        blank=blank,
    ) as draft:
        _write_study(draft, file, with_review=not yes)


def _write_study(draft: StudyDraft, file: Path, *, with_review: bool) -> None:
    if with_review:
        review_until_accepted(draft)
    written = draft.write(file)
    if not with_review:
        warn_of_shortfalls(written.shortfalls)
    _say_written(file, written.size)
    for name, pseudonym in written.pseudonyms.items():
        say(f"In it, {name} is {pseudonym}.")


def _say_written(file: Path, size: int) -> None:
    say(f"Wrote {file} ({size_in_words(size)}).")
