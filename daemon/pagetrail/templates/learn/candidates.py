"""Every XPath worth trying for a spot: from its label, from the names around it, and last from its position."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice

from pagetrail.page.grids import grid_of
from pagetrail.page.prices import is_amount
from pagetrail.page.text import collapse
from pagetrail.page.tree import Element
from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.describing import is_headline
from pagetrail.templates.evidence.names import resemblance
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.personal import is_quotable
from pagetrail.templates.learn.anchoring import firm_label, is_named_by_markup, is_title
from pagetrail.templates.learn.fact_lists import SHIFTING, fact_at, fact_steps, may_shift
from pagetrail.templates.learn.icons import Icon, icon_before
from pagetrail.templates.learn.own_part import entrances, is_common, is_distinctive, part_with_heading
from pagetrail.templates.learn.steps import (
    POSITION,
    CostedPath,
    descents,
    endings,
    literal,
    named_steps,
    own_texts,
    placed_step,
    reads,
    resembles,
    starts_with,
    text_place,
)

INTO_SHADOW = " >>> ."
# How many of the elements after a row may belong to it.
MOST_TRAILING = 4
_NAMED_ANCESTORS = 4
_LABEL_REACH = 8
_LAST_RESORT = 14
# For passing over a firm label, or a column, which alone says what a value is.
_UNANCHORED = 4
_NUMBERED_COLUMN = 1.5
# For looking all over the page: by a name that comments or other products may have too, and by any other.
_PAGE_WIDE, _APART_FROM_HEADING = 5, 1
_POSITION_TEST = re.compile(r"\[(\d+|last\(\))]")


@dataclass
class CandidateSearch:
    """`doubt` is the cost of taking a text for fixed wording, which is lower once other pages can refute it.

    `varying` are texts that are known to be values, on which no path may rest.
    """

    outline: TextOutline
    spot: Spot
    scope: Element
    field: str
    doubt: float
    varying: Collection[str] = ()

    @cached_property
    def label(self) -> str:
        is_inside = self.spot.start > self.outline.start(self.scope) or labels.leading_label(self.spot.text)
        return firm_label(self.outline, self.spot, self.field, self.varying) if is_inside else ""

    @cached_property
    def icon(self) -> Icon | None:
        return icon_before(self.outline, self.scope, self.spot) if self.field and not self.label else None

    @cached_property
    def shifting(self) -> float:
        """The cost of taking the value by its position, where another moves up if one is missing."""
        return SHIFTING if self._fact is not None and may_shift(self.outline, self._fact) else 0

    @cached_property
    def _fact(self) -> Element | None:
        return fact_at(self.outline, self.scope, self.spot) if self.field and not self.label else None

    @cached_property
    def _is_pages_own(self) -> bool:
        """Whether it is a field of the whole page that comments or other products could have too."""
        tags = {step.tag for step in self.outline.lineage(self.spot.element)}
        is_plain = self.outline.page.host_of(self.spot.element) is None and tags.isdisjoint(("h1", "head"))
        return bool(self.field) and self.scope is self.outline.page.root and is_plain

    @cached_property
    def _own_part(self) -> Element | None:
        part = part_with_heading(self.outline, self.spot.element) if self._is_pages_own else None
        return None if part is None or part is self.spot.element or part.tag == "html" else part

    def candidates(self) -> list[CostedPath]:
        """Relative to the scope, unless that is the page."""
        element = self.spot.element
        root = element.getroottree().getroot()
        host = self.outline.page.host_of(element)
        if host is None or root is self.scope.getroottree().getroot():
            start = "" if self.scope is self.outline.page.root else "."
            by_column = list(self._from_column())
            if self.scope not in self.outline.lineage(element):
                return by_column or list(self._from_sibling())
            extra = _UNANCHORED if by_column and not self.label else 0
            return by_column + [CostedPath(cost + extra, start + xpath) for cost, xpath in self._paths(self.scope)]
        around = replace(self, spot=self.outline.bare(host))
        hosts = sorted(path for path in around.candidates() if "text()" not in path.xpath[-12:])
        inside = sorted(self._paths(root))
        return [
            path.then(CostedPath(0, INTO_SHADOW)).then(rest)
            for path in hosts[:12] + hosts[-1:]
            for rest in inside[:6] + inside[-1:]
        ]

    def _paths(self, scope: Element) -> Iterator[CostedPath]:
        way = self.outline.way(scope, self.spot.element)
        ends = list(endings(self.spot))
        anchors = list(self._named_anchors(way))
        for path in self._to_element(scope, way):
            cost = self._cost_without_label(path) + (self.shifting if _POSITION_TEST.search(path.xpath) else 0)
            yield from map(CostedPath(cost, "").then(path).then, ends)
        for path in self._in_list(scope, way):
            yield from map(path.then, ends)
        by_icon = self.icon.paths(self.outline, self.spot, self.field) if self.icon else ()
        # The same label may stand elsewhere on the page.
        around = [anchor for anchor, reached in anchors if reached < len(way) - 1][:2]
        around = [CostedPath(cost / 2 + 0.5, xpath) for cost, xpath in around]
        if self._may_label_others():
            inside = [path for path, reached in self._entrances(way) if reached < len(way)]
            around = [
                CostedPath(_PAGE_WIDE, ""),
                *sorted(inside)[:2],
                *(CostedPath(2, "").then(each) for each in around),
            ]
        else:
            around.append(CostedPath(0, ""))
        for path in (*self._from_labels(scope, way, ends), *by_icon):
            yield from (anchor.then(path) for anchor in around)

    def _may_label_others(self) -> bool:
        """`By`, `Sale price` or an icon stands in comments and cards too, as `Weight:` seldom does."""
        if self._own_part is None:
            return False
        index = labels.preceding_wording(self.outline, self.spot)
        if labels.leading_label(self.spot.text) or (index is not None and is_named_by_markup(self.outline, index)):
            return False
        return bool(self.icon) or is_common(self.field) or is_amount(self.spot.text)

    def _entrances(self, way: list[Element]) -> Iterator[tuple[CostedPath, int]]:
        """Paths into the part that the value shares with the page's heading, each with how far it gets."""
        if (part := self._own_part) is not None and part in way[:-1]:
            child = way.index(part) + 1
            paths = entrances(self.outline, part, way[child], self.field, is_last=way[child] is way[-1])
            yield from ((path, child + 1) for path in paths)

    def _cost_of_width(self, step: str, anchor: Element | None = None) -> float:
        """For beginning with this step anywhere on the page."""
        if not self._is_pages_own:
            heading = next(self.spot.element.iterancestors("h1"), anchor)
            return _PAGE_WIDE / 2 if heading is not anchor and self.scope is self.outline.page.root else 0
        part = self._own_part
        is_around = part is not None and any(each is anchor for each in self.outline.lineage(part))
        if is_around or not is_distinctive(step):
            return _PAGE_WIDE if part is not None else _PAGE_WIDE / 2
        return 0 if part is None or "@id=" in step else _APART_FROM_HEADING

    def _in_list(self, scope: Element, way: list[Element]) -> Iterator[CostedPath]:
        if (fact := self._fact) is None or fact not in way:
            return
        above, below = way[: way.index(fact)], way[way.index(fact) + 1 :]
        lists = sorted(self._to_element(scope, above)) if above else [CostedPath(1.5, "/self::*")]
        for path in lists[:6]:
            for step in fact_steps(self.outline, fact):
                yield from map(path.then(step).then, descents(self.outline, below, self.field))

    def _cost_without_label(self, path: CostedPath) -> float:
        """A name such as `weight` says as much as the label `Weight` does."""
        is_named = any(resemblance(name, self.label) for name in re.findall(r"'([^']+)'", path.xpath)[-2:])
        return _UNANCHORED if self.label and not is_named else 0

    def _from_column(self) -> Iterator[CostedPath]:
        """Cells that span rows or columns shift those after them, so a cell is not known by its position."""
        grid = grid_of(self.scope)
        cells = grid.cells.get(self.scope, {}).values() if grid else ()
        cell = next((step for step in self.outline.lineage(self.spot.element) if step in cells), None)
        if grid is None or cell is None:
            return
        columns = [CostedPath(_NUMBERED_COLUMN, f"column({grid.columns[cell]})")]
        heading = grid.headings.get(grid.columns[cell], "")
        if heading and labels.is_wording(heading) and self._may_quote(heading, is_label=True):
            columns = (
                [CostedPath(0, f"column({literal(heading)})")] if grid.cell(self.scope, heading) is cell else columns
            )
        way = self.outline.way(cell, self.spot.element)
        paths = list(descents(self.outline, way, self.field))
        for column in columns:
            if way and not self.spot.part and self.outline.span(cell) == (self.spot.start, self.spot.end):
                yield column
            yield from (column.then(path).then(end) for path in paths for end in endings(self.spot))

    def _from_sibling(self) -> Iterator[CostedPath]:
        """Each step takes the very next element, so a record that lacks the value never takes its neighbour's."""
        lineage, steps = set(self.outline.lineage(self.spot.element)), "."
        for sibling in islice(self.scope.itersiblings(), MOST_TRAILING):
            steps += f"/following-sibling::*[1][self::{sibling.tag!s}]"
            if sibling in lineage:
                paths = descents(self.outline, self.outline.way(sibling, self.spot.element), self.field)
                yield from (CostedPath(0, steps).then(path).then(end) for path in paths for end in endings(self.spot))
                return

    def _named_anchors(self, way: list[Element]) -> Iterator[tuple[CostedPath, int]]:
        """The nearest named elements on the way, each with how far along it they lie."""
        named = ((named_steps(self.outline, way[n - 1], self.field), n) for n in range(len(way), 0, -1))
        for steps, reached in islice((pair for pair in named if pair[0]), _NAMED_ANCESTORS + 1):
            for step in steps[: 4 if reached == len(way) else 2]:
                yield (
                    CostedPath(step.cost + self._cost_of_width(step.xpath, way[reached - 1]), "//" + step.xpath),
                    reached,
                )

    def _to_element(self, scope: Element, way: list[Element]) -> Iterator[CostedPath]:
        for anchor, reached in (*self._named_anchors(way), *self._entrances(way)):
            yield from map(anchor.then, descents(self.outline, way[reached:], self.field))
        on_page = scope is self.outline.page.root
        if not on_page:
            yield from map(CostedPath(1.5, "").then, descents(self.outline, way, self.field))
        elif len(way) > 2:
            yield CostedPath(7 + self._cost_of_width(""), f"//{way[-2].tag!s}/{way[-1].tag!s}")
        start = "/html" if on_page else ""
        yield CostedPath(_LAST_RESORT, start + "".join(placed_step(element).xpath for element in way))

    def _from_labels(self, scope: Element, way: list[Element], ends: list[CostedPath]) -> Iterator[CostedPath]:
        outline, spot = self.outline, self.spot
        if label := labels.leading_label(spot.text):
            yield from self._from_own_label(label)
        nearest = labels.preceding_wording(outline, spot)
        if nearest is not None and nearest >= outline.span(scope)[0]:
            cost = self._label_cost(nearest)
            yield from map(CostedPath(cost, "").then, self._from_label(nearest, ends))
            if labels.is_marked_label(outline, nearest):
                return
        for index in range(spot.start - 2, max(spot.start - _LABEL_REACH, outline.span(scope)[0]) - 1, -1):
            heading = outline.owners[index].tag in ("h2", "h3", "h4", "h5")
            if labels.is_marked_label(outline, index) or (heading and labels.is_wording(outline.texts[index])):
                yield from map(CostedPath(self._label_cost(index) + 1.5, "").then, self._from_label(index, ends))
                return

    def _as_written(self, label: str) -> str:
        """The spot's own label with any soft hyphens, which XPath does not pass over."""
        written = labels.leading_label(" ".join(self.outline.texts[self.spot.start : self.spot.end]))
        return written if written and collapse(written) == label else label

    def _label_cost(self, index: int) -> float:
        likeness = resemblance(collapse(self.outline.texts[index]), self.field)
        if is_title(self.outline, self.spot.element) and not likeness:
            return _LAST_RESORT / 2
        is_paired = labels.is_paired(self.outline, index, self.spot)
        is_marked = labels.is_marked_label(self.outline, index)
        if likeness or (is_marked and (is_named_by_markup(self.outline, index) or is_paired)):
            return 0.8 - likeness
        if is_headline(self.outline, self.outline.texts[index]):
            return _LAST_RESORT
        return self.doubt * (0.5 if is_paired else 1.5)

    def _may_quote(self, text: str, *, is_label: bool) -> bool:
        return is_quotable(self.outline, text, is_label=is_label, field=self.field)

    def _from_own_label(self, label: str) -> Iterator[CostedPath]:
        spot = self.spot
        begins = starts_with if self._may_quote(label, is_label=True) else partial(resembles, whole=False)
        cost = 1.5 - resemblance(label, self.field) + (self.doubt if len(label.split()) > 2 else self.doubt / 3)
        label = self._as_written(label)
        if spot.part.startswith("text"):
            yield CostedPath(cost, f"//text()[{begins(label, own_texts(spot.element)[text_place(spot)] or '')}]")
        elif not spot.part:
            yield CostedPath(cost, f"//{spot.element.tag!s}[{begins(label, _all_text(spot.element))}]")
            yield CostedPath(cost + 0.5, f"//text()[{begins(label, _all_text(spot.element))}]")

    def _from_label(self, index: int, ends: list[CostedPath]) -> Iterator[CostedPath]:
        outline, spot = self.outline, self.spot
        label, owner = outline.texts[index], outline.owners[index]
        if label in self.varying or owner.getroottree().getroot() is not spot.element.getroottree().getroot():
            return
        group = outline.meeting(owner, spot.element)
        to_label, to_value = outline.way(group, owner), outline.way(group, spot.element)
        raw = next(text for text in own_texts(owner) if text and " ".join(text.split()) == label)
        may_quote = self._may_quote(label, is_label=labels.is_marked_label(outline, index))
        holds = reads if may_quote else partial(resembles, whole=True)
        if to_label and outline.span(to_label[0])[0] == index:
            # A list of links is labelled "Author:" on one page and "Authors:" on the next.
            is_list = may_quote and spot.element.tag == "a" and label.endswith(":") and len(label) > 5
            whole = _all_text(to_label[0])
            test = starts_with(label[:-1].removesuffix("s"), whole) if is_list else holds(label, whole)
            anchor = f"{to_label[0].tag!s}[{test}]"
        elif to_label:
            anchor = f"{to_label[0].tag!s}[.//text()[{holds(label, raw)}]]"
        else:
            anchor = f"text()[{holds(label, raw)}]"

        paths = list(map(CostedPath(0.5, f"//{group.tag!s}[{anchor}]").then, descents(outline, to_value, self.field)))
        if to_value:
            first = to_label[0] if to_label else None
            for step in self._sibling_steps(anchor, first, to_value[0], index):
                paths += map(step.then, descents(outline, to_value[1:], self.field))
        elif to_label and not spot.part.startswith("@"):
            between = own_texts(group)[group.index(to_label[0]) + 1 : text_place(spot) + 1]
            filled = sum(1 for text in between if text and text.strip(" \t\r\n"))
            test = "[1]" if len(between) == 1 else f"[normalize-space()][{filled}]"
            yield CostedPath(0.1 if filled == 1 else POSITION, f"//{anchor}/following-sibling::text(){test}")
        yield from (path.then(end) for path in paths for end in ends)
        if spot.end == spot.start + 1 == index + 2 and not spot.part.startswith("@"):
            yield CostedPath(3.0, f"//text()[{holds(label, raw)}]/following::text()[normalize-space()][1]")

    def _sibling_steps(self, anchor: str, label: Element | None, value: Element, index: int) -> Iterator[CostedPath]:
        """Steps from the label, or the element around it, to the element beside it that holds the value."""
        tag, span = str(value.tag), self.outline.span
        earlier = value.itersiblings(tag, preceding=True)
        count = 1 + sum(1 for sibling in earlier if span(sibling)[0] > index)
        # A definition list gives one term several values.
        listed = label is not None and label.tag != tag
        if listed and label is not None:
            own = f"//{tag}[preceding-sibling::{anchor.replace('[', '[1][', 1)}]"
            yield CostedPath(0.9 if tag != "a" else -0.1, own)
        if listed and value.getprevious() is label:
            # A label that has no value must not take the next label's.
            yield CostedPath(-0.05, f"//{anchor}/following-sibling::*[1][self::{tag}]")
        yield CostedPath(0 if count == 1 else POSITION, f"//{anchor}/following-sibling::{tag}[{count}]")
        yield CostedPath(1.2, f"//{anchor}/following-sibling::{tag}")


def _all_text(element: Element) -> str:
    return "".join(element.itertext())
