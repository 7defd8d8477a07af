import sys
from collections.abc import Iterator, Sequence

import click

from pagetrail.api.reports import (
    MOST_ROWS,
    REPORT_TABLES,
    BlockFigures,
    Cohort,
    RecordFigures,
    Report,
    list_reports,
    report_csv,
)
from pagetrail.cli.output import say, say_json
from pagetrail.cli.shared import current_workspace, json_option, since_option, site_option, until_option, visitor_option
from pagetrail.cli.times import TimeType
from pagetrail.wording import counted, quoted

_NAME_WIDTH = 44
_HEADING = "Loaded  Seen  Acted  Median in view  Interest low/medium/high  Clicks"


@click.command()
@site_option
@click.option("--pages", metavar="WORDS", help="Only the groups of pages whose name holds these words.")
@since_option
@until_option
@visitor_option
@click.option("--group", metavar="NAME", help="Only this group of visitors.")
@click.option("--versus-group", metavar="NAME", help="Compare with this group of visitors.")
@click.option("--versus-since", type=TimeType(), help="Compare with the period from this time on.")
@click.option("--versus-until", type=TimeType(end=True), help="Compare with the period up to this time.")
@click.option(
    "--rows", type=click.IntRange(1, 2**62), default=MOST_ROWS, show_default=True, help="The most a table has."
)
@json_option
@click.option("--csv", "table", type=click.Choice(REPORT_TABLES), help="Print this table as CSV.")
def command(
    site: str | None,
    pages: str | None,
    since: int | None,
    until: int | None,
    visitor: str | None,
    group: str | None,
    versus_group: str | None,
    versus_since: int | None,
    versus_until: int | None,
    rows: int,
    as_json: bool,
    table: str | None,
) -> None:
    """Show how each group of pages was used. Figures count visitors, except for times and clicks."""
    cohorts = Cohort(since, until, group, visitor).compared_with(versus_since, versus_until, versus_group)
    reports = list_reports(current_workspace(), cohorts, site, pages, rows)
    if table:
        sys.stdout.buffer.writelines(report_csv(reports, table))
        return
    for report in reports:
        if as_json:
            say_json(report)
        else:
            for line in _lines(report):
                say(line)


def _lines(report: Report) -> Iterator[str]:
    counts = f"{counted(report.visitors, 'visitor')}, {counted(report.visits, 'visit')}"
    yield f"{report.site}: {report.pages} ({report.selection}: {counts})"
    yield from _section(f"{'Blocks':{_NAME_WIDTH}} {_HEADING}", [*_block_lines(report.blocks)])
    yield from _section(f"{'Records':{_NAME_WIDTH}} {_HEADING}", [_attention(row.name, row) for row in report.records])
    for form in report.forms:
        yield from ("", f"  Form {quoted(form.name)}: submitted by {form.submitted:,}")
        for field in form.fields:
            yield f"    {field.name}: reached by {field.reached:,}, and {field.stopped:,} stopped here"
    for title, clicks in (
        ("Repeated clicks in frustration", report.rage_clicks),
        ("Clicks that did nothing", report.dead_clicks),
    ):
        rows = [f"    {quoted(row.label)} in {quoted(row.block)}: {_often(row.times, row.visitors)}" for row in clicks]
        yield from _section(title, rows)
    for title, paths in (("Paths between blocks", report.block_paths), ("Paths between pages", report.page_paths)):
        yield from _section(title, [f"    {row.from_} → {row.to}: {_often(row.times, row.visitors)}" for row in paths])
    yield ""


def _section(title: str, lines: Sequence[str]) -> list[str]:
    return ["", f"  {title}", *lines] if lines else []


def _block_lines(blocks: list[BlockFigures]) -> Iterator[str]:
    for block in blocks:
        yield _attention("  " * ((block.level or 1) - 1) + block.name, block)
        yield from (f"      {quoted(passage.text)} selected by {passage.visitors}" for passage in block.passages)


def _attention(name: str, row: BlockFigures | RecordFigures) -> str:
    people = f"{row.loaded:6,}{row.seen:6,}{row.acted:7,}{row.median_seconds_in_view:14.1f} s"
    interest = f"{row.interest.low}/{row.interest.medium}/{row.interest.high}"
    return f"  {name[:_NAME_WIDTH]:{_NAME_WIDTH}} {people}{interest:>26}{row.clicks:8,}"


def _often(times: int, visitors: int) -> str:
    return f"{counted(times, 'time')} by {counted(visitors, 'visitor')}"
