"""Looks through a page or a row for what a field's evidence describes."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pagetrail.page.tree import Element
from pagetrail.selectors.paths.query import Node
from pagetrail.selectors.paths.regexes import compile_regex
from pagetrail.selectors.values import Value
from pagetrail.templates.evidence.model import REACH, font_of
from pagetrail.templates.evidence.outline import Spot
from pagetrail.templates.evidence.shapes import kind_of, shape_of
from pagetrail.templates.learn.locate import attribute_spot
from pagetrail.templates.learn.steps import own_texts, text_place
from pagetrail.templates.read.model import Rule
from pagetrail.templates.repair.clues import Judge, holds_boxes

_FEW_TEXTS = 40
_MOST_LOOKALIKES = 60
_MOST_VALUES = 200
_WRAPPERS = 3


class Candidate(NamedTuple):
    score: float
    spots: list[Spot]
    values: list[Value]


def candidates(judge: Judge, rule: Rule, scope: Element) -> list[Candidate]:
    """The best first."""
    found, taken = [], set()
    for spot in _spots(judge, scope):
        if spot in taken or not _values(spot, rule):
            continue
        run = _with_fellows(judge, spot) if "several" in judge.evidence.marks and not rule.every else [spot]
        taken.update(run)
        values = [value for each in run for value in _values(each, rule)]
        found.append(Candidate(judge.score(run, [value.text for value in values]), run, values))
    return sorted(found, key=lambda candidate: -candidate.score)


def _spots(judge: Judge, scope: Element) -> Iterator[Spot]:
    outline, evidence = judge.outline, judge.evidence
    if evidence.part.startswith("@") or judge.tag in ("img", "meta"):
        name = evidence.part[1:] or {"img": "src", "meta": "content"}[judge.tag]
        holders = (element for element in scope.iter(judge.tag) if element.get(name))
        yield from (attribute_spot(outline, element, name) for element in islice(holders, _MOST_VALUES))
        return
    for index in sorted(_likely_texts(judge)):
        spot = outline.spots[index]
        if "composite" in evidence.marks:
            around = islice(outline.lineage(spot.element), _WRAPPERS + 1)
            starting = [step for step in around if outline.span(step)[0] == index and outline.size(step) > 1]
            if (whole := next((step for step in starting if step.tag == judge.tag), None)) is not None:
                spot = outline.whole(whole)
        elif spot.part and not evidence.part and "words" in judge.kinds and not holds_boxes(outline.page, spot.element):
            spot = outline.whole(spot.element)
        yield spot


def _likely_texts(judge: Judge) -> set[int]:
    """Those near the field's wording, in an element of its name, or that look like it."""
    outline, start, end = judge.outline, judge.start, judge.end
    if end - start <= _FEW_TEXTS:
        return set(range(start, end))
    near = (place for key in judge.wording for place in judge.places(key)[:4])
    indexes = {index for place in near for index in range(place - REACH - 1, place + REACH + 2)}
    for name in judge.own:
        indexes.update(outline.span(element)[0] for element in judge.reading.named.get(name, ())[:_MOST_LOOKALIKES])
    font = judge.evidence.font
    lookalikes = [
        index
        for index, owner in enumerate(outline.owners[start:end], start)
        if owner.tag == judge.tag and kind_of(shape_of(outline.texts[index])) in judge.kinds
    ]
    expected = start + judge.evidence.at
    lookalikes.sort(key=lambda index: (font_of(outline, outline.owners[index]) != font, abs(index - expected)))
    indexes.update(lookalikes[:_MOST_LOOKALIKES], range(expected - REACH, expected + REACH))
    return {index for index in indexes if start <= index < end}


def _with_fellows(judge: Judge, first: Spot) -> list[Spot]:
    """The spot and those that continue its list. Punctuation may stand between them, and nothing else."""
    outline, run = judge.outline, [first]
    look = (first.element.tag, first.element.get("class"), bool(first.part))
    group = None
    for spot in outline.spots[first.end : min(first.end + _MOST_VALUES, judge.end)]:
        if not any(map(str.isalnum, spot.text)):
            continue
        meeting = outline.meeting(run[-1].element, spot.element)
        is_near = len(outline.way(meeting, spot.element)) <= _WRAPPERS and group in (None, meeting)
        if (spot.element.tag, spot.element.get("class"), bool(spot.part)) != look or not is_near:
            break
        if judge.is_label(spot):
            break
        run.append(spot)
        group = meeting
    return run


def _values(spot: Spot, rule: Rule) -> list[Value]:
    parts = compile_regex(rule.regex).parts(spot.text, every=rule.every) if rule.regex else [spot.text]
    return [Value(part, _node(spot)) for part in parts if any(map(str.isalnum, part))]


def _node(spot: Spot) -> Node:
    if not spot.part.startswith("text"):
        return spot.element
    position = sum(map(bool, own_texts(spot.element)[: text_place(spot) + 1]))
    node: Node = spot.element.xpath("text()[$n]", n=position)[0]
    return node
