"""A file as a tree of tags that remember how they were written, so that only what is changed changes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from xml.sax.saxutils import quoteattr

from pagetrail.errors import PagetrailError
from pagetrail.templates.read.document import decoded, parse_document
from pagetrail.templates.read.elements import line_of, tag_of
from pagetrail.templates.read.model import TemplateFile

_NOT_A_TAG = r"""<!--.*?-->|<!\[CDATA\[.*?]]>|<\?.*?\?>|<!(?:[^>\["']|"[^"]*"|'[^']*')*[>\[]"""
_MARKUP = re.compile(rf"""({_NOT_A_TAG}|<(?:[^>"']|"[^"]*"|'[^']*')*>)""", re.DOTALL)
_ATTRIBUTE = re.compile(r"""(\s+)([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_TAG_END = re.compile(r"\s*/?>\Z")
_TAG_NAME = re.compile(r"<([^\s/>]+)")
_UNSEEN = {"\xa0": "&#160;"}
_INDENT = "  "


def empty_element(tag: str, attributes: Mapping[str, str]) -> str:
    written = (f"{name}={quoteattr(value, _UNSEEN)}" for name, value in attributes.items() if value)
    return f"<{' '.join([tag, *written])}/>"


@dataclass(eq=False)
class Tag:
    """`values` are its attributes as the parser reads them. `start`, `parts` and `end` are its text."""

    name: str
    values: dict[str, str]
    start: str
    line: int = 0
    parent: Tag | None = None
    parts: list[Tag | str] = field(default_factory=list)
    end: str = ""

    def __str__(self) -> str:
        return "".join([self.start, *map(str, self.parts), self.end])

    def get(self, attribute: str) -> str:
        return self.values.get(attribute, "").strip()

    def children(self, *names: str) -> list[Tag]:
        return [part for part in self.parts if isinstance(part, Tag) and (not names or part.name in names)]

    def descendants(self, *names: str) -> Iterator[Tag]:
        for child in self.children():
            if child.name in names:
                yield child
            yield from child.descendants(*names)

    def set(self, attribute: str, value: str, *, instead_of: str = "") -> None:
        """An empty value removes the attribute. A new one comes last, or where `instead_of` stood."""
        old = instead_of or attribute
        if old == attribute and self.values.get(old, "") == value:
            return
        written = f"{attribute}={quoteattr(value, _UNSEEN)}"
        if self.values.pop(old, None) is None:
            self.start = _TAG_END.sub(lambda end: f" {written}{end[0]}", self.start)
        else:
            self.start = _ATTRIBUTE.sub(
                lambda each: each[0] if each[2] != old else each[1] + written if value else "", self.start
            )
        if value:
            self.values[attribute] = value

    def add(self, name: str, values: Mapping[str, str], *, after: Tag | None = None) -> Tag:
        """A new child, laid out as its neighbours are. It comes last unless `after` says."""
        child = Tag(name, {key: value for key, value in values.items() if value}, empty_element(name, values))
        child.parent = self
        if not self.end:
            self.start, self.end = _TAG_END.sub(">", self.start), f"</{_TAG_NAME.findall(self.start)[0]}>"
            self.parts = [self._margin]
        if neighbour := after or next(reversed(self.children()), None):
            margin, position = neighbour._margin, self._end_of_line(neighbour)
        else:
            margin, position = self._margin and self._margin + _INDENT, 0
        self.parts[position:position] = [margin, child]
        return child

    def remove(self) -> None:
        """Its line goes with it, unless something else stands there."""
        assert self.parent
        parts, margin = self.parent.parts, self._margin
        position = parts.index(self)
        if margin and self.parent._end_of_line(self) == position + 1:
            parts[position - 1] = str(parts[position - 1]).removesuffix(margin)
        del parts[position]

    @property
    def _margin(self) -> str:
        """The line break and indentation before it, if it begins a line."""
        if self.parent is None:
            return "\r\n" if any("\r\n" in part for part in self.parts if isinstance(part, str)) else "\n"
        position = self.parent.parts.index(self)
        before = self.parent.parts[position - 1] if position else ""
        return found[0] if isinstance(before, str) and (found := re.search(r"\r?\n[ \t]*\Z", before)) else ""

    def _end_of_line(self, child: Tag) -> int:
        """The position after a child, and after a comment on its line, which belongs to it."""
        position = self.parts.index(child) + 1
        match self.parts[position : position + 2]:
            case [str(gap), str(comment)] if comment.startswith("<!--") and not gap.strip(" \t"):
                return position + 2
        return position


class TaggedFile:
    """`content` is the file's very bytes, until a tag is changed."""

    def __init__(self, data: bytes) -> None:
        file = TemplateFile("")
        root = parse_document(file, data)
        text, self._encoding = decoded(data, root if file.usable else None)
        assert root is not None
        # The parser knows what each tag says, and the text how it is written. They are paired by their order.
        elements = root.iter("*")
        self._document = within = Tag("", {}, "")
        for piece in _MARKUP.split(text):
            if piece.startswith("</") and within.parent:
                within.end, within = piece, within.parent
            elif not piece.startswith("<") or piece.startswith(("<!", "<?")):
                within.parts.append(piece)
            else:
                element = next(elements)
                within.parts.append(tag := Tag(tag_of(element), dict(element.items()), piece, line_of(element), within))
                within = within if piece.endswith("/>") else tag
        if next(elements, None) is not None:
            raise PagetrailError("the template file has tags inside entities; change it by hand")
        (self.root,) = self._document.children()
        self.root.parent = None

    @property
    def content(self) -> bytes:
        return str(self._document).encode(self._encoding, "xmlcharrefreplace")
