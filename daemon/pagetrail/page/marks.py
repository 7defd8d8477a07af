"""Says what is struck out, as an old price is, and what is raised, as its cents are.

Older snapshots have no such styles, and a saved page may lack its style sheets, so the markup counts too.
"""

from pagetrail.page.tree import Element, PageTree

_STRUCK_TAGS = frozenset({"del", "s", "strike"})
_STRUCK_CLASSES = frozenset(
    {"line-through", "text-decoration-line-through", "strike", "strikethrough", "strike-through"}
)


def is_struck(page: PageTree, element: Element) -> bool:
    """Whether a line runs through all of the element's text: its own, one from around it, or those of its parts."""
    outer, passed = element.getparent(), []
    # The rows of a listing share most of their ancestors.
    while outer is not None and outer not in page.unstruck:
        if draws_line_through(page, outer):
            return True
        passed.append(outer)
        outer = page.host_of(outer) if outer.getparent() is None else outer.getparent()
    page.unstruck.update(passed)
    pending, has_line = [element], False
    while pending:
        if draws_line_through(page, part := pending.pop()):
            has_line = True
        elif (part.text or "").strip() or any((child.tail or "").strip() for child in part):
            return False
        else:
            pending += part
    return has_line


def draws_line_through(page: PageTree, element: Element) -> bool:
    """Whether the element itself strikes out what it holds."""
    if element.tag in _STRUCK_TAGS or "line-through" in element.get("style", ""):
        return True
    if not _STRUCK_CLASSES.isdisjoint(element.get("class", "").split()):
        return True
    return page.may_strike_out and element in page.numbers and page.style(page.numbers[element]).struck


def is_raised(page: PageTree, element: Element) -> bool:
    """Whether the element is set above the line or, if it holds just two digits, in smaller type."""
    return element.tag == "sup" or (element in page.numbers and page.style(page.numbers[element]).raised)
