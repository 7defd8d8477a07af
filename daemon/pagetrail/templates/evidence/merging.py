"""Joins the evidence from several pages or rows."""

from collections.abc import Collection, Iterable, Sequence
from functools import reduce

from pagetrail.templates.evidence.digests import label_words, names_field
from pagetrail.templates.evidence.model import (
    ANY_TAG,
    GAP,
    MOST_SHAPES,
    STEP_NAME,
    Evidence,
    read_step,
    without_last_gaps,
)
from pagetrail.templates.evidence.names import SOME_CLASS, has_class

# The marks that hold if any sample has them. The others must hold in all.
_SOMETIMES = frozenset({"several", "optional", "composite", "struck", "margin", "foreign"})


def merge(samples: Iterable[Evidence]) -> Evidence:
    """What the samples have in common."""
    return reduce(_merge_two, samples)


def merge_for(field: str, samples: Sequence[Evidence]) -> Evidence:
    """The same for a selector that may have strayed. If some stood under the field's name, the rest do not count."""
    named = [sample for sample in samples if names_field(sample.label, field)]
    return merge(named or samples)


def _merge_two(one: Evidence, other: Evidence) -> Evidence:
    shared = [mark for mark in one.marks if mark in other.marks]
    sometimes = [mark for mark in (*one.marks, *other.marks) if mark in _SOMETIMES]
    same_label = label_words(one.label) == label_words(other.label)
    return Evidence(
        path=_common_path(one.path, other.path),
        part=one.part,
        label=one.label if same_label else "",
        after=without_last_gaps(text if text in other.after else GAP for text in one.after),
        before=without_last_gaps(text if text in other.before else GAP for text in one.before),
        like=tuple(dict.fromkeys((*one.like, *other.like)))[:MOST_SHAPES],
        font=one.font if one.font == other.font else "",
        place=one.place if one.place == other.place else 0,
        at=(one.at * one.seen + other.at * other.seen) // (one.seen + other.seen),
        marks=tuple(dict.fromkeys(shared + sometimes)),
        seen=one.seen + other.seen,
    )


def _common_path(one: tuple[str, ...], other: tuple[str, ...]) -> tuple[str, ...]:
    """The first path, with only the names that the other has too."""
    *above, own = one
    *other_above, other_own = other
    names_above = {name for step in other_above for name in read_step(step).names}
    return (*(_keeping(step, names_above) for step in above), _common_step(own, other_own))


def _common_step(one: str, other: str) -> str:
    tag, names = read_step(one)
    other_tag, other_names = read_step(other)
    shared_names = _keeping(one, other_names).removeprefix(tag)
    if not shared_names and has_class(names) and has_class(other_names):
        shared_names = SOME_CLASS
    return (tag if tag == other_tag else ANY_TAG) + shared_names


def _keeping(step: str, names: Collection[str]) -> str:
    return STEP_NAME.sub(lambda name: name[0] if name[0] in names else "", step)
