"""An element's text as a reader sees it."""

from pagetrail.page.tree import Element, PageTree

UNREAD_TAGS = frozenset({"script", "style", "noscript", "template"})
_FLOWING = ("inline", "contents", "ruby")


def collapse(text: str) -> str:
    return " ".join(text.split())


def visible_text(page: PageTree, element: Element) -> str:
    """Hidden parts are left out, and boxes are set apart by a space.

    An element that is itself hidden, such as a closed tab's panel, gives all its text: it was asked for.
    """
    if not len(element) and not page.inner_roots:
        return collapse(element.text or "")
    numbers, hosted = page.numbers, page.hosted
    styles, style_of = page.snapshot.styles, page.snapshot.style
    with_hidden = element in numbers and not styles[style_of[numbers[element]]].shown
    pieces: list[str] = []
    pending: list[Element | str] = [element]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            pieces.append(node)
            continue
        # A shadow root's wrapper has no number, and is as visible as its host.
        style = styles[style_of[numbers[node]]] if node in numbers else None
        shown = with_hidden or style is None or style.shown
        if node is not element and node.tag in UNREAD_TAGS:
            continue
        if node.tag == "br" or (shown and style is not None and not style.display.startswith(_FLOWING)):
            pieces.append(" ")
            pending.append(" ")
        content = _drawn_content(page, node) if hosted else _content(node)
        pending.extend(reversed(content if shown else [part for part in content if not isinstance(part, str)]))
    return collapse("".join(pieces))


def _content(element: Element) -> list[Element | str]:
    parts: list[Element | str] = [element.text or ""]
    for child in element:
        parts += (child, child.tail or "")
    return parts


def _drawn_content(page: PageTree, element: Element) -> list[Element | str]:
    if element in page.hosted:
        return [page.hosted[element]]
    host = page.host_of(element) if element.tag == "slot" else None
    if host is None:
        return _content(element)
    slot, takes_text = page.numbers[element], not element.get("name")
    assigned = [
        part
        for part in _content(host)
        if (takes_text if isinstance(part, str) else page.parents[page.numbers[part]] == slot > page.numbers[part])
    ]
    filled = any(part.strip() if isinstance(part, str) else True for part in assigned)
    return assigned if filled else _content(element)
