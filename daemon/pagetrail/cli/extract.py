import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import msgspec

from pagetrail.addresses import normal_address
from pagetrail.cli.output import say, say_json, warn
from pagetrail.cli.template_files import read_files
from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.page.sources import is_url, load_pages
from pagetrail.page.tree import PageTree
from pagetrail.records.embedded.records import embedded_records
from pagetrail.records.model import Extraction, Record, Referral
from pagetrail.records.names import name_key, suggestion
from pagetrail.templates.apply.extract import extract
from pagetrail.templates.repair.memory import Memory
from pagetrail.templates.resolve.library import Library

Result = tuple[str, PageTree, Extraction]


@click.command()
@click.argument("pages", metavar="PAGE...", nargs=-1, required=True)
@click.option("--template", "paths", multiple=True, type=click.Path(path_type=Path), help="A file or a folder.")
@click.option("--url", help="The address to assume for a file.")
@click.option("--use", metavar="NAME", help="Apply this template whatever the address.")
@click.option(
    "--format", "form", type=click.Choice(["text", "json", "turtle", "trig", "nquads", "jsonld"]), default="text"
)
def command(pages: tuple[str, ...], paths: tuple[Path, ...], url: str | None, use: str | None, form: str) -> None:
    """Apply templates to pages, by default those of the template folder, and print the records.

    A PAGE is an address, an .html or .html.gz file, or a saved snapshot.
    """
    if url and not is_url(url):
        raise click.BadParameter("it must begin with http:// or https://", param_hint="--url")
    failures: list[PagetrailError] = []
    results = _results(pages, _library(paths, use), url, use, failures)
    if form == "json":
        for argument, _, extraction in results:
            say_json(_as_json(argument, extraction))
    elif form == "text":
        for argument, _, extraction in results:
            _print(argument, extraction)
    else:
        _print_rdf(results, form)
    sys.exit(1 if failures else 0)


def _library(paths: tuple[Path, ...], use: str | None) -> Library:
    files = read_files(paths or [Home.default().templates] * Home.default().templates.exists())
    library = Library(file for file in files if file.usable)
    for problem in [problem for file in files for problem in file.problems] + library.problems:
        warn(str(problem))
    if paths and not (files and all(file.usable for file in files)):
        raise PagetrailError("mend the templates first" if files else "there is no .icdl file there")
    names = [plan.name for site in library.sites.values() for plan in site.plans.values()]
    if use and name_key(use) not in map(name_key, names):
        raise PagetrailError(f'there is no template "{use}"{suggestion(use, names)}')
    return library


def _results(
    arguments: tuple[str, ...], library: Library, url: str | None, use: str | None, failures: list[PagetrailError]
) -> Iterator[Result]:
    """Earlier pages count as visited: they refer later ones to templates, and show what a field looks like."""
    referrals: dict[str, list[Referral]] = {}
    memory = Memory()
    for argument, page in load_pages(arguments, url):
        if isinstance(page, PagetrailError):
            warn(f"error: {page}")
            failures.append(page)
            continue
        referred = referrals.get(normal_address(page.url), ())
        extraction, embedded = (
            extract(page, library, use=use, referrals=referred, memory=memory),
            embedded_records(page),
        )
        memory.turn_page()
        extraction.records += embedded.records
        extraction.problems += embedded.problems
        for referral in extraction.referrals:
            referrals.setdefault(referral.address, []).append(referral)
        for line in _remarks(page, library, extraction):
            warn(f"{argument}: {line}")
        yield argument, page, extraction


def _remarks(page: PageTree, library: Library, extraction: Extraction) -> Iterator[str]:
    yield from map(str, extraction.problems)
    yield from (outcome.in_words() for outcome in extraction.outcomes)
    if not extraction.outcomes and library.sites:
        hosts = ", ".join(list(library.sites)[:5])
        remedy = "" if is_url(page.url) else "; give the file's address with --url, or name a template with --use"
        yield f"no template matched, since they are for {hosts}{remedy}"


def _as_json(argument: str, extraction: Extraction) -> dict[str, Any]:
    outcomes = extraction.outcomes
    missing = [f'{name} of "{each.template}" found nothing' for each in outcomes for name in each.missing]
    return {
        "page": argument,
        "records": list(map(_record_json, extraction.records)),
        "problems": [*map(str, extraction.problems), *missing],
        "templates": [msgspec.structs.asdict(outcome) for outcome in outcomes],
        "labels": msgspec.to_builtins(extraction.labels),
        "drift": msgspec.to_builtins(extraction.drifts),
    }


def _record_json(record: Record) -> dict[str, Any]:
    fields = record.fields.items()
    return {
        "concept": record.concept,
        "id": record.id,
        "fields": {name: field.values for name, field in fields},
        "typed": {name: msgspec.to_builtins(field.typed) for name, field in fields if field.typed},
        "origins": {name: field.origin for name, field in fields if field.origin != "found"},
        "links": [{"attribute": link.attribute, "record": link.record} for link in record.links],
        "source": record.source,
        "iri": record.iri,
    }


def _print(argument: str, extraction: Extraction) -> None:
    say(argument if extraction.records else f"{argument}: no records")
    for record in extraction.records:
        say(f"  {record.concept} {record.id or ''}".rstrip() + f" ({record.source})" * (record.source != "template"))
        for name, field in record.fields.items():
            say(f"    {name}: {' | '.join(field.values)}" + f" ({field.origin})" * (field.origin != "found"))


def _print_rdf(results: Iterator[Result], form: str) -> None:
    from pagetrail.facts.pages import digest_of
    from pagetrail.rdf.formats import write_graphs
    from pagetrail.rdf.pages import page_graph
    from pagetrail.times import now

    graphs = (
        page_graph(digest_of(msgspec.json.encode(page.snapshot)), page.url, page.title, now(), extraction)
        for _, page, extraction in results
    )
    write_graphs(graphs, form, sys.stdout.buffer)
