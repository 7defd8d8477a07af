"""Tells a list that fills an empty listing's page, such as gift cards under "No results", from the listing."""

import re

from pagetrail.page.asides import is_aside
from pagetrail.page.tree import Element
from pagetrail.templates.evidence.outline import TextOutline

_NOTICE = re.compile(
    r"(?i)(\W*|.*[,.!] |there (are|were) |(we )?found |.* returned )"
    r"((no|0) (\w+ )?(results?|match\w+|products|items|posts|articles|jobs|listings)\b(?!.*\b(cart|basket|bag)\b)"
    r"|no \w+ (were )?found|nothing (was )?(found|match)|.*(did not|didn.t|could not|couldn.t) (match|find) any"
    r"|keine (ergebnisse|treffer|produkte)|aucun (résultat|produit)|sin resultados|no se encontr|nessun risultato)"
)
_LONGEST_NOTICE = 160
_MOST_TEXTS_READ = 60
# How many texts may stand where the listing would, between the page's heading and the next.
_MOST_TEXTS_IN_GAP = 3
_SUBHEADINGS = ("h2", "h3", "h4", "h5", "h6")
_LISTING_WORDS = frozenset({"all", "latest", "result", "product", "item", "post", "article", "showing", "found"})


def follows_empty_notice(outline: TextOutline, row: Element) -> bool:
    """Whether the page says, between its heading and the row, that it has nothing to list."""
    end = outline.start(row)
    heading = _page_heading(outline, end)
    start = max(0 if heading is None else outline.start(heading), end - _MOST_TEXTS_READ)
    return any(
        len(text) <= _LONGEST_NOTICE
        and _NOTICE.match(text)
        and outline.shown(owner)
        and not is_aside(outline.page, owner)
        for text, owner in zip(outline.texts[start:end], outline.owners[start:end], strict=True)
    )


def is_under_other_heading(outline: TextOutline, row: Element) -> bool:
    """Whether next to nothing follows the page's heading, and then one about something else opens the row's list."""
    start = outline.start(row)
    if (heading := _page_heading(outline, start)) is None:
        return False
    own = next((each for each in outline.lineage(outline.owners[start - 1]) if each.tag in _SUBHEADINGS), None)
    if own is None or outline.start(own) - outline.span(heading)[1] > _MOST_TEXTS_IN_GAP:
        return False
    subject = _stems(f"{outline.whole(heading).text} {outline.page.title}")
    return _stems(outline.whole(own).text).isdisjoint(subject | _LISTING_WORDS)


def _page_heading(outline: TextOutline, before: int) -> Element | None:
    return max(
        (each for each in outline.page.root.iter("h1") if outline.start(each) < before), key=outline.start, default=None
    )


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())}
