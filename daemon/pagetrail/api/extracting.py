"""Applies templates to pages that are at hand, and gives the records as data or as RDF."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, NamedTuple, NotRequired, TypedDict

import msgspec

from pagetrail.addresses import is_url, normal_address
from pagetrail.api.arguments import check_choice, check_type
from pagetrail.api.notices import Notices
from pagetrail.api.pages import Page
from pagetrail.api.templates import Templates
from pagetrail.errors import PagetrailError
from pagetrail.records.model import Drift, Extraction, Label, Origin, Record, Referral, Source, ValueType
from pagetrail.records.names import name_key, suggestion
from pagetrail.templates.apply.extract import page_records
from pagetrail.templates.read.model import UNKNOWN_HOST
from pagetrail.templates.repair.memory import Memory
from pagetrail.templates.resolve.library import Library
from pagetrail.times import now
lazy from pagetrail.facts.pages import digest_of
lazy from pagetrail.rdf.formats import FORMATS, Graph, write_graphs
lazy from pagetrail.rdf.pages import page_graph
lazy from pagetrail.records.table import ColumnType, Table, TableRow

_NAMED_HOSTS = 5


class StandardValue(TypedDict):
    """A value in its standard spelling: `1299.00`, `2027-01-02` or an absolute URL."""

    type: ValueType
    value: str
    currency: NotRequired[str]
    between: NotRequired[tuple[str, str]]


class RecordLink(TypedDict):
    attribute: str
    record: str


@dataclass
class ExtractedRecord:
    """What one page says of one object. It holds plain data alone, so Scrapy takes it as an item.

    `typed` has an item a value for each field with a type, and `origins` names the fields that were repaired.
    """

    concept: str
    id: str | None
    fields: dict[str, list[str]]
    typed: dict[str, list[StandardValue | None]]
    origins: dict[str, Origin]
    links: list[RecordLink]
    source: Source
    iri: str
    url: str


@dataclass
class TemplateOutcome:
    """How a template fared on a page. `reason` says why it did not match."""

    template: str
    file: str
    matched: bool
    reason: str
    found: list[str]
    missing: list[str]


@dataclass
class ExtractedPage:
    page: str
    records: list[ExtractedRecord]
    problems: list[str]
    templates: list[TemplateOutcome]
    labels: list[Label]
    drift: list[Drift]
    url: str


class PageExtraction(NamedTuple):
    page: Page
    extraction: Extraction


def extract_pages(pages: Iterable[Page], templates: Templates | None, use: str | None) -> Iterator[PageExtraction]:
    """Earlier pages count as visited: they refer later ones to templates, and show what a field looks like."""
    check_type("templates", templates, Templates | None, "pagetrail.Templates")
    check_type("pages", pages, Iterable, "a list of pages")
    _check_use(use, templates.names if templates else [])
    library = templates.library if templates else Library([])
    referrals: defaultdict[str, dict[Referral, None]] = defaultdict(dict)
    memory = Memory()
    for page in pages:
        check_type("a page", page, Page, "what pagetrail.parse or pagetrail.load gives")
        referred = list(referrals.get(normal_address(page.url), ()))
        chosen = use or _learned_without_address(page, library)
        extraction = page_records(page.tree, library, use=chosen, referrals=referred, memory=memory)
        memory.turn_page()
        for referral in extraction.referrals:
            referrals[referral.address][referral] = None
        yield PageExtraction(page, extraction)


def records_of(page: Page, templates: Templates | None, use: str | None, notices: Notices) -> list[ExtractedRecord]:
    [(_, extraction)] = extract_pages([page], templates, use)
    _warn_of_problems(page, extraction, templates, notices)
    return [_record(record, page) for record in extraction.records]


def rdf_of(page: Page, templates: Templates | None, use: str | None, format_name: str) -> str:
    write_rdf(extract_pages([page], templates, use), format_name, output := io.BytesIO())
    return output.getvalue().decode()


def extracted_table(
    pages: Iterable[Page], templates: Templates, concept: str | None, use: str | None
) -> tuple[dict[str, ColumnType], Iterator[TableRow]]:
    """The columns that the templates can fill, and a row for each record that they find on each page."""
    check_type("concept", concept, str | None, "a concept's name")
    known = templates.library.concept_names()
    if concept is not None and name_key(concept) not in map(name_key, known):
        raise PagetrailError(f'no template gives the concept "{concept}"{suggestion(concept, known)}')
    table = Table(templates.library.fields_of(concept), {"url": "text"})

    def rows() -> Iterator[TableRow]:
        for page, extraction in extract_pages(pages, templates, use):
            _warn_of_problems(page, extraction, templates, Notices())
            for record in extraction.records:
                if record.source == "template" and name_key(concept or record.concept) == name_key(record.concept):
                    yield table.row(record, url=page.url)

    return table.columns, rows()


def describe(result: PageExtraction) -> ExtractedPage:
    page, extraction = result
    outcomes = extraction.outcomes
    missing = [f'{name} of "{each.template}" found nothing' for each in outcomes for name in each.missing]
    return ExtractedPage(
        page=page.source,
        records=[_record(record, page) for record in extraction.records],
        problems=[*map(str, extraction.problems), *missing],
        templates=[TemplateOutcome(**msgspec.structs.asdict(outcome)) for outcome in outcomes],
        labels=extraction.labels,
        drift=extraction.drifts,
        url=page.url,
    )


def remarks_on(result: PageExtraction, templates: Templates) -> Iterator[str]:
    """How the templates fared, in words."""
    page, extraction = result
    yield from map(str, extraction.problems)
    yield from (outcome.in_words() for outcome in extraction.outcomes)
    if not extraction.outcomes and templates.library.sites:
        yield _no_match(page, templates)


def write_rdf(results: Iterable[PageExtraction], format_name: str, output: IO[bytes]) -> None:
    """A graph a page, dated when the page was fetched if its source says."""
    check_choice("format", format_name, FORMATS)

    def graph(result: PageExtraction) -> Graph:
        page, extraction = result
        digest = digest_of(msgspec.json.encode(page.tree.snapshot))
        return page_graph(digest, page.url, page.title, page.fetched or now(), extraction)

    write_graphs(map(graph, results), format_name, output)


def _warn_of_problems(page: Page, extraction: Extraction, templates: Templates | None, notices: Notices) -> None:
    """It is usual that no template is for a page, unless the page's address was not given."""
    for problem in extraction.problems:
        notices.warn(str(problem))
    if templates and templates.names and not extraction.outcomes and not is_url(page.url):
        notices.warn(_no_match(page, templates))


