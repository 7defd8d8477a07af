"""Keeps a former price from being taken for the current one."""

import re
from functools import lru_cache

from pagetrail.page.marks import is_struck
from pagetrail.page.tree import Element, PageTree
from pagetrail.templates.evidence.model import Evidence
from pagetrail.templates.evidence.names import words_of
from pagetrail.templates.evidence.shapes import kind_of
from pagetrail.templates.resolve.plans import PlannedRule

_FORMER_CLASS = re.compile(r"(?<![a-z])(old|was|former|previous|compare|strike\w*|struck|line-through)(?![a-z])")
_STRUCK_STEP = re.compile(r"(?<![\w-])(del|s)(?![\w-])")
_FORMER_FIELDS = frozenset(
    "old was former previous original before compare list rrp msrp uvp regular retail full normal struck".split()
)
_PRICE_FIELDS = frozenset("price cost preis prix precio prezzo prijs".split())


def is_former(page: PageTree, element: Element) -> bool:
    """Whether the element is struck out, or its class calls it a former value."""
    return _is_called_former(element.get("class", "")) or is_struck(page, element)


def was_former(evidence: Evidence) -> bool:
    """Whether the field's own values were such."""
    return "struck" in evidence.marks or _asks_for_former(" ".join(evidence.path[-2:]))


def is_current_price(planned: PlannedRule, evidence: Evidence | None) -> bool:
    """Whether the rule's field is a price, and nothing says that its author wants the former one."""
    return _may_be_current(planned.attribute_name, planned.rule.selector.text, evidence)


@lru_cache(maxsize=4096)
def _may_be_current(field: str, selector: str, evidence: Evidence | None) -> bool:
    words = words_of(field)
    if _FORMER_FIELDS.intersection(words) or _asks_for_former(selector) or (evidence and was_former(evidence)):
        return False
    return bool(_PRICE_FIELDS.intersection(words) or (evidence and "money" in map(kind_of, evidence.like)))


@lru_cache(maxsize=4096)
def _is_called_former(names: str) -> bool:
    return bool(_FORMER_CLASS.search("-".join(words_of(names))))


def _asks_for_former(path: str) -> bool:
    return _is_called_former(path) or bool(_STRUCK_STEP.search(path))
