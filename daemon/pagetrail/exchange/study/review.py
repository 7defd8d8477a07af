"""All that a bundle holds in words, read back from its own lines, for the participant to check."""

from collections.abc import Iterable, Iterator

import msgspec

from pagetrail.page.text import collapse
from pagetrail.page.tree import PageTree, decode_snapshot
from pagetrail.protocol.archive import ActionsLine, Content, SnapshotLine

# These hold only coordinates, ids that were replaced, and terms of Pagetrail's own.
_DRAWING_ATTRIBUTES = frozenset({"d", "points", "transform", "viewBox"})
_OWN_FIELDS = frozenset({"kind", "id", "visit", "previous", "click", "snapshot", "shape"})


def texts_by_address(lines: Iterable[Content]) -> dict[str, list[str]]:
    """Each address in the bundle, with the texts that no earlier one has."""
    pages: dict[str, list[str]] = {}
    known = {""}
    for line in lines:
        for url, texts in _texts(line):
            fresh = [text for text in dict.fromkeys(map(collapse, texts)) if text not in known and text != url]
            known.update(fresh)
            pages.setdefault(url, []).extend(fresh)
    return pages


def _texts(line: Content) -> Iterator[tuple[str, Iterable[str]]]:
    if isinstance(line, SnapshotLine) and line.content:
        page = PageTree(decode_snapshot(bytes(line.content)))
        yield page.url, _page_texts(page)
    elif isinstance(line, SnapshotLine) and line.dropped:
        reading = line.dropped.reading
        names = [block.name for block in reading.segmentation.blocks]
        yield line.dropped.url, [line.dropped.title, *names, *_strings(reading.findings.extraction, ())]
    elif isinstance(line, ActionsLine):
        yield from ((action.url, _strings(action, _OWN_FIELDS)) for action in line.actions)


def _page_texts(page: PageTree) -> Iterator[str]:
    yield page.title
    for root in (page.root, *page.inner_roots):
        yield from root.itertext()
    yield from (page.snapshot.base_url, *(tree.url for tree in page.snapshot.inner))
    for element in page.elements:
        if "-" in str(element.tag):
            yield str(element.tag)
        for name, value in element.items():
            if name.startswith("data-"):
                yield name
            if name not in _DRAWING_ATTRIBUTES:
                yield value


def _strings(value: object, but: Iterable[str]) -> Iterator[str]:
    """Every one at any depth, so that a field that is added later is shown too."""
    match msgspec.to_builtins(value) if isinstance(value, msgspec.Struct) else value:
        case str(text):
            yield text
        case dict(members):
            yield from _strings([member for name, member in members.items() if name not in but], but)
        case [*members]:
            for member in members:
                yield from _strings(member, but)
