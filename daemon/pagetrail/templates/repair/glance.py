"""A quick look at what a selector found, which spares a healthy page the reading that repair needs."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from pagetrail.page.text import UNREAD_TAGS
from pagetrail.page.tree import Element
from pagetrail.selectors.paths.query import holder
from pagetrail.selectors.values import Value
from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.digests import text_digest
from pagetrail.templates.evidence.model import GAP, Evidence, has_class, read_step
from pagetrail.templates.evidence.names import SOME_CLASS, names_of
from pagetrail.templates.evidence.shapes import kind_of, shape_of
from pagetrail.templates.repair.clues import is_struck


def looks_as_before(evidence: Evidence, values: list[Value]) -> bool:
    """False is no verdict: it only asks for a closer look."""
    element = holder(values[0].node)
    if element is None:
        return True
    tag, own, classed = _expected(evidence)
    names, shape = names_of(element), shape_of(values[0].text)
    if values[1:] and not _are_fellows(evidence, values, element):
        return False
    if tag not in (element.tag, "*") or has_class(names) != classed or (own and own.isdisjoint(names)):
        return False
    if shape not in evidence.like and not (kind_of(shape) == "words" and "words" in map(kind_of, evidence.like)):
        return False
    if len(element) > 1 and "composite" not in evidence.marks and not evidence.part:
        return False
    if values[0].text.endswith(":") or text_digest(values[0].text) in evidence.before:
        return False
    if classed and is_struck(element):
        return False
    if evidence.label:
        nearest = next(_texts_before(values[0]), "")
        return text_digest(evidence.label) in (text_digest(nearest), text_digest(labels.column_of(element)))
    if own or tag in ("h1", "title"):
        return True
    fixed = next(((gap, text) for gap, text in enumerate(evidence.after) if text != GAP), None)
    return fixed is not None and text_digest(next(islice(_texts_before(values[0]), fixed[0], None), "")) == fixed[1]


@lru_cache(maxsize=4096)
def _expected(evidence: Evidence) -> tuple[str, frozenset[str], bool]:
    tag, names = read_step(evidence.path[-1])
    return tag, names - {SOME_CLASS}, has_class(names)


def _are_fellows(evidence: Evidence, values: list[Value], first: Element) -> bool:
    if "several" not in evidence.marks:
        return all(value.text == values[0].text for value in values)
    classes = first.get("class")
    return all((element := holder(value.node)) is not None and element.get("class") == classes for value in values)


def _texts_before(value: Value) -> Iterator[str]:
    """The page's texts, backwards from the value."""
    node = value.node
    element: Element | None = node.getparent() if isinstance(node, str) else node  # type: ignore[attr-defined]
    pending: list[Element | str | None] = [element] if getattr(node, "is_tail", False) else []
    while element is not None:
        while pending:
            if isinstance(part := pending.pop(), str):
                if not part.isspace():
                    yield " ".join(part.split())
            elif part is not None and part.tag not in UNREAD_TAGS:
                pending.append(part.text)
                for child in part:
                    pending += (child, child.tail)
        if (before := element.getprevious()) is not None:
            element, pending = before, [before, before.tail]
        elif (element := element.getparent()) is not None:
            pending = [element.text]
