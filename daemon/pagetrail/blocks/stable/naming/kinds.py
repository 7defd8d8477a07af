"""The parts that most sites have, known by what their markup calls them or by what they say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pagetrail.blocks.stable.naming.subject import Subject


class Kind(NamedTuple):
    """A block is of this kind if its marks have one of the words, and it has at most so many characters."""

    name: str
    marks: str
    longest: int = 1_000_000


_KINDS = (
    Kind("Cookie notice", "cookies?|cookieconsent|consent|gdpr|onetrust|cookiebot", 5000),
    Kind("Breadcrumbs", "bread ?crumbs?|crumbs?", 400),
    Kind("Pagination", "pagination|paginator|pager|paging|page numbers", 200),
    Kind("Table of contents", "toc|table of contents?", 4000),
    Kind("Share buttons", "share|sharing|addthis|addtoany", 200),
    Kind("Newsletter", "newsletter|subscribe|mailchimp", 700),
    Kind("Comments", "comments|disqus"),
    Kind("Reviews", "reviews"),
    Kind("Testimonials", "testimonials"),
    Kind("Related", "related|recommended|recommendations", 3000),
    Kind("Infobox", "infobox", 3000),
    Kind("Byline", "byline|(?:post|entry|article) meta", 200),
    Kind("About the author", "author (?:bio|box|info)|about author", 1200),
    Kind("Categories", "catlinks|categories", 1500),
    Kind("Tags", "tags|tagcloud|tag (?:list|cloud)", 600),
    Kind("Filters", "filters?|facets?|refinements?", 3000),
    Kind("Sort", "sort|sorting|sorter|orderby", 150),
    Kind("Language", "languages?|(?:lang|locale) (?:switch|switcher|selector)", 300),
    Kind("Gallery", "gallery", 300),
    Kind("Carousel", "carousel|slideshow", 300),
    Kind("Video", "video|player", 100),
    Kind("Calendar", "calendar|datepicker|date picker|heatmap", 400),
)
_ANY_KIND = re.compile("|".join(rf"\b({kind.marks})\b" for kind in _KINDS))
_BY_OPENING = (
    ("Copyright", re.compile(r"©|\bcopyright\b|\ball rights reserved", re.IGNORECASE), 500),
    ("Cookie notice", re.compile(r"\b(we|site|website) (use|uses) cookies", re.IGNORECASE), 1000),
    ("Licence", re.compile(r"\b(licen[sc]ed|available) under\b", re.IGNORECASE), 300),
    ("Last modified", re.compile(r"\blast (modified|updated|edited)\b", re.IGNORECASE), 120),
    ("Byline", re.compile(r"^(posted|published)($| (on|in|by)\b)", re.IGNORECASE), 120),
    ("Skip link", re.compile(r"^(skip|jump) (directly )?(to|navigation)", re.IGNORECASE), 80),
)
_SIGNS = (
    ("Close button", re.compile(r"[×✕✖xX]")),
    ("Date", re.compile(r"\d{4}-\d\d-\d\d(T.*)?|\d\d?[./]\d\d?[./]\d{4}")),
    ("Phone number", re.compile(r"(?=[+(]|\d+[.-]\d+[.-])\+?(?:[ ().-]*\d){9,15}")),
)
_LONGEST_KNOWN_BY_OPENING = max(longest for _, _, longest in _BY_OPENING)


def marked_kinds(subject: Subject) -> Iterator[str]:
    if any(subject.outline.tags[node] == "pre" for node in subject.wrappers):
        yield "Code sample"
    for found in _ANY_KIND.finditer(subject.marks):
        kind = _KINDS[(found.lastindex or 1) - 1]
        # The pieces of a cookie notice are marked as it is, and are called by their own words.
        if subject.length <= kind.longest and not re.search(rf"\b({kind.marks})\b", subject.outer_marks):
            yield kind.name


def worded_kinds(subject: Subject) -> Iterator[str]:
    if subject.length <= _LONGEST_KNOWN_BY_OPENING:
        line = next(subject.lines(), "")
        yield from (name for name, words, longest in _BY_OPENING if subject.length <= longest and words.search(line))


def kind_of_sign(text: str) -> str:
    """What a text without a word is, if that can be told."""
    return next((name for name, sign in _SIGNS if sign.fullmatch(text)), "")
