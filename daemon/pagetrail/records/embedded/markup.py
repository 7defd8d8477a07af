"""Reads the syntaxes that live in attributes: microdata, RDFa and Open Graph."""

import re
from collections.abc import Iterator
from functools import cache

from pagetrail.page.links import absolute
from pagetrail.page.pictures import image_address
from pagetrail.page.text import collapse, visible_text
from pagetrail.page.tree import Element, PageTree
from pagetrail.records.embedded.items import KNOWN_PREFIXES, EmbeddedItem, expand
from pagetrail.records.iris import SCHEMA

_OPEN_GRAPH = re.compile(r"(og|article|book|profile|product|music|video):(.+)")
_LINKS = {"a": "href", "area": "href", "link": "href", "object": "data"}
_LINKS |= dict.fromkeys(("img", "audio", "video", "source", "embed", "iframe", "track"), "src")
_VALUES = {"time": "datetime", "data": "value", "meter": "value"}
_LONGEST_VALUE = 20_000


def read_microdata(page: PageTree, root: Element) -> Iterator[EmbeddedItem]:
    """The items that are no property of another."""
    items: dict[Element | None, EmbeddedItem] = {}
    # By an element's id, the items whose `itemref` names it.
    borrowers: dict[str, list[EmbeddedItem]] = {}
    for element in root.xpath("descendant-or-self::*/@itemscope/.."):
        types = [expand(kind, "", {}) for kind in element.get("itemtype", "").split()]
        items[element] = EmbeddedItem(types, absolute(page, element, element.get("itemid", "")), element)
        for lent in element.get("itemref", "").split():
            borrowers.setdefault(lent, []).append(items[element])
    for element in root.xpath("descendant-or-self::*/@itemprop/.."):
        owners = list(borrowers.get(element.get("id", ""), ()))
        for ancestor in element.iterancestors():
            if ancestor in items:
                owners.append(items[ancestor])
                break
            owners += borrowers.get(ancestor.get("id", ""), ())
        for owner in owners:
            vocabulary = re.sub(r"[^/#]*$", "", owner.types[0]) if owner.types else SCHEMA
            for name in element.get("itemprop").split():
                owner.add(expand(name, vocabulary, {}), items.get(element) or _value(page, element))
    return (item for element, item in items.items() if element is not None and element.get("itemprop") is None)


def read_rdfa(page: PageTree, root: Element) -> list[EmbeddedItem]:
    """The items of RDFa Lite, with `about`, `content` and `rel`."""
    top: list[EmbeddedItem] = []
    # What the elements inside each element describe.
    subjects: dict[Element, EmbeddedItem] = {}
    whole_page = EmbeddedItem([f"{SCHEMA}WebPage"])

    @cache
    def terms(element: Element | None) -> tuple[str, dict[str, str]]:
        if element is None:
            return "", KNOWN_PREFIXES
        declaring = (up for up in element.iterancestors() if up.get("vocab") is not None or up.get("prefix"))
        vocabulary, prefixes = terms(next(declaring, None))
        declared = dict(re.findall(r"([\w.-]+):\s+(\S+)", element.get("prefix", "")))
        return element.get("vocab", vocabulary), prefixes | declared if declared else prefixes

    def iris(element: Element, attribute: str) -> list[str]:
        # `rel="nofollow"` is HTML's, and Open Graph is read apart.
        names = [name for name in element.get(attribute, "").split() if attribute != "rel" or ":" in name]
        return [iri for name in names if not _OPEN_GRAPH.match(name) and (iri := expand(name, *terms(element)))]

    for element in root.xpath(
        "descendant-or-self::*[@typeof or @property or @about or @resource or contains(@rel,':')]"
    ):
        owner = next((subjects[up] for up in element.iterancestors() if up in subjects), whole_page)
        properties, relations = iris(element, "property"), iris(element, "rel")
        target = absolute(page, element, element.get("resource") or element.get("href") or element.get("src") or "")
        is_typed, about = element.get("typeof") is not None, element.get("about")
        if about is not None or (not properties and not relations and (is_typed or element.get("resource"))):
            name = target if about is None else absolute(page, element, about)
            owner = subjects[element] = EmbeddedItem(iris(element, "typeof"), name, element)
            top.append(owner)
        elif is_typed and element.get("content") is None:
            subjects[element] = EmbeddedItem(iris(element, "typeof"), target, element)
            for iri in (*properties, *relations):
                owner.add(iri, subjects[element])
            continue
        elif relations and not target:
            subjects[element] = EmbeddedItem([], "", element)
        for iri in relations:
            owner.add(iri, target or subjects[element])
        for iri in properties:
            is_link = element.get("resource") and not relations and element.get("content") is None
            owner.add(iri, target if is_link else _value(page, element, links=not relations))
    return [whole_page, *top] if whole_page.properties else top


def read_open_graph(page: PageTree, root: Element) -> list[EmbeddedItem]:
    """One item with all the page's Open Graph tags, if it has any."""
    item = EmbeddedItem([f"{KNOWN_PREFIXES['og']}OpenGraph"])
    for meta in root.iter("meta"):
        if name := _OPEN_GRAPH.fullmatch(meta.get("property") or meta.get("name") or ""):
            namespace = KNOWN_PREFIXES["og"] if name[1] == "og" else f"http://ogp.me/ns/{name[1]}#"
            item.add(namespace + name[2], collapse(meta.get("content", "")))
    return [item] if item.properties else []


def _value(page: PageTree, element: Element, *, links: bool = True) -> str:
    tag = str(element.tag)
    if (content := element.get("content", element.get(_VALUES.get(tag, "content")))) is not None:
        return collapse(content)
    if links and tag == "img":
        return image_address(page, element)
    if links and tag in _LINKS and (address := element.get(_LINKS[tag])):
        return absolute(page, element, address)
    return visible_text(page, element)[:_LONGEST_VALUE]
