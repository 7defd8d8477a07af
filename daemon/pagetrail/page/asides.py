"""Tells the parts of a page that are about something else than its subject, which its `<h1>` names."""

import re
from enum import IntEnum
from functools import lru_cache
from itertools import chain, islice

from pagetrail.page.text import collapse
from pagetrail.page.tree import Element, PageTree


class Remoteness(IntEnum):
    """A `MARGIN`, such as a sidebar or a menu, may still speak of the subject. Comments and other items do not."""

    CENTRAL = 0
    MARGIN = 1
    FOREIGN = 2


_MARGIN_TAGS = frozenset({"nav", "aside", "footer", "dialog", "select"})
_MARGIN_NAME = re.compile(r"\b(sidebar|breadcrumbs?|menu|popular|recent|trending)\b")
_FOREIGN_NAME = re.compile(
    r"\b(related|recommend(ed|ations?)|recos|similar|(up|cross) ?sells?|recently|also (like|bought|viewed)|mini ?cart"
    r"|comments?|commentlist|replies|reviews|review (list|item|card)|testimonials?)\b"
)
# Such a class tells what an element has, or how a post is filed, rather than what it is.
_INCIDENTAL = re.compile(r"(?<!\S)(has|no|with|is|tag|category|product_tag|product_cat)[-_]\S*")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_FOREIGN_HEADING = re.compile(
    r"(related|similar|recommended|popular|trending|more|other)( \w+)? "
    r"(products?|items?|articles?|posts?|stories|news|content|reading|jobs|listings|books|recipes|videos)\b.*"
    r"|related|recommended( for you)?|recommendations|recently viewed.*|most (read|popular)|read next"
    r"|(try|consider|shop|see)( \w+){0,3} instead|(suggested |available )?alternatives|(replaced|superseded) by"
    r"|more (from|like) .*|complete the look|(pairs|goes) well with"
    r"|(.* )?you (may|might) (also|like|be interested).*|.* also (bought|liked?|viewed|purchased).*|.*bought together"
    r"|(\d+ )?((customer|reader|user) )?(comments?|reviews|responses|replies)( \d+)?"
    r"|ähnliche \w+|kunden kauften auch|(\d+ )?(kommentare|commentaires|comentarios)"
    r"|produits similaires|vous aimerez aussi|\w+ relacionados"
)
_HEADINGS = ("h2", "h3", "h4", "h5", "h6")
# These hold a whole page or article, and their classes tell what it has rather than what it is.
_WHOLE_TAGS = frozenset({"main", "body", "html"})
# A link to a picture, a writer or a place on the page makes no card.
_NO_ITEM = re.compile(
    r"(?i)^(#|javascript:|mailto:|$)|\.(jpe?g|png|webp|gif)\b|author|profile|staff|people|contributor|/by/"
)
_AMOUNT = re.compile(r"[$£€¥₹] ?\d|\d ?[$£€¥₹]")
_MOST_CARD_PARTS, _MOST_PARTS_AFTER_STORY = 80, 5
_SHORTEST_STORY = 400
_LONGEST_CARD, _LONGEST_HEADING = 500, 70


def remoteness(page: PageTree, element: Element) -> Remoteness:
    """That of the most remote part which holds the element, but not the page's heading."""
    known = page.remoteness
    if not known:
        known[page.root] = Remoteness.CENTRAL
        for heading in page.root.iter("h1"):
            known.update(dict.fromkeys(heading.iterancestors(), Remoteness.CENTRAL))
    way: list[Element] = []
    holder: Element | None = element
    while holder is not None and holder not in known and holder.tag not in _WHOLE_TAGS:
        way.append(holder)
        parent = holder.getparent()
        holder = page.host_of(holder) if parent is None else parent
    found = Remoteness(0 if holder is None else known.get(holder, 0))
    for part in reversed(way):
        known[part] = found = found if found is Remoteness.FOREIGN else max(found, _own_remoteness(part))
    return found


