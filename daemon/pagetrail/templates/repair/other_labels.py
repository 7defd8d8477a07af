"""A value under another label is another field, however much it looks like the one that is sought."""

from itertools import islice

from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.digests import label_words, names_field, text_digest
from pagetrail.templates.evidence.names import names_of, stems_of
from pagetrail.templates.evidence.outline import Spot
from pagetrail.templates.repair.clues.expectation import Expectation
from pagetrail.templates.repair.clues.wording import follows_label_closely

_HEADINGS = ("h1", "h2", "h3", "title")
# Every value in a list of facts can have such a name.
_ANY_VALUE = stems_of(
    "value val data text content info detail desc description definition spec specification item cell field "
    "attr attribute prop property fact feature meta product row line entry list table col dd td"
)


def is_other_field(expected: Expectation, spot: Spot) -> bool:
    """Whether the spot has a label that is not the field's, and no name that says it is the field all the same."""
    label, marked = expected.label_of(spot)
    if not expected.label or not label or text_digest(label) == expected.label or names_field(label, expected.field):
        return False
    if follows_label_closely(expected, spot) or _speaks_for_itself(expected, spot):
        return False
    if expected.places(expected.label):
        return marked or _is_among_pairs(expected, spot)
    # A redesign may word its labels afresh. Elsewhere, `Shipping weight` is not `Weight`.
    shares_words = bool(label_words(label) & label_words(expected.evidence.label))
    is_reworded = names_field(label, expected.evidence.label) or (shares_words and expected.is_redesigned)
    return not is_reworded and (marked or not expected.is_redesigned or _is_among_pairs(expected, spot))


def has_strayed(expected: Expectation, spot: Spot) -> bool:
    """The same for what a selector found, which needs more: that the field's label was no chance neighbour."""
    if not is_other_field(expected, spot):
        return False
    if names_field(expected.evidence.label, expected.field):
        return True
    is_one_value = "several" not in expected.evidence.marks
    return is_one_value and (bool(expected.places(expected.label)) or _is_among_pairs(expected, spot))


def _speaks_for_itself(expected: Expectation, spot: Spot) -> bool:
    """Whether it is a heading as the field was, or alone has a name of the field's that says what it is."""
    element, outline = spot.element, expected.outline
    if expected.tag == element.tag and any(each.tag in _HEADINGS for each in islice(outline.lineage(element), 2)):
        return True
    return any(
        stems_of(name) - _ANY_VALUE and _is_alone(expected, spot, name)
        for name in expected.own_names.intersection(names_of(element))
    )


def _is_alone(expected: Expectation, spot: Spot, name: str) -> bool:
    """Whether none of the values beside it has the name."""
    outline = expected.outline
    near = range(max(spot.start - 2, expected.start), min(spot.end + 2, expected.end))
    return not any(name in names_of(outline.owners[index]) for index in near if not spot.start <= index < spot.end)


def _is_among_pairs(expected: Expectation, spot: Spot) -> bool:
    """Whether the spot and its label are one of several pairs that are built alike."""
    outline = expected.outline
    if labels.column_of(spot.element):
        return True
    if "inline" in expected.evidence.marks:
        others = (spot.start - spot.size, spot.end)
        return any(expected.start <= index < expected.end and labels.inline_label(outline, index) for index in others)
    if (own := labels.preceding_wording(outline, spot)) is None:
        return False

    def look(index: int) -> list[tuple[object, str | None]]:
        return [(each.tag, each.get("class")) for each in islice(outline.lineage(outline.owners[index]), 2)]

    step = spot.end - own
    return any(
        expected.start <= index < expected.end and labels.is_wording(outline.texts[index]) and look(index) == look(own)
        for index in (own - step, own + step)
    )
