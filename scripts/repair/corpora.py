"""Reads labelled pages as trials: a template to learn, and pages on which repair must find or refuse its fields."""

import gzip
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from dateutil.parser import parse as parse_date

import pagetrail
from pagetrail.addresses import split_address
from pagetrail.page.tree import PageTree
from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.evidence.shapes import comparable
from pagetrail.templates.learn.examples import Example
from repair.changes import changed, remove, restyle

_EXAMPLES, _PAGES_CHANGED = 3, 2
_MOST_VARYING = 20
_LONGEST_VALUE = 60
_SET_ASIDE_EVERY = 3
_AMOUNT = re.compile(r"(\d(?:[\d.,\s]*?\d)??)(?:[.,](\d\d))?(?![.,\s]?\d)")
_YEAR = re.compile(r"20\d\d")

Fields = dict[str, list[str]]


class Case(NamedTuple):
    """A page, and the values that are right for it. After `removed`, none is right too."""

    change: str
    page: PageTree
    fields: Fields


class Trial(NamedTuple):
    site: str
    corpus: str
    examples: list[Example]
    cases: list[Case]


class LabelledPage(NamedTuple):
    path: Path
    url: str
    fields: Fields

    @property
    def html(self) -> str:
        return gzip.decompress(self.path.read_bytes()).decode(errors="replace")

    def tree(self) -> PageTree:
        return pagetrail.parse(self.html, url=self.url).tree


def read_trials(folder: Path, most_sites: int, *, set_aside: bool) -> Iterator[Trial]:
    """The trials of the third of the sites that is set aside for measuring, or those of the others."""

    def is_chosen(site: str) -> bool:
        return (zlib.crc32(site.encode()) % _SET_ASIDE_EVERY == 0) == set_aside

    if sites := sorted(folder.glob("*/truth.json")):
        for truth in [each for each in sites if is_chosen(each.parent.name)][:most_sites]:
            yield from _site_trials(truth)
        return
    pages = {split_address(page.url)[0]: page for page in _single_pages(folder)}
    chosen = sorted(filter(is_chosen, pages), key=lambda site: zlib.adler32(site.encode()) % 251)[:most_sites]
    for site, other in zip(chosen, chosen[1:] + chosen[:1], strict=True):
        yield _page_trial(site, folder.name, pages[site], pages[other])


def is_right(field: str, text: str, true: str) -> bool:
    """Whether the text gives the labelled value. Dates and prices are labelled in a standard spelling."""
    if field == "date" and re.fullmatch(r"\d{4}-\d\d-\d\d", true):
        return date.fromisoformat(true) in _days_in(text)
    if field == "price" and re.fullmatch(r"\d+(\.\d+)?", true):
        amounts = {Decimal(re.sub(r"\D", "", whole) + f".{cents}") for whole, cents in _AMOUNT.findall(text)}
        return amounts == {Decimal(true)}
    return _folded(text) == _folded(true)


def _folded(text: str) -> str:
    return comparable(text).translate(str.maketrans("‘’“”–—", "''\"\"--")).casefold()


def _days_in(text: str) -> set[date]:
    if len(text) > _LONGEST_VALUE or not _YEAR.search(text):
        return set()
    try:
        return {parse_date(text, fuzzy=True, ignoretz=True, dayfirst=first).date() for first in (False, True)}
    except ValueError, OverflowError:
        return set()


def _site_trials(truth: Path) -> Iterator[Trial]:
    """One trial for the labelled fields of a site with many pages, and one for other texts that vary."""
    listed = sorted(json.loads(truth.read_bytes())["pages"].items())[: _EXAMPLES + _PAGES_CHANGED]
    pages = [LabelledPage(truth.parent / name, page["url"], page["fields"]) for name, page in listed]
    trees = [page.tree() for page in pages]
    corpus = truth.parent.parent.name
    for name, fields in ((corpus, [page.fields for page in pages]), (f"{corpus}, unlabelled", _varying_texts(trees))):
        examples = [Example("", tree, own) for tree, own in zip(trees[:_EXAMPLES], fields, strict=False)]
        later = list(zip(pages, trees, fields, strict=True))[_EXAMPLES:]
        cases = [case for page, tree, own in later for case in _changed_cases(page, tree, own)]
        yield Trial(truth.parent.name, name, examples, cases)


def _varying_texts(trees: list[PageTree]) -> list[Fields]:
    """As fields, the texts that have one place on every page, and differ from page to page."""
    places: defaultdict[tuple[object, ...], list[list[str]]] = defaultdict(lambda: [[] for _ in trees])
    for number, outline in enumerate(map(TextOutline, trees)):
        for spot in outline.spots:
            label = labels.label_of(outline, spot)
            way = [(each.tag, each.get("class")) for each in outline.lineage(spot.element)]
            if outline.shown(spot.element):
                places[label.text if label.marked else "", *way][number].append(comparable(spot.text))
    single = [[texts[0] for texts in pages] for pages in places.values() if all(len(texts) == 1 for texts in pages)]
    varying = [texts for texts in single if len(set(texts)) > _EXAMPLES and max(map(len, texts)) <= _LONGEST_VALUE]
    chosen = list(dict.fromkeys(map(tuple, varying)))[:_MOST_VARYING]
    return [{f"text{n}": [texts[page]] for n, texts in enumerate(chosen)} for page in range(len(trees))]


def _single_pages(folder: Path) -> Iterator[LabelledPage]:
    """The articles or the products of a corpus that has a page or two of each site."""
    for name, page in json.loads(gzip.decompress((folder / "truth.json.gz").read_bytes())).items():
        if page.get("kind") == "article":
            named = {"headline": page["title"], "author": page["author"], "date": page["published"]}
            yield LabelledPage(folder / name, page["url"], {field: [text] for field, text in named.items() if text})
        elif "price" in page:
            yield LabelledPage(folder / name, page["url"], {field: page[field][:1] for field in ("price", "sku")})


def _page_trial(site: str, corpus: str, page: LabelledPage, other: LabelledPage) -> Trial:
    """Another site's page stands in for this one after a redesign that left nothing as it was."""
    tree = page.tree()
    fields, other_tree = _as_shown(tree, page.fields), other.tree()
    rebuilt = Case("rebuilt", other_tree, {field: other.fields[field] for field in _as_shown(other_tree, other.fields)})
    return Trial(site, corpus, [Example("", tree, fields)], [*_changed_cases(page, tree, fields), rebuilt])


def _as_shown(tree: PageTree, fields: Fields) -> Fields:
    """The labelled values that the page shows as a text of their own, in its spelling. Others cannot be pointed at."""
    outline = TextOutline(tree)
    shown = [spot.text for spot in outline.spots if spot.element.tag != "title" and outline.shown(spot.element)]
    return {
        field: [comparable(text)]
        for field, values in fields.items()
        if values and (text := next((text for text in shown if is_right(field, text, values[0])), None))
    }


def _changed_cases(page: LabelledPage, tree: PageTree, fields: Fields) -> Iterator[Case]:
    html, values = page.html, {comparable(value) for texts in fields.values() for value in texts}
    yield Case("unchanged", tree, fields)
    for name, change in (("restyled", restyle), ("removed", remove)):
        yield Case(name, pagetrail.parse(changed(html, values, change), url=page.url).tree, fields)
