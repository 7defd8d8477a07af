"""Clues in a value itself and in its own element. They hold for each of a field's several values."""

from collections.abc import Iterator

from pagetrail.page.tree import Element, PageTree
from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.describing import font_of, is_titled
from pagetrail.templates.evidence.digests import text_digest
from pagetrail.templates.evidence.former import is_former, was_former
from pagetrail.templates.evidence.model import ANY_TAG, HEADING_TAGS
from pagetrail.templates.evidence.names import has_class, names_of, resemblance
from pagetrail.templates.evidence.outline import Spot
from pagetrail.templates.evidence.shapes import PROSE, kind_of, shape_of
from pagetrail.templates.repair.clues.expectation import Expectation
from pagetrail.templates.repair.clues.weights import Clue, Observation

_CHILDREN_SAMPLED = 5
# A name or a text that stands in more places than this is common.
_FEW_PLACES = 2

# Strengths.
_COMMON_NAME = 0.4
_RELATED_KIND = 0.5
_ENDS_IN_A_COLON = 3


def value_clues(expected: Expectation, spot: Spot, value: str) -> Iterator[Observation]:
    yield from _name_clues(expected, spot.element)
    yield from _shape_clues(expected, value)
    yield from _element_clues(expected, spot)
    yield from _title_clues(expected, value)
    yield from _state_clues(expected, spot.element)
    yield from _wording_clues(expected, spot, value)


def holds_boxes(page: PageTree, element: Element) -> bool:
    """Whether the element is more than running text."""
    displays = (page.style(page.numbers[child]).display for child in element[:_CHILDREN_SAMPLED])
    return any(not display.startswith(("inline", "none")) for display in displays)


def _name_clues(expected: Expectation, element: Element) -> Iterator[Observation]:
    names, known, named = names_of(element), expected.own_names, expected.index.named
    if shared := known.intersection(names):
        is_rare = min(len(named[name]) for name in shared) <= _FEW_PLACES
        # Every row of a listing repeats its names.
        is_in_row = expected.start > 0
        yield Clue.OWN_NAME, 1 if is_rare or is_in_row else _COMMON_NAME
    elif likeness := max((resemblance(name, old) for name in names for old in (*known, expected.field)), default=0):
        yield Clue.SIMILAR_NAME, likeness
    elif known:
        # A name that is gone from the whole page says little if the names around it went too.
        yield Clue.OWN_NAME_LOST, 1 if any(name in named for name in known) else expected.intact
    if has_class(names) != expected.has_class and expected.tag != ANY_TAG:
        yield Clue.CLASS_DIFFERS, 1


def _shape_clues(expected: Expectation, value: str) -> Iterator[Observation]:
    shape, known = shape_of(value), expected.evidence.like
    kind = kind_of(shape)
    if shape in known:
        yield Clue.SHAPE if kind == "words" else Clue.FIGURES_SHAPE, 1
        return
    if kind not in expected.kinds:
        yield Clue.OTHER_KIND, _RELATED_KIND if {kind, *expected.kinds} <= {"words", "mixed"} else 1
    elif kind == "words" and shape.endswith(" a") and not any(" a" in f" {old}" for old in known):
        yield Clue.OTHER_CASE, 1
    elif kind == "mixed" and len(known) == 1:
        yield Clue.OTHER_SHAPE, expected.confidence
    if shape == PROSE or known == (PROSE,):
        yield Clue.OTHER_LENGTH, 1


def _element_clues(expected: Expectation, spot: Spot) -> Iterator[Observation]:
    outline, evidence, element = expected.outline, expected.evidence, spot.element
    if element.tag == expected.tag:
        yield Clue.HEADING if expected.tag in HEADING_TAGS else Clue.TAG, 1
    elif expected.tag != ANY_TAG:
        yield Clue.OTHER_TAG, 1
    if "composite" not in evidence.marks and spot.size > 1 and holds_boxes(outline.page, element):
        yield Clue.HOLDS_BOXES, 1
    if evidence.font:
        yield Clue.FONT if font_of(outline, element) == evidence.font else Clue.OTHER_FONT, 1


def _title_clues(expected: Expectation, value: str) -> Iterator[Observation]:
    if "titled" not in expected.evidence.marks:
        if len(expected.places(text_digest(value))) > _FEW_PLACES:
            yield Clue.REPEATED_TEXT, 1
    elif is_titled(expected.outline, value):
        yield Clue.TITLED, 1
    else:
        yield Clue.UNTITLED, expected.confidence


def _state_clues(expected: Expectation, element: Element) -> Iterator[Observation]:
    was_shown = "hidden" not in expected.evidence.marks
    if expected.outline.shown(element) != was_shown:
        yield Clue.VISIBILITY_DIFFERS, 1
    if is_former(expected.outline.page, element) and not was_former(expected.evidence):
        yield Clue.STRUCK_OUT, 1


def _wording_clues(expected: Expectation, spot: Spot, value: str) -> Iterator[Observation]:
    outline, evidence = expected.outline, expected.evidence
    if text_digest(value) in expected.wording and not ("titled" in evidence.marks and is_titled(outline, value)):
        yield Clue.IS_WORDING, expected.confidence
    elif spot.size == 1 and labels.is_marked_label(outline, spot.start):
        has_new_colon = value.endswith(":") and shape_of(value) not in evidence.like
        yield Clue.IS_A_LABEL, _ENDS_IN_A_COLON if has_new_colon else 1
