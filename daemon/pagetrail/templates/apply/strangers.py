"""Knows a page that a learned template's addresses cover, but that is of another kind, such as About."""

import re

from pagetrail.addresses import normal_address, split_address
from pagetrail.page.links import absolute
from pagetrail.page.text import collapse
from pagetrail.page.tree import PageTree
from pagetrail.templates.apply.gather import Gathering
from pagetrail.templates.evidence.model import Evidence, read_step
from pagetrail.templates.evidence.names import SOME_CLASS, names_of
from pagetrail.templates.evidence.shapes import kind_of
from pagetrail.templates.resolve.plans import Plan, Slot
lazy from pagetrail.templates.evidence.roles.reading import role_of

# Any page has these.
_COMMON_TAGS = ("h1", "title", "meta")
_ONE_OF_MANY = re.compile(r"/(products?|items?|p|dp|articles?|posts?)/[^/?#]|[/=]\d{3,}(\.\w+|/)?($|[?&#])")
_OPEN = re.compile(r"[]*+]")
_ERROR = re.compile(
    r"((oops|sorry|error|http|[45]\d\d)\W+){0,3}((page|product|file) not found|not found|page (does not|doesn.t) exist"
    r"|(that )?page (cannot|can.t|could not) be found|access denied|403 forbidden|too many requests|bad gateway"
    r"|service (temporarily )?unavailable|(internal )?server error|gateway time-?out|checking your browser.*"
    r"|just a moment(\.{3}|…)|error [45]\d\d|404|seite nicht gefunden|page (introuvable|non trouvée)"
    r"|página no encontrada)\W*(404\W*)?",
    re.IGNORECASE,
)
_PRODUCT = re.compile(r"(schema\.org/|@type\W+)Product\b")
_ARTICLE = re.compile(r"(schema\.org/|@type\W+)(NewsArticle|BlogPosting)\b")


def is_stranger(gathering: Gathering, plan: Plan) -> bool:
    """Whether the page has none of what sets the template's pages apart. A written one only fails on errors."""
    page = gathering.page
    if not plan.fields or any(each.children for each in plan.rules):
        return False
    if _is_an_error(page):
        return True
    known = {each.slot: each.evidence for each in plan.fields if each.slot and each.evidence}
    found = gathering.found.intersection(each.slot for each in plan.fields)
    if not known or found - known.keys():
        return False
    own = [slot for slot, each in known.items() if read_step(each.path[-1]).tag not in _COMMON_TAGS]
    marked = [slot for slot in own if _is_marked(slot, known[slot])]
    if not found.isdisjoint(marked):
        return False
    telling = marked or own
    is_lacking = found.isdisjoint(telling) and any("optional" not in known[slot].marks for slot in telling)
    if is_lacking or not found:
        has_price = any(kind_of(shape) == "money" for each in known.values() for shape in each.like)
        is_one_of_many = _ONE_OF_MANY.search(split_address(page.url)[1])
        if is_one_of_many and (not has_price or any(_heads_page(page, each) for each in known.values())):
            return False
        return not _says_what_it_is(page, may_be_article=not has_price)
    is_for_many = any(_OPEN.search(pattern) for pattern in gathering.site.patterns.get(plan, ()))
    return is_for_many and _is_front_page(page)


def _is_an_error(page: PageTree) -> bool:
    """It stands at a record's address, and its heading would replace that record's name."""
    heading = next(page.root.iter("h1"), None)
    return heading is not None and _ERROR.fullmatch(collapse("".join(heading.itertext()))) is not None


def _heads_page(page: PageTree, evidence: Evidence) -> bool:
    """Whether the page's heading, or what holds it, is named as the field's was. A sign-in page's is not."""
    steps = list(map(read_step, evidence.path[-2:]))
    names = {name for step in steps if steps[-1].tag == "h1" for name in step.names} - {SOME_CLASS}
    return any(not names.isdisjoint(names_of(each)) for each in page.root.xpath("//h1 | //h1/.."))


def _is_marked(slot: Slot, evidence: Evidence) -> bool:
    if evidence.label or any(kind_of(shape) in ("money", "number", "mixed") for shape in evidence.like):
        return True
    return role_of(evidence, slot.attribute.name) in ("author", "brand")


def _is_front_page(page: PageTree) -> bool:
    """A wiki's has an address, a heading and paragraphs like any article's, but the logo leads to it."""
    logos = (link for link in page.root.iter("a") if link.get("rel") == "home" or "logo" in link.get("class", ""))
    addresses = (absolute(page, link, link.get("href", "").partition("#")[0]) for link in logos)
    return any(address and normal_address(address) == normal_address(page.url) for address in addresses)


def _says_what_it_is(page: PageTree, *, may_be_article: bool) -> bool:
    """A sold-out product has no price, and is a product still."""
    said = {meta.get("property"): meta.get("content", "") for meta in page.root.iter("meta")}
    is_product = "product" in said.get("og:type", "").lower() or _PRODUCT.search(page.xml)
    is_article = may_be_article and ("article:published_time" in said or _ARTICLE.search(page.xml))
    return bool(is_product or is_article)
