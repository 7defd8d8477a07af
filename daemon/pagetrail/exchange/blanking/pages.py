"""Blanks a page, or what is kept of one. Every element stays, and so does what the markup means."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lxml import etree
from msgspec.structs import replace

from pagetrail.activity.reading import Findings, Reading
from pagetrail.exchange.blanking.blanker import Blanker
from pagetrail.exchange.blanking.words import SEAM, SPLICE
from pagetrail.page.frames import empty_frames
from pagetrail.page.text import FLOWING_DISPLAYS
from pagetrail.page.tree import Element, PageTree
from pagetrail.protocol.messages import Snapshot
from pagetrail.records.model import Extraction, Field, Outcome, Record
from pagetrail.sites import site_of

# These hold terms of HTML or of a vocabulary, or the outline of a drawing.
_TERM_ATTRIBUTE = re.compile(
    r"item(prop|type|scope)|property|typeof|vocab|prefix|datatype|rel|type|role|lang|dir|charset|autocomplete"
    r"|d|points|transform|viewBox"
)
_NAME_ATTRIBUTE = re.compile(
    r"class|id|style|name|for|form|list|slot|part|headers|itemref|method|target|(.*-)?srcset|data-test-?id"
    r"|aria-(labelledby|describedby|controls|owns)"
)
_ADDRESS_ATTRIBUTE = re.compile(r"(.*[-_])?(href|src|url|uri)|action|formaction|poster|cite|itemid|about|resource")
# These mark letters within a word, as in <b>Ann</b>ual. At any other inline element a word may end.
_FORMATTING_TAGS = frozenset({"b", "i", "u", "em", "strong", "mark", "wbr"})
# A text runs on through these, as it does past what is not drawn.
_UNBREAKING_DISPLAYS = (*FLOWING_DISPLAYS, "none")
_TAG = re.compile(r"<[^>]*=[^>]*>")
_QUOTED = re.compile(r'"([^"]*)"')


class _Piece(NamedTuple):
    """An element's `text` or its `tail`, as `part` says."""

    element: Element
    part: str
    text: str
    mark: str


def blank_page(page: PageTree, blanker: Blanker, is_bundled: Callable[[str], bool]) -> tuple[Snapshot, set[int]]:
    """The page's snapshot once it is blanked, and the elements of other addresses' frames, which are emptied.

    The tree is changed in place.
    """
    framed = (tree.url for tree in page.snapshot.inner if tree.url.startswith(("http://", "https://")))
    unbundled = {site_of(url) for url in framed if not is_bundled(url)}

    def is_foreign(site: str) -> bool:
        return site in unbundled or not (site == site_of(page.url) or is_bundled(f"https://{site}/"))

    snapshot, foreign = empty_frames(page, is_foreign)
    for root in (page.root, *page.inner_roots):
        _blank_attributes(root, blanker)
        _blank_texts(page, root, blanker)
    trees = zip(snapshot.inner, page.inner_roots, strict=True)
    inner = [replace(tree, xml=_xml(root), url=blanker.url(tree.url)) for tree, root in trees]
    styles = [replace(style, picture=style.picture and blanker.address(style.picture)) for style in snapshot.styles]
    snapshot = replace(snapshot, styles=styles)
    addresses = {"url": blanker.url(snapshot.url), "base_url": blanker.url(snapshot.base_url)}
    return replace(snapshot, xml=_xml(page.root), inner=inner, title=blanker.label(page.title), **addresses), foreign


def blank_reading(reading: Reading, blanker: Blanker) -> Reading:
    """Blanks what is kept of a size-capped page, and drops all but its blocks, records and templates' names."""
    found = reading.findings.extraction
    extraction = Extraction(
        records=[_blank_record(record, blanker) for record in found.records],
        outcomes=[Outcome(blanker.name(outcome.template), "", True) for outcome in found.outcomes if outcome.matched],
    )
    blocks = [replace(block, name=blanker.composed(block.name)) for block in reading.segmentation.blocks]
    return Reading(replace(reading.segmentation, blocks=blocks), Findings(extraction, reading.findings.regions))


def _blank_record(record: Record, blanker: Blanker) -> Record:
    def iri(text: str) -> str:
        # The last part is an id or an escaped address.
        start, _, key = text.rpartition(":")
        return f"{start}:{blanker.escaped(key)}"

    def term(text: str) -> str:
        # A template may have named a field after a page's words.
        start, _, name = text.rpartition("/")
        return f"{start}/{blanker.name(name)}" if record.source == "template" and start else text

    def field(old: Field) -> Field:
        values = list(map(blanker.value, old.values))
        typed = [
            each if value == before and each and blanker.value(each.value) == each.value else None
            for each, value, before in zip(old.typed, values, old.values, strict=False)
        ]
        return replace(old, values=values, typed=typed, iri=term(old.iri))

    return replace(
        record,
        iri=iri(record.iri),
        id=record.id and blanker.value(record.id),
        fields={
            blanker.name(name) if record.source == "template" else name: field(old)
            for name, old in record.fields.items()
        },
        links=[replace(link, record=iri(link.record)) for link in record.links],
    )


def _blank_attributes(root: Element, blanker: Blanker) -> None:
    for element in root.iter():
        for name, value in element.items():
            if _TERM_ATTRIBUTE.fullmatch(name):
                continue
            if _NAME_ATTRIBUTE.fullmatch(name):
                new = blanker.name(value)
            else:
                new = blanker.address(value) if _ADDRESS_ATTRIBUTE.fullmatch(name) else blanker.value(value)
            new_name = f"data-{blanker.name(name.removeprefix('data-'))}" if name.startswith("data-") else name
            if new_name != name:
                del element.attrib[name]
            if (new_name, new) != (name, value):
                element.set(new_name, new)


def _blank_texts(page: PageTree, root: Element, blanker: Blanker) -> None:
    for script in root.iter("script"):
        script.text = script.text and blanker.linked_data(script.text)
    for line in _lines(page, root):
        for piece, text in zip(line, blanker.line([(piece.mark, piece.text) for piece in line]), strict=True):
            if text != piece.text:
                setattr(piece.element, piece.part, text)


def _lines(page: PageTree, root: Element) -> Iterator[list[_Piece]]:
    """The texts that run on, parted by inline markup alone."""
    line: list[_Piece] = []
    mark = SEAM
    for event, element in etree.iterwalk(root, events=("start", "end")):
        number = page.numbers.get(element)
        is_inline = number is not None and page.style(number).display.startswith(_UNBREAKING_DISPLAYS)
        if line and not is_inline:
            yield line
            line = []
        if element.tag not in _FORMATTING_TAGS:
            mark = SEAM
        part = "text" if event == "start" else "tail"
        if (text := getattr(element, part)) and (element.tag, part) != ("script", "text"):
            line.append(_Piece(element, part, text, mark))
            mark = SPLICE
        elif event == "end" and element.tag != "wbr":
            # In <b>ann</b><i>wrote</i> nothing says that the two are one word.
            mark = SEAM
    if line:
        yield line


def _xml(root: Element) -> str:
    """The tree's XML with single quotes, as the extension writes it: JSON need not escape those."""

    def requoted(value: re.Match[str]) -> str:
        return "'{}'".format(value[1].replace("'", "&#39;"))

    return _TAG.sub(lambda tag: _QUOTED.sub(requoted, tag[0]), etree.tostring(root, encoding="unicode"))
