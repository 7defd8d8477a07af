"""Gives the current price where a sale has put the former one in a selector's place. That is no drift."""

from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from pagetrail.page.marks import is_struck
from pagetrail.page.tree import Element, PageTree
from pagetrail.selectors.paths.query import holder
from pagetrail.selectors.values import Value
from pagetrail.templates.evidence.former import FORMER_WORDS, asks_for_former, is_former, was_former
from pagetrail.templates.evidence.model import Evidence
from pagetrail.templates.evidence.names import words_of
from pagetrail.templates.evidence.shapes import kind_of
from pagetrail.templates.resolve.plans import PlannedRule
lazy from pagetrail.templates.evidence.outline import TextOutline
lazy from pagetrail.templates.evidence.roles.prices import price_beside
lazy from pagetrail.templates.evidence.roles.reading import read_role, role_by_name, role_of
lazy from pagetrail.templates.repair.search import candidate_from

_PRICE_WORDS = frozenset({"price", "cost", "preis", "prix", "precio", "prezzo", "prijs"})
# How far around a former price its successor is sought: for the price itself, and for another sum such as postage.
_LEVELS_FOR_THE_PRICE, _LEVELS_FOR_A_SUM = 4, 1
_MOST_PARTS = 80


def is_current_price(planned: PlannedRule, evidence: Evidence | None) -> bool:
    """Whether the rule's field is a sum of money, and nothing says that its author wants the former one."""
    return _may_be_current(planned.attribute_name, planned.rule.selector.text, evidence)


@lru_cache(maxsize=4096)
def _may_be_current(field: str, selector: str, evidence: Evidence | None) -> bool:
    words = set(words_of(field))
    if FORMER_WORDS & words or asks_for_former(selector) or (evidence and was_former(evidence)):
        return False
    return bool(_PRICE_WORDS & words or (evidence and "money" in map(kind_of, evidence.like)))


class SaleCheck(NamedTuple):
    """For one rule of a current price. It asks for the page's `outline` only once it meets a former price."""

    page: PageTree
    outline: Callable[[], TextOutline]
    planned: PlannedRule
    evidence: Evidence | None

    def current(self, scope: Element, values: list[Value]) -> list[Value]:
        """What the selector found in a scope, which is the same list unless a sale changes it."""
        if not values:
            return self._in_empty_row(scope) or values
        elements = [holder(value.node) for value in values]
        former = [each for each in elements if each is not None and is_former(self.page, each)]
        if not former:
            return values
        rest = [value for value, element in zip(values, elements, strict=True) if element not in former]
        return rest or self.successor(scope, former[0]) or ([] if is_struck(self.page, former[0]) else values)

    def successor(self, scope: Element, former: Element) -> list[Value]:
        outline = self.outline()
        if self._is_the_price():
            price = price_beside(outline, former, scope, _LEVELS_FOR_THE_PRICE) or read_role(outline, scope, "price")
        else:
            price = price_beside(outline, former, scope, _LEVELS_FOR_A_SUM)
        return candidate_from(price, self.planned.rule).values if price else []

    def _in_empty_row(self, row: Element) -> list[Value]:
        """A row on sale often has other markup for both its prices."""
        parts = islice(row.iterdescendants(), _MOST_PARTS if self._is_the_price() else 0)
        former = next((part for part in parts if is_former(self.page, part)), None)
        return [] if former is None else self.successor(row, former)

    def _is_the_price(self) -> bool:
        field = self.planned.attribute_name
        return (role_of(self.evidence, field) if self.evidence else role_by_name(field)) == "price"
