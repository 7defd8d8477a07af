"""A block that is being named, and what can be read from it."""

import re
from collections.abc import Container, Iterator
from functools import cached_property, lru_cache
from itertools import islice

from pagetrail.blocks.outline import BREAK
from pagetrail.blocks.parts import Part
from pagetrail.blocks.stable.naming.siblings import Siblings
from pagetrail.blocks.stable.survey import Survey, count, within
from pagetrail.blocks.wording import MAX_NAME_LENGTH, opening
from pagetrail.page.text import collapse

_WRAPPERS_READ = 6
_NODES_READ = 600
_MOST_CONTROLS = 30
_MOST_LABELS = 12
_MOST_LINES = 12
_CLOCK_TAGS = frozenset({"time", "relative-time", "time-ago"})
_CONTROL_ROLES = frozenset({"button", "link", "tab", "menuitem"})
_SPACES = re.compile(r"\s+")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# A class such as `has-sidebar` or `category-news` tells of a block's state or subject, and not of its kind.
_OF_STATE_OR_SUBJECT = re.compile(r"(has|is|no|not|with|without|js|tag|category|type|format|author|wp|tw)[-_]|.*[:\[]")


class Subject:
    """`inner` are the parts directly inside it, which have their names already."""

    def __init__(self, survey: Survey, part: Part, inner: list[Part], siblings: Siblings) -> None:
        self.survey, self.outline = survey, survey.outline
        self.part, self.inner, self.siblings = part, inner, siblings
        self.start, self.end = part.start, part.end
        self.length = survey.length(part.start, part.end)
        self.wrappers = survey.chain(part.start) if len(part.roots) == 1 else []

    @cached_property
    def marks(self) -> str:
        """The words of its wrappers' tags, roles, ids and classes, in lower case."""
        return self._marks_of(self.part)

    @cached_property
    def outer_marks(self) -> str:
        """The same for the block around it, unless that shows nothing more."""
        around = self.part.parent
        return self._marks_of(around) if around and self.survey.length(around.start, around.end) > self.length else ""

    @cached_property
    def objects(self) -> list[int]:
        return within(self.outline.objects, self.start, self.end)

    @cached_property
    def controls(self) -> list[int]:
        """Its first links and buttons, those that show only an icon too."""
        outline, found, after = self.outline, [], 0
        for node in range(self.start, min(self.end, self.start + _NODES_READ)):
            is_control = outline.tags[node] in ("a", "button") or outline.aria_roles.get(node) in _CONTROL_ROLES
            if is_control and node >= after and outline.shown[node]:
                found.append(node)
                after = outline.ends[node]
                if len(found) == _MOST_CONTROLS:
                    break
        return found

    @cached_property
    def labels(self) -> list[str]:
        """Those of its first controls that have one."""
        return list(islice(filter(None, map(self.label_of, self.controls)), _MOST_LABELS))

    @property
    def is_foremost(self) -> bool:
        return self.siblings.foremost[self.part.role] is self.part

    def holds(self, nodes: list[int]) -> int:
        """How many of the survey's nodes it has."""
        return count(nodes, self.start, self.end)

    def is_parked(self, node: int) -> bool:
        """Whether the node waits beside the window while the block itself shows."""
        return node in self.survey.parked and self.start not in self.survey.parked

    def lines(self, *roots: int) -> Iterator[str]:
        """The beginning of the text of each of its first boxes, or of those in other roots."""
        return islice(self._lines(roots or self.part.roots), _MOST_LINES)

    def text_of(self, node: int, leaving_out: Container[int] = ()) -> str:
        """The beginning of its text, less any clock and the own text of some nodes."""
        tags, pieces = self.outline.tags, self.outline.pieces(node)
        return opening((at, text) for at, text in pieces if tags[at] not in _CLOCK_TAGS and at not in leaving_out)

    def label_of(self, control: int) -> str:
        """A control's first line, which leaves out a count or a description; or else what it is called unseen."""
        outline = self.outline
        if line := next((line for line in self.lines(control) if any(map(str.isalpha, line))), ""):
            return line
        text = self.text_of(control) if outline.length(control) else ""
        # A lone sign such as "×" is an icon.
        if outline.length(control) and (len(text) != 1 or text.isdigit()):
            return text
        inside = outline.elements[control : min(outline.ends[control], control + _WRAPPERS_READ)]
        named = (element.get(name) for element in inside for name in ("aria-label", "title", "alt"))
        return next(filter(None, named), "") or text or opening(outline.pieces(control, hidden_too=True))

    def accessible_names(self, *nodes: int) -> Iterator[str]:
        """What the markup calls its wrappers, or other elements, for those who cannot see them."""
        outline = self.outline
        for node in nodes or filter(self._is_a_group, self.wrappers[:_WRAPPERS_READ]):
            element = outline.elements[node]
            for name in element.get("aria-labelledby", "").split()[:1]:
                if (label := outline.ids.get(name)) is not None:
                    yield self.text_of(label) or opening(outline.pieces(label, hidden_too=True))
            if label_text := element.get("aria-label"):
                yield label_text
            if outline.tags[node] == "iframe":
                yield element.get("title", "")

    def _marks_of(self, part: Part) -> str:
        wrappers = self.survey.chain(part.start)[:_WRAPPERS_READ] if len(part.roots) == 1 else []
        return " ".join(_words_in(self._names_of(node)) for node in wrappers)

    def _is_a_group(self, node: int) -> bool:
        """On a plain box, a label is a tooltip."""
        return self.outline.tags[node] not in ("div", "span") or node in self.outline.aria_roles

    def _names_of(self, node: int) -> str:
        element, role = self.outline.elements[node], self.outline.aria_roles.get(node, "")
        return f"{self.outline.tags[node]} {role} {element.get('id', '')} {element.get('class', '')}"

    def _lines(self, roots: tuple[int, ...] | list[int]) -> Iterator[str]:
        tags, line = self.outline.tags, ""
        for root in roots:
            for holder, piece in self.outline.pieces(root):
                if piece != BREAK:
                    if (
                        tags[holder] not in _CLOCK_TAGS
                        and len(line) < 4 * MAX_NAME_LENGTH
                        and not self.is_parked(holder)
                    ):
                        line += _SPACES.sub(" ", piece)
                elif line := collapse(line):
                    yield line
                    line = ""
        if line := collapse(line):
            yield line


@lru_cache(maxsize=4096)
def _words_in(names: str) -> str:
    telling = (name for name in names.split() if not _OF_STATE_OR_SUBJECT.match(name))
    return " ".join(word.lower() for name in telling for word in _WORD.findall(name))
