"""Infers a URL pattern, and the id in it, from addresses of pages that a template is for."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise
from urllib.parse import parse_qsl, unquote

from pagetrail.addresses import normal_address, split_address
from pagetrail.selectors.paths.regexes import compile_regex
from pagetrail.selectors.urls.pattern import UrlPattern

_SPECIAL = re.compile(r"[\\^$|*+()\[\]{}]")
_NUMBER = re.compile(r"(?<![%\d])(?<!%\d)\d{3,}")
_ANY_SEGMENT = "[^/]+"
# The segment after one of these is a user's name.
_USERS = re.compile(r"u|users?|profiles?|people|members?|customers?|patients?", re.IGNORECASE)
_SUFFIX = re.compile(r"\.[a-z]{3,5}$")
PAGING = re.compile(r"/(?:page|seite|pagina|pg)[/_-]?\d+(?:\.[a-z]{3,5})?/?(?=[?#]|$)", re.IGNORECASE)
# Shops show one product at `/products/y`, and in each collection at `/collections/x/products/y`.
_COLLECTION = re.compile(r"/collections/[^/]+(?=/products/[^/]+$)")
_ANY_COLLECTION = "(collections/[^/]+/)?products"
_LOCALE = re.compile(r"[a-z]{2}(-[a-zA-Z]{2})?")
# A wiki keeps its own pages in namespaces, as `Special:Search`. In a title, a space follows a colon.
_ARTICLE = "[^/:]*(:_[^/]*)?"
# Forms of a last segment that may set a kind of page apart from a site's other pages.
_FORMS = ("(product|item|article|post|p)[-_][^/]*", "[^/]*[0-9]{3}[^/]*")


def infer_patterns(
    addresses: Iterable[str], concept: str | None, names_someone: Callable[[str], bool], unfit: Iterable[str] = ()
) -> list[str]:
    """A pattern for each depth of path. With `concept`, it captures what tells the pages apart as that one's id.

    `unfit` are pages of other kinds, which it leaves out where the form of their addresses allows.
    """
    others = [address.segments[-1] for address in map(_Address, unfit) if address.segments]
    unique = {_COLLECTION.sub("", normal_address(url)): url for url in addresses if split_address(url)[0]}
    pages = sorted(map(_Address, unique.values()), key=lambda page: len(page.segments))
    groups = groupby(pages, key=lambda page: len(page.segments))
    return [_pattern(list(group), concept, names_someone, others) for _, group in groups]


def id_regex(addresses: Sequence[str]) -> str:
    """What cuts from each address the id that its own page's pattern would capture. Empty if nothing does."""
    ids = {url: _captured_id(url) for url in addresses}
    first = _Address(addresses[0])
    cuts = [rf"[?&]{re.escape(name)}=([^&#%+]+)(?:[&#]|$)" for name in first.query]
    # Each section of a site may count its own pages, as in `/acme/jobs/1` and `/globex/jobs/1`.
    section = rf"//[^/]+/{re.escape(first.segments[0])}(?:/[^?#]*)?" if len(first.segments) > 1 else ""
    last_steps = []
    for position, (before, segment) in enumerate(pairwise(["", *first.segments])):
        suffix = re.escape(found[0]) if (found := _SUFFIX.search(segment)) else ""
        start = section if position > 1 and before != "products" else ""
        cuts += [rf"{start}/{re.escape(before)}/([^/?#%]+){suffix}(?:[/?#]|$)"] if before.isalpha() else []
        last_steps += [rf"{section}/([^/?#%]+){suffix}/?(?:[?#]|$)"]
    # Rows that lead to parts of one page have no ids in their links.
    if len(set(ids.values())) < max(len(set(map(normal_address, addresses))), len(addresses) // 2 + 1):
        return ""

    def gives_ids(cut: str) -> bool:
        found = {url: parts[0] for url in ids if (parts := compile_regex(cut).parts(url, every=False))}
        return found.items() <= ids.items() and 2 * len(found) > len(ids)

    return next(filter(gives_ids, cuts + last_steps), "")


def _captured_id(url: str) -> str:
    site, rest = split_address(url)
    pattern = UrlPattern(_pattern([_Address(url)], "item", lambda segment: False, ()), site)
    return "".join(value for _, _, value in pattern.capture(rest)) if pattern.matches(rest) else ""


def without_paging(url: str) -> str:
    """The address of a listing's first page."""
    return PAGING.sub("", url)


def are_kin(one: str, other: str) -> bool:
    """Whether two addresses could be of one kind of page."""
    first, second = (_Address(without_paging(url)).segments for url in (one, other))
    return len(first) == len(second) and (len(first) < 2 or first[0] == second[0])


class _Address:
    """A route in the fragment counts as more of the path."""

    def __init__(self, url: str) -> None:
        self.scheme = url.partition(":")[0].lower()
        self.site = split_address(url)[0]
        rest, _, route = normal_address(url).removeprefix(self.site).partition("#")
        path, _, query = rest.partition("?")
        path = _COLLECTION.sub("", path)
        self.segments = (f"{path}/#{route.partition('?')[0]}" if route else path).split("/")[1:]
        self.query = dict(parse_qsl(query))


def _pattern(
    pages: list[_Address], concept: str | None, names_someone: Callable[[str], bool], unfit: Sequence[str]
) -> str:
    columns = list(zip(*(page.segments for page in pages), strict=True))
    varying = [n for n, column in enumerate(columns) if len(set(column)) > 1 or _looks_particular(column[0], pages)]
    dated = _date_segments(pages[0].segments)
    varying = sorted({*varying, *dated, *range(max(dated) + 1, len(columns))}) if dated else varying
    is_product = _is_product(columns)
    has_own_id = is_product or any(_is_numbered(columns, n) for n in varying if n not in dated)
    parameter = _id_parameter(pages) if concept and not has_own_id else None
    if is_product:
        varying = sorted({*varying, len(columns) - 1})
    if concept and not varying and not parameter and len(pages) == 1 and columns:
        varying = [len(columns) - 1]
    if concept and len(pages) == 1 and varying and not parameter and not is_product:
        # With nothing to compare, whatever lies between the section and the id may vary too.
        varying = sorted({*varying, *range(1, len(columns))})
    open_segments = {*varying, *_personal_segments(pages[0].segments, names_someone)}
    parts = [_ANY_SEGMENT if n in open_segments else escaped(column[0]) for n, column in enumerate(columns)]
    if is_product:
        parts[-2] = _ANY_COLLECTION
    query = ""
    if concept and parameter:
        query = f"?(.*&)?{escaped(parameter)}=({concept}.id[[^&]*])(&.*)?"
    elif concept:
        distinct = [n for n in varying if len(set(columns[n])) == len(pages)]
        numbered = [n for n in distinct if n not in dated and _is_numbered(columns, n)]
        # A name alone, such as a model's, may need the rest of the path to be an id.
        if numbered:
            position = max(numbered, key=lambda n: (len(max(_NUMBER.findall(columns[n][0]) or [""], key=len)), n))
            parts[position] = _capture(columns[position], concept, unfit)
        elif len(varying) == 1 and distinct and not dated and not _may_be_a_section(columns, distinct[0]):
            is_wiki = columns[0][0] == "wiki" and not re.search(":[^_]", " ".join(columns[distinct[0]]))
            narrowest = f"([{concept}.id{_ARTICLE}])" if is_wiki else _capture(columns[distinct[0]], concept, unfit)
            parts[distinct[0]] = narrowest
    return f"{pages[0].scheme}://{pages[0].site}/{'/'.join(parts)}{query}"


def _date_segments(segments: list[str]) -> range:
    """A year, its month and perhaps its day. Many pages share each, so none is an id."""
    for position, (year, month) in enumerate(pairwise(segments)):
        if re.fullmatch(r"(19|20)\d\d/(0?[1-9]|1[0-2])", f"{year}/{month}"):
            has_day = re.fullmatch(r"[0-3]?\d", "".join(segments[position + 2 : position + 3]))
            return range(position, position + (3 if has_day else 2))
    return range(0)


def _is_numbered(columns: list[tuple[str, ...]], position: int) -> bool:
    return _has_number(columns[position]) and not _may_be_a_section(columns, position)


def _may_be_a_section(columns: list[tuple[str, ...]], position: int) -> bool:
    """A small number with more after it, as in `/docs/3/install`."""
    return position < len(columns) - 1 and all(re.fullmatch(r"\d\d?", segment) for segment in columns[position])


def _is_product(columns: list[tuple[str, ...]]) -> bool:
    """Whether the paths are `/products/y`, perhaps after a language."""
    if len(columns) < 2 or set(columns[-2]) != {"products"}:
        return False
    return all(_LOCALE.fullmatch(segment) for column in columns[:-2] for segment in column)


def _personal_segments(segments: list[str], names_someone: Callable[[str], bool]) -> list[int]:
    """One user's pages all have that user's name in the same place."""
    return [
        position
        for position, (before, segment) in enumerate(pairwise(["", *map(unquote, segments)]))
        if _USERS.fullmatch(before) or segment.startswith("~") or "@" in segment or names_someone(segment)
    ]


def _looks_particular(segment: str, pages: list[_Address]) -> bool:
    return len(pages) == 1 and (segment.isdigit() or bool(_NUMBER.search(segment)))


def _has_number(column: Sequence[str]) -> bool:
    """Years and the like, which many pages share, do not count."""
    return all(
        (segment.isdigit() or _NUMBER.search(segment)) and not re.fullmatch(r"(.*\D)?(19|20)\d\d(\D.*)?", segment)
        for segment in column
    )


def _capture(column: Sequence[str], concept: str, unfit: Sequence[str]) -> str:
    if all(map(str.isdigit, column)):
        return f"({concept}.id[0-9]*)"
    suffixes = {found[0] if (found := _SUFFIX.search(segment)) else "" for segment in column}
    suffix = suffixes.pop() if len(suffixes) == 1 else ""
    for form in _FORMS:
        if all(re.fullmatch(form, each) for each in column) and not all(re.fullmatch(form, each) for each in unfit):
            return f"([{concept}.id{form}]){suffix}"
    return f"({concept}.id[[^/]*]){suffix}"


def _id_parameter(pages: list[_Address]) -> str | None:
    shared = [name for name in pages[0].query if all(page.query.get(name) for page in pages)]
    distinct = [name for name in shared if len({page.query[name] for page in pages}) == len(pages)]
    named = [name for name in distinct if re.search(r"(id|sku|isbn|no|item|product)$", name, re.IGNORECASE)]
    return next(iter(named or (distinct if len(pages) > 1 else [])), None)


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
