"""Tells a value that no longer holds, such as the price before a sale."""

import re
from functools import lru_cache

from pagetrail.page.marks import is_struck
from pagetrail.page.tree import Element, PageTree
from pagetrail.templates.evidence.model import Evidence
from pagetrail.templates.evidence.names import words_of

_FORMER_CLASSES = frozenset({"old", "was", "former", "previous", "compare", "strike", "strikethrough", "struck"})
# As a class, one of these can be an ordinary price's too. As a label or a field's name, it sets a price apart.
FORMER_WORDS = _FORMER_CLASSES | {"original", "before", "list", "rrp", "msrp", "uvp", "regular", "retail", "normal"}
_STRUCK_STEP = re.compile(r"(?<![\w-])(del|s|line-through)(?![\w-])")


def is_former(page: PageTree, element: Element) -> bool:
    """Whether the element is struck out, or its class calls it a former value."""
    return _is_called_former(element.get("class", "")) or is_struck(page, element)


def was_former(evidence: Evidence) -> bool:
    """Whether the field's own values were such."""
    return "struck" in evidence.marks or asks_for_former(" ".join(evidence.path[-2:]))


def asks_for_former(selector: str) -> bool:
    return _is_called_former(selector) or bool(_STRUCK_STEP.search(selector))


@lru_cache(maxsize=4096)
def _is_called_former(names: str) -> bool:
    return not _FORMER_CLASSES.isdisjoint(words_of(names))