def is_aside(page: PageTree, element: Element) -> bool:
    """Whether the element is in a margin, or in a part about something else."""
    return remoteness(page, element) > Remoteness.CENTRAL


def is_foreign(page: PageTree, element: Element) -> bool:
    """Whether the element is in a part about something else: comments, reviews, or other items."""
    return remoteness(page, element) is Remoteness.FOREIGN


@lru_cache(maxsize=8192)
def named_remoteness(names: str) -> Remoteness:
    """What an element's names say of it, or a selector of the part that it asks for."""
    words = " ".join(_WORD.findall(_INCIDENTAL.sub("", names))).lower()
    if _FOREIGN_NAME.search(words):
        return Remoteness.FOREIGN
    is_margin = _MARGIN_NAME.search(words) or not _MARGIN_TAGS.isdisjoint(words.split())
    return Remoteness.MARGIN if is_margin else Remoteness.CENTRAL


def _own_remoteness(part: Element) -> Remoteness:
    names = " ".join(part.get(name, "") for name in ("class", "id", "itemprop", "data-testid"))
    if part.get("itemprop") == "review" or _is_under_foreign_heading(part) or _is_card(part) or _follows_story(part):
        return Remoteness.FOREIGN
    # An article's own `entry-footer` is no margin.
    return named_remoteness(f"{part.tag!s} {re.sub('(?i)footer|nav|select|dialog', '', names)}")


def _is_under_foreign_heading(part: Element) -> bool:
    """The heading opens the part or stands just before it. A story's paragraphs go on after such a heading."""
    if not len(part) or part.tag == "p":
        return False
    openings = [part.getprevious(), first := part[0], *first[:1]]
    titles = (each for each in openings if each is not None and each.tag in (*_HEADINGS, "strong"))
    texts = (text for title in titles if len(text := _text(title)) <= _LONGEST_HEADING)
    return any(_FOREIGN_HEADING.fullmatch(" ".join(re.findall(r"\w+", text.casefold()))) for text in texts)


def _follows_story(part: Element) -> bool:
    """Whether the part has a heading of its own, and stands after the `<article>` that tells the page's story."""
    if not len(part) or part[0].tag not in _HEADINGS:
        return False
    before = islice(part.itersiblings(preceding=True), _MOST_PARTS_AFTER_STORY)
    stories = (each for each in before if each.tag == "article" and each.find(".//h1") is not None)
    return any(sum(len(_text(paragraph)) for paragraph in story.iter("p")) >= _SHORTEST_STORY for story in stories)


def _is_card(part: Element) -> bool:
    """Whether the part presents another page: beside others like it, or alone with a linked title and picture."""
    if not (links := _item_links(part)):
        return False
    pictured = {link.get("href") for link in links if link.find(".//img") is not None}
    if any(link.get("href") in pictured and _is_title(link) for link in links):
        return True
    beside = chain(islice(part.itersiblings(), 1), islice(part.itersiblings(preceding=True), 1))
    fellows = (_item_links(other) for other in beside if _look(other) == _look(part))
    return any(others and others[0].get("href") != links[0].get("href") for others in fellows)


def _item_links(part: Element) -> list[Element]:
    """The links of a small part that show a title or a picture, or name what has a price."""
    inner = list(islice(part.iter(), _MOST_CARD_PARTS + 1))
    links = [each for each in inner if each.tag == "a" and not _NO_ITEM.search(each.get("href", ""))]
    if not links or len(inner) > _MOST_CARD_PARTS or not 0 < len(text := _text(part)) <= _LONGEST_CARD:
        return []
    is_priced = part.tag in ("li", "article", "a") and _AMOUNT.search(text)
    return [link for link in links if is_priced or _is_title(link) or link.find(".//img") is not None]


def _is_title(link: Element) -> bool:
    return any(each.tag in _HEADINGS for each in chain(islice(link.iterancestors(), 1), link.iter()))


def _look(part: Element) -> tuple[object, list[str]]:
    return part.tag, part.get("class", "").split()[:1]


def _text(element: Element) -> str:
    return collapse(" ".join(element.itertext()))
