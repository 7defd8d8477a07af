"""Makes a template from example values, or from what repeats and varies on pages."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import reduce
from numbers import Real
from pathlib import Path
from typing import Any, Literal

import msgspec

from pagetrail.addresses import is_url
from pagetrail.api.arguments import check_type
from pagetrail.api.notices import Notices
from pagetrail.api.pages import Page, load_each
from pagetrail.api.templates import Templates
from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.facts.similar_pages import latest_page, similar_pages
from pagetrail.page.links import at_address
from pagetrail.page.tree import PageTree
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.learn.examples import Example, learn_from_examples
from pagetrail.templates.learn.pointing import learn_from_picks
from pagetrail.templates.learn.suggest import suggest_picks
from pagetrail.templates.learn.writing import Sketch, added_to, checked_name, new_file
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.read.model import UNKNOWN_HOST

ExampleValue = str | int | float
ExampleFields = Mapping[str, Sequence[ExampleValue] | ExampleValue | None]
ExampleRows = Sequence[ExampleFields]
PageExample = ExampleFields | ExampleRows | Mapping[str, ExampleFields | ExampleRows]
_ListedFields = dict[str, list[ExampleValue] | ExampleValue | None]
IfExists = Literal["refuse", "add", "replace"]


class _ListedPage(msgspec.Struct):
    fields: _ListedFields | None = None
    rows: list[_ListedFields] = []
    url: str = ""


class _ExamplesFile(msgspec.Struct):
    pages: dict[str, _ListedPage]


class NewTemplate:
    """A template that has been worked out, and is not written yet."""

    def __init__(self, first: Sketch, *others: Sketch) -> None:
        self._sketches, self._host = (first, *others), first.host
        self.fields = list(dict.fromkeys(name for each in self._sketches for name in (*each.fields, *each.row_fields)))
        self.templates = Templates.from_text(reduce(added_to, others, new_file(first)), f"{first.name}.icdl")

    def save(self, path: Path, if_exists: IfExists) -> None:
        if if_exists != "add" or not path.exists() or not (content := path.read_bytes()):
            self.templates.save(path, replace=if_exists == "replace")
        elif (host := read_template_file(str(path), content).host) != self._host:
            raise PagetrailError(f"{path} describes {host or 'no host'}, not {self._host}; choose another file")
        else:
            path.write_bytes(reduce(added_to, self._sketches, content))


def learn(examples: Iterable[tuple[Page, PageExample]], name: str) -> Templates:
    """A template that gives each page's values. `name` is its own, and its concept's.

    For a listing, give some of its rows: `{"rows": [{"title": "...", "price": "..."}, ...]}`.
    An empty list says that a page or row lacks the field. Where the template differs from an example, it warns.
    """
    check_type("name", name, str, "text")
    check_type("examples", examples, Iterable, "a list of (page, fields) pairs")
    return _learn(checked_name(name), list(map(_from_pair, examples)), Notices()).templates


def learn_from_file(path: Path, name: str, notices: Notices, *, browser: bool | None) -> NewTemplate:
    """The file lists pages, relative to itself, with their values."""
    name, listed = checked_name(name), _read_examples(path)
    sources = [source if is_url(source) else str(path.parent / source) for source in listed]
    examples = []
    for (source, entry), page in zip(listed.items(), load_each(sources, notices, browser=browser), strict=True):
        if (url := entry.url.strip()) and not is_url(url):
            raise PagetrailError(f"{path}: the url of {source} must begin with http:// or https://")
        examples.append(_example(source, at_address(page.tree, url or page.url), entry.fields or {}, entry.rows))
    return _learn(name, examples, notices)


def suggest_for_pages(pages: Iterable[Page], name: str) -> NewTemplate:
    """A template for the first page's repeated records, or for what varies between it and the others."""
    first, *similar = (page.tree for page in pages)
    return _suggest(first, similar, name)


def suggest_for_site(workspace: Workspace, site: str, name: str) -> NewTemplate:
    """The same, for the site's latest stored page and those like it."""
    with workspace.facts() as facts:
        latest = latest_page(facts, site)
        return _suggest(latest, similar_pages(facts, latest), name)