def _no_match(page: Page, templates: Templates) -> str:
    hosts = ", ".join(list(templates.library.sites)[:_NAMED_HOSTS])
    remedy = "" if is_url(page.url) else "; give the file's address with --url, or name a template with --use"
    return f"no template matched, since they are for {hosts}{remedy}"


def _check_use(use: str | None, names: list[str]) -> None:
    check_type("use", use, str | None, "a template's name")
    if use and name_key(use) not in map(name_key, names):
        raise PagetrailError(f'there is no template "{use}"{suggestion(use, names)}')


def _learned_without_address(page: Page, library: Library) -> str | None:
    """What was learned from pages with no address can match none, so it applies to other such pages."""
    site = library.sites.get(UNKNOWN_HOST)
    if site is None or len(site.plans) != 1 or is_url(page.url):
        return None
    return next(iter(site.plans))


def _record(record: Record, page: Page) -> ExtractedRecord:
    fields = record.fields.items()
    return ExtractedRecord(
        concept=record.concept,
        id=record.id,
        fields={name: field.values for name, field in fields},
        typed={name: msgspec.to_builtins(field.typed) for name, field in fields if field.typed},
        origins={name: field.origin for name, field in fields if field.origin != "found"},
        links=[{"attribute": link.attribute, "record": link.record} for link in record.links],
        source=record.source,
        iri=record.iri,
        url=page.url,
    )
