"""A quick look at what a selector found, which spares a healthy page the reading that repair needs."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from pagetrail.page.text import is_unread, single_spaced
from pagetrail.page.tree import Element
from pagetrail.selectors.paths.query import holder
from pagetrail.selectors.values import Value
from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.digests import text_digest
from pagetrail.templates.evidence.model import ANY_TAG, GAP, HEADING_TAGS, Evidence, read_step
from pagetrail.templates.evidence.names import SOME_CLASS, has_class, names_of
from pagetrail.templates.evidence.shapes import kind_of, shape_of


def looks_as_before(evidence: Evidence, values: list[Value]) -> bool:
    """Whether the values are plainly what the evidence describes. False only asks for a closer look."""
    first = values[0]
    element = holder(first.node)
    if element is None:
        return True
    return (
        (len(values) == 1 or _are_fellows(evidence, values, element))
        and _is_like_element(evidence, element)
        and _is_like_text(evidence, first.text)
        and _is_in_place(evidence, first, element)
    )


def follows_label(evidence: Evidence, value: Value) -> bool:
    """Whether the value plainly stands under the field's label."""
    node, label = value.node, text_digest(evidence.label)
    if (element := holder(node)) is None:
        return True
    if "inline" in evidence.marks:
        text = node if isinstance(node, str) else "".join(node.itertext())
        return text_digest(single_spaced(text).replace("：", ":").partition(":")[0]) == label
    return text_digest(next(_texts_before(value), "")) == label or text_digest(labels.column_of(element)) == label


def _is_like_element(evidence: Evidence, element: Element) -> bool:
    tag, own_names, had_class = _own_step(evidence)
    names = names_of(element)
    if tag not in (element.tag, ANY_TAG) or has_class(names) != had_class:
        return False
    if own_names and own_names.isdisjoint(names):
        return False
    return len(element) < 2 or "composite" in evidence.marks or bool(evidence.part)


def _is_like_text(evidence: Evidence, text: str) -> bool:
    shape = shape_of(text)
    has_shape = shape in evidence.like or (kind_of(shape) == "words" and "words" in map(kind_of, evidence.like))
    return has_shape and not text.endswith(":") and text_digest(text) not in evidence.before


def _is_in_place(evidence: Evidence, value: Value, element: Element) -> bool:
    """Whether the value follows its label or, if it has neither label nor name, its nearest landmark."""
    if evidence.label:
        return follows_label(evidence, value)
    tag, own_names, _ = _own_step(evidence)
    if own_names or tag in (*HEADING_TAGS, "th", "dt"):
        return True
    for gap, landmark in enumerate(evidence.after):
        if landmark != GAP:
            return text_digest(next(islice(_texts_before(value), gap, None), "")) == landmark
    return False


@lru_cache(maxsize=4096)
def _own_step(evidence: Evidence) -> tuple[str, frozenset[str], bool]:
    """The tag and the names that the field's element had, and whether it had a class."""
    tag, names = read_step(evidence.path[-1])
    return tag, names - {SOME_CLASS}, has_class(names)


def _are_fellows(evidence: Evidence, values: list[Value], first: Element) -> bool:
    """Whether the values are one list, or one value that is repeated."""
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
            elif part is not None and not is_unread(part):
                pending.append(part.text)
                for child in part:
                    pending += (child, child.tail)
        if (before := element.getprevious()) is not None:
            element, pending = before, [before, before.tail]
        elif (element := element.getparent()) is not None:
            pending = [element.text]
