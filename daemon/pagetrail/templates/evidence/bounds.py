"""How far from a page's subject a field has been seen. What lies further off is not the field's."""

from collections.abc import Iterable

from pagetrail.page.asides import Remoteness, named_remoteness, remoteness
from pagetrail.page.tree import Element, PageTree
from pagetrail.selectors.paths.query import holder
from pagetrail.selectors.values import Value
from pagetrail.templates.evidence.model import Evidence


def bound_mark(page: PageTree, elements: Iterable[Element]) -> str:
    return max(remoteness(page, element) for element in elements).name.lower()


def seen_bound(evidence: Evidence | None) -> Remoteness | None:
    """None for a row's field, and for evidence that does not say."""
    return max((each for each in Remoteness if evidence and each.name.lower() in evidence.marks), default=None)


def likely_bound(evidence: Evidence, selector: str) -> Remoteness:
    """The same, or else what the names in the field's path and selector suggest."""
    seen = seen_bound(evidence)
    return named_remoteness(" ".join((*evidence.path, selector))) if seen is None else seen


def within(page: PageTree, values: list[Value], bound: Remoteness) -> list[Value]:
    """The values that lie no further off. It is the same list if all do."""
    near = [each for each in values if (element := holder(each.node)) is None or remoteness(page, element) <= bound]
    return values if len(near) == len(values) else near


def without_foreign(page: PageTree, evidence: Evidence | None, values: list[Value]) -> list[Value]:
    """Less those in comments and other items, if the field is known never to have been there."""
    return values if seen_bound(evidence) in (None, Remoteness.FOREIGN) else within(page, values, Remoteness.MARGIN)