def _learn(name: str, examples: list[Example], notices: Notices) -> NewTemplate:
    if not examples:
        raise PagetrailError("there are no examples; give at least one page with its values")
    # A listing and the pages that it leads to each need a template, and share their concept.
    kinds = ([each for each in examples if not each.rows], [each for each in examples if each.rows])
    sketches = []
    for sketch, warnings in (learn_from_examples(name, kind) for kind in kinds if kind):
        for warning in warnings:
            notices.warn(warning)
        sketches += [sketch] if sketch.fields or sketch.row_fields else []
    if not sketches:
        raise PagetrailError("no field could be learned; copy each value exactly as its page shows it")
    if len(hosts := list(dict.fromkeys(sketch.host for sketch in sketches))) > 1:
        raise PagetrailError(f"a template is for one host, and these pages are of {' and '.join(hosts)}")
    if hosts == [UNKNOWN_HOST]:
        notices.warn("no page has a url, so write the site's host and <urls> into the template")
    for listing in sketches[1:]:
        listing.name = f"{name} list"
    return NewTemplate(*sketches)


def _suggest(page: PageTree, similar: list[PageTree], name: str) -> NewTemplate:
    outline = TextOutline(page)
    picks, in_rows = suggest_picks(outline, similar)
    if not picks:
        raise PagetrailError("the page has no repeated records or labelled values; give several pages of its kind")
    sketch = learn_from_picks(outline, checked_name(name), picks, similar, in_rows=in_rows)
    sketch.host = sketch.host or UNKNOWN_HOST
    return NewTemplate(sketch)


def _read_examples(path: Path) -> dict[str, _ListedPage]:
    try:
        # Numbers stay as they are written, so that 9.50 is found on the page.
        listed = msgspec.convert(json.loads(path.read_bytes(), parse_float=str), _ExamplesFile).pages
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise PagetrailError(f"{path}: {error}. `pagetrail learn --help` shows the format.") from None
    if not listed:
        raise PagetrailError(f"{path} lists no pages")
    for source in (source for source, entry in listed.items() if entry.fields is None and not entry.rows):
        raise PagetrailError(f"{path}: {source} needs `fields` or `rows`. `pagetrail learn --help` shows the format.")
    return listed


def _from_pair(pair: tuple[Page, PageExample]) -> Example:
    match pair:
        case (Page() as page, [Mapping(), *_] as rows):
            return _example(page.source, page.tree, {}, rows)
        case (Page() as page, {"rows": [Mapping(), *_] as rows, **rest}):
            fields = rest["fields"] if isinstance(rest.get("fields"), Mapping) else rest
            return _example(page.source, page.tree, fields, rows)
        case (Page() as page, Mapping() as fields):
            return _example(page.source, page.tree, fields, [])
    raise PagetrailError('each example must be a page and its fields, such as (page, {"price": ["$9.99"]})')


def _example(name: str, page: PageTree, fields: Any, rows: Sequence[Any]) -> Example:
    for row in rows:
        check_type("each row", row, Mapping, 'fields, such as {"price": "$9.99"}')
    example = Example(name, page, _values(fields), list(map(_values, rows)))
    if both := [field for field in example.fields if any(field in row for row in example.rows)]:
        raise PagetrailError(f"{name}: {both[0]} is a field of both the page and its rows; rename one")
    return example


def _values(fields: ExampleFields) -> dict[str, list[str]]:
    return {checked_name(str(field)): _texts(field, given) for field, given in fields.items()}


def _texts(field: str, given: Sequence[ExampleValue] | ExampleValue | None) -> list[str]:
    if given is None:
        return []
    is_several = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)
    values = list(given) if is_several else [given]  # type: ignore[arg-type]
    for value in values:
        check_type(f"a value of {field}", value, str | Real | Decimal, "text or a number")
    # To pandas, NaN is what is missing.
    return [str(value) for value in values if not (isinstance(value, float) and math.isnan(value))]
