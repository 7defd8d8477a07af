"""Infers the URL patterns of a listing: its later pages, and the categories that are likely to have the same rows.

A pattern ignores a query that it does not mention, which covers `?page=2`, sorting and filters.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from urllib.parse import urlsplit

from pagetrail.addresses import split_address
from pagetrail.page.links import absolute
from pagetrail.page.tree import Element
from pagetrail.selectors.urls.pattern import UrlPattern
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.learn.addresses import PAGING, escaped, infer_patterns, without_paging
from pagetrail.templates.learn.index_files import without_index_file
from pagetrail.templates.learn.row_ids import main_link

# What follows one of these names a category. The first kind holds a shop's products wherever it is.
_SHELVES = r"collections|product[-_](?:category|tag)"
_SECTIONS = rf"{_SHELVES}|collection|categor(?:y|ies)|c|cat|tags?|topics?|brands?|genres?|shop|store|catalog(?:ue)?"
_SECTION = re.compile(rf"(\w+://[^/]+(?:/[^/#]+)*?/(?:{_SECTIONS}))(?:/[^#]*)?", re.IGNORECASE)
_SHELF = re.compile(rf"(\w+://[^/]+(?:/[a-z]{{2}}(?:-[a-zA-Z]{{2}})?)?/(?:{_SHELVES}))/.+")
_LEVELS = ("(/[^/]+){0,3}", "(/[^/]+){0,2}", "(/[^/]+)?")
_USUAL_PAGING = "/page/[0-9]+"
_ROWS_SAMPLED = 20


def listing_patterns(
    addresses: Sequence[str], names_someone: Callable[[str], bool], outline: TextOutline, rows: Sequence[Element]
) -> list[str]:
    """`addresses` have these rows, and the first is this page's. No guess takes in the pages that the rows lead to."""
    if not addresses or not (site := split_address(addresses[0])[0]):
        return []
    items = [link.text for row in rows[:_ROWS_SAMPLED] if (link := main_link(outline, row))]
    links = [(link, absolute(outline.page, link, link.get("href", ""))) for link in outline.page.root.iter("a", "link")]
    links = [(link, url) for link, url in links if split_address(url)[0] == site]
    shelved = [f"https://{site}/collections/any/products/any"]

    def spares_items(pattern: str) -> bool:
        return 2 * len(_matching(pattern, items)) <= len(items) and not _matching(pattern, shelved)

    # An item's page may show the same rows, as related items.
    item_patterns = [each for each in infer_patterns(items, None, names_someone) if not _matching(each, addresses[:1])]
    listings = [url for url in addresses if not any(_matching(each, [url]) for each in item_patterns)]
    firsts = [without_paging(without_index_file(url)) for url in listings]
    shelves = [found[1] for _, url in links if (found := _SHELF.fullmatch(url))] if _is_in_shop(firsts[0]) else []
    bases = []
    for pattern in infer_patterns(firsts, None, names_someone) + list(map(escaped, shelves[:1])):
        section = _SECTION.fullmatch(pattern.replace("[^/]+", "\0"))
        wider = (section[1].replace("\0", "[^/]+") + levels for levels in _LEVELS) if section else ()
        fitting = (each for each in wider if _matching(each, firsts) >= _matching(pattern, firsts))
        bases.append(next(filter(spares_items, fitting), pattern))
    later = [*listings, *(url for link, url in links if _turns_page(link))]
    endings = "|".join(dict.fromkeys([_USUAL_PAGING, *_endings(later)]))
    patterns = [_with_endings(base, endings) for base in dict.fromkeys(bases)]
    for url in later:
        is_covered = any(_matching(each, [url]) for each in patterns)
        if not is_covered and spares_items(pattern := _any_number(infer_patterns([url], None, names_someone)[0])):
            patterns.append(pattern)
    return list(dict.fromkeys(patterns))


def _matching(pattern: str, addresses: Iterable[str]) -> set[str]:
    compiled = UrlPattern(pattern, split_address(pattern)[0])
    return {url for url in addresses if compiled.matches(split_address(url)[1])}


def _is_in_shop(url: str) -> bool:
    return bool(re.search(r"/(shop|store|products|catalog(ue)?)/?$", urlsplit(url).path))


def _turns_page(link: Element) -> bool:
    text = "".join(link.itertext()).strip()
    in_address = text.isdecimal() and re.search(rf"(?<!\d){text}(\.\w+)?/?($|[?#])", link.get("href", ""))
    return link.get("rel") in ("next", "prev") or bool(in_address and int(text[:9]) == 2)


def _endings(addresses: Iterable[str]) -> Iterator[str]:
    for url in addresses:
        if found := PAGING.search(urlsplit(url).path):
            yield re.sub(r"\d+", "[0-9]+", found[0].rstrip("/"))


def _with_endings(base: str, endings: str) -> str:
    """A site's front page has its slash already, and a route or a file has no folder after it."""
    if "#" in base or re.search(r"://.*/.*\.[a-z]{3,5}$", base):
        return base
    if base.endswith("/"):
        return f"{base}({'|'.join(ending[1:] for ending in endings.split('|'))})?"
    return f"{base}({endings})?"


def _any_number(pattern: str) -> str:
    return re.sub(r"(?<=[/_p-])\d{1,3}(?=(\.\w+)?$)", "[0-9]+", pattern)
