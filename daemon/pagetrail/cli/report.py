import sys
from collections.abc import Iterator
from typing import Any

import click

from pagetrail.cli.output import say, say_json, warn
from pagetrail.cli.shared import (
    current_home,
    current_views,
    json_option,
    since_option,
    site_option,
    until_option,
    visitor_option,
)
from pagetrail.cli.times import TimeType
from pagetrail.exchange.tables import REPORT_TABLES, report_csv
from pagetrail.facts.visitors import find_group, find_visitor
from pagetrail.views.report.reader import MOST_ROWS, Report, Selection, page_groups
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
def command(site: str | None, pages: str | None, rows: int, as_json: bool, table: str | None, **chosen: Any) -> None:
    """Show how each group of pages was used. Figures count visitors, except for times and clicks."""
    views = current_views(current_home())
    views.execute("BEGIN")
    group, other_group = (chosen[name] and find_group(views, chosen[name]) for name in ("group", "versus_group"))
    first = Selection(
        chosen["since"], chosen["until"], group, chosen["visitor"] and find_visitor(views, chosen["visitor"]).id
    )
    second = first.varied(chosen["versus_since"], chosen["versus_until"], other_group)
    selections = [first] if second is None else [first, second]
    groups = {each.item: each for only in selections for each in page_groups(views, site, only)}.values()
    if not (wanted := [each for each in groups if (pages or "").casefold() in each.name.casefold()]):
        warn("No visit matches.")
    reports = (Report(views, each, only, rows).as_json() for each in wanted for only in selections)
    if table:
        sys.stdout.buffer.writelines(report_csv(reports, table))
        return
    for report in reports:
        if as_json:
            say_json(report)
        else:
            for line in _lines(report):
                say(line)


def _lines(report: dict[str, Any]) -> Iterator[str]:
    counts = f"{counted(report['visitors'], 'visitor')}, {counted(report['visits'], 'visit')}"
    yield f"{report['site']}: {report['pages']} ({report['selection']}: {counts})"
    for title in ("blocks", "records"):
        yield from ["", f"  {title.title():{_NAME_WIDTH}} {_HEADING}"] * bool(report[title])
        for row in report[title]:
            name = ("  " * ((row.get("level") or 1) - 1) + row["name"])[:_NAME_WIDTH]
            people = f"{row['loaded']:6,}{row['seen']:6,}{row['acted']:7,}{row['median_seconds_in_view']:14.1f} s"
            yield f"  {name:{_NAME_WIDTH}} {people}{'/'.join(map(str, row['interest'].values())):>26}{row['clicks']:8,}"
            yield from (
                f"      {quoted(each['text'])} selected by {each['visitors']}" for each in row.get("passages", ())
            )
    for form in report["forms"]:
        yield from ("", f"  Form {quoted(form['name'])}: submitted by {form['submitted']:,}")
        for field in form["fields"]:
            yield f"    {field['name']}: reached by {field['reached']:,}, and {field['stopped']:,} stopped here"
    for key, title in (("rage_clicks", "Repeated clicks in frustration"), ("dead_clicks", "Clicks that did nothing")):
        yield from ["", f"  {title}"] * bool(report[key])
        yield from (f"    {quoted(row['label'])} in {quoted(row['block'])}: {_how_often(row)}" for row in report[key])
    for key, title in (("block_paths", "Paths between blocks"), ("page_paths", "Paths between pages")):
        yield from ["", f"  {title}"] * bool(report[key])
        yield from (f"    {row['from']} → {row['to']}: {_how_often(row)}" for row in report[key])
    yield ""


def _how_often(row: dict[str, Any]) -> str:
    return f"{counted(row['times'], 'time')} by {counted(row['visitors'], 'visitor')}"
