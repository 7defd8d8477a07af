"""Drops what a learned selector found by counting, in a row that has a part more or fewer than its examples had."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from pagetrail.page.prices import amount_in
from pagetrail.page.tree import Element
from pagetrail.selectors.paths.query import holder
from pagetrail.templates.apply.drafts import Draft, DraftScope
from pagetrail.templates.evidence.model import Evidence
from pagetrail.templates.evidence.shapes import kind_of, shape_of
from pagetrail.templates.resolve.concepts import Attribute
from pagetrail.templates.resolve.plans import PlannedRule

_COUNTS = re.compile(r"\[(\d+|last\(\)[- \d]*)\]|:(nth|first|last)-")


class _RowValue(NamedTuple):
    """The one value of a field in a row."""

    draft: Draft
    attribute: Attribute
    element: Element
    text: str

    @property
    def place(self) -> tuple[DraftScope, Element, str]:
        return self.draft.scope, self.element, self.text

    def drop(self) -> None:
        del self.draft.fields[self.attribute]
        if not self.draft.fields:
            del self.draft.scope.drafts[self.draft.concept]


def drop_slipped(rows: Sequence[DraftScope]) -> None:
    """In a row of unusual length, a value must be of its field's kind, and be no other field's."""
    drafts = [draft for row in rows for draft in row.drafts.values()]
    rules = {found.planned for draft in drafts for found in draft.fields.values()}
    counting = {rule: evidence for rule in rules if rule and (evidence := _evidence_if_counting(rule))}
    if not counting:
        return
    columns = _columns(drafts)
    suspects = []
    for rule, evidence in counting.items():
        lengths = {cell: _length_around(cell.element) for cell in columns[rule]}
        usual = mode(lengths.values() or [0])
        kept = []
        for cell, length in lengths.items():
            if _is_stray_amount(evidence, cell.text) or (length != usual and _is_unlike(evidence, cell.text)):
                cell.drop()
            else:
                kept.append(cell)
        columns[rule] = kept
        suspects += [cell for cell in kept if lengths[cell] < usual]
    claims = Counter(cell.place for column in columns.values() for cell in column)
    for cell in suspects:
        if claims[cell.place] > 1:
            cell.drop()


def _evidence_if_counting(planned: PlannedRule) -> Evidence | None:
    evidence = planned.evidence
    return evidence if evidence and not evidence.label and _COUNTS.search(planned.rule.selector.text) else None


def _columns(drafts: list[Draft]) -> defaultdict[PlannedRule | None, list[_RowValue]]:
    columns: defaultdict[PlannedRule | None, list[_RowValue]] = defaultdict(list)
    for draft in drafts:
        for attribute, found in draft.fields.items():
            if len(found.values) == 1 and found.origin == "found":
                text, node = found.values[0]
                if (element := holder(node)) is not None:
                    columns[found.planned].append(_RowValue(draft, attribute, element, text))
    return columns


def _length_around(element: Element) -> int:
    """How many of its tag stand in line with the element."""
    return int(element.xpath("count(../*[name() = $tag])", tag=str(element.tag)))


def _is_stray_amount(evidence: Evidence, text: str) -> bool:
    return all(kind_of(shape) == "words" for shape in evidence.like) and amount_in(text) == text


def _is_unlike(evidence: Evidence, text: str) -> bool:
    """A badge, such as `New!`, is words too, but exclaims."""
    is_badge = text.endswith("!") and not any(shape.endswith("!") for shape in evidence.like)
    return is_badge or kind_of(shape_of(text)) not in map(kind_of, evidence.like)
