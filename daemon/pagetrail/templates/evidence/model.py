"""What was true of a field's value wherever it was seen, by which it is known again. The value itself is not kept."""

import re
import zlib
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache, reduce
from itertools import islice

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from pagetrail.page.tree import Element
from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.digests import COMPARED_LENGTH, label_digest, label_words, text_digest
from pagetrail.templates.evidence.names import SOME_CLASS, is_styling, names_of
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.personal import names_someone
from pagetrail.templates.evidence.shapes import shape_of

GAP = "…"
REACH = 6
NEAR_STEPS = 5
_MOST_SHAPES = 4
_NAME = re.compile(r"[#.@][^#.@]+")
# The marks that hold if any sample has them. The others must hold in all.
_SOMETIMES = frozenset({"several", "optional", "composite"})


class Evidence(Struct, frozen=True, omit_defaults=True):
    """`path` leads down to the value's element, as steps such as `td.price`, with GAP for those left out.

    `after` and `before` are the fixed texts around the value, nearest first, with GAP for one that varies.
    They and the `label` may be given as words, and are held as digests.
    `place` is the element's position among its namesakes and `at` the number of texts before it; 0 is unknown.
    `marks` are `several`, `optional`, `composite` (made of several texts), `hidden` and `titled` (part of the
    page's title). `seen` counts the pages or rows behind all this.
    """

    path: tuple[str, ...]
    part: str = ""
    label: str = ""
    after: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    like: tuple[str, ...] = ()
    font: str = ""
    place: int = 0
    at: int = 0
    marks: tuple[str, ...] = ()
    seen: int = 1

    def __post_init__(self) -> None:
        force_setattr(self, "label", label_digest(self.label))
        for side in ("after", "before"):
            force_setattr(self, side, tuple(GAP if text == GAP else text_digest(text) for text in getattr(self, side)))


def fingerprint(selector: str, regex: str) -> str:
    """Ties evidence to the selector that it was gathered for, so that an edit voids it."""
    return f"{zlib.crc32(f'{selector.strip()} {regex}'.encode()):08x}"[:6]


@lru_cache(maxsize=4096)
def read_step(step: str) -> tuple[str, frozenset[str]]:
    """A step's tag and names."""
    names = _NAME.findall(step)
    return step[: len(step) - sum(map(len, names))], frozenset(names)


def place_of(element: Element) -> int:
    return 1 + sum(1 for _ in islice(element.itersiblings(str(element.tag), preceding=True), 50))


def font_of(outline: TextOutline, element: Element) -> str:
    style = outline.page.style(outline.page.numbers.get(element, 0))
    return f"{style.font_size:.0f}{' bold' * (style.font_weight > 500)}"


def is_titled(outline: TextOutline, text: str) -> bool:
    return len(text) > 3 and text[:COMPARED_LENGTH].casefold() in outline.page.title.casefold()


def path_of(outline: TextOutline, scope: Element, element: Element) -> tuple[str, ...]:
    """The nearest steps, and the two nearest names above them."""
    way = [step for step in outline.way(scope, element) if step.tag != "tbody"] or [element]
    steps = [f"{step.tag!s}{''.join(_kept_names(outline, step, step is element))}" for step in way]
    near, far = steps[-NEAR_STEPS:], [step for step in steps[:-NEAR_STEPS] if read_step(step)[1]]
    wanted = 2 - sum(1 for step in near[:-1] if read_step(step)[1])
    return (*far[-wanted:], GAP, *near) if far and wanted > 0 else tuple(near)


def _kept_names(outline: TextOutline, element: Element, own: bool) -> Sequence[str]:
    names = [name for name in names_of(element) if not names_someone(outline, name)]
    return names[:3] if own else [name for name in names if name != SOME_CLASS and not is_styling(name)][:1]


def describe(
    outline: TextOutline, scope: Element, spots: Sequence[Spot], values: Sequence[str], varying: Collection[str] = ()
) -> Evidence:
    """The evidence of one page or row. `varying` are texts known not to be fixed, such as other fields' values."""
    first, last, (start, end) = spots[0], spots[-1], outline.span(scope)
    label, _ = labels.label_of(outline, first)
    label = "" if label in varying else label

    def landmarks(texts: list[str]) -> tuple[str, ...]:
        return _trimmed(
            text if labels.is_wording(text[:COMPARED_LENGTH]) and text not in varying and text != label else GAP
            for text in texts
        )

    marks = {
        "several": len(set(values)) > 1,
        "composite": not first.part and first.end > first.start + 1,
        "hidden": not outline.shown(first.element),
        "titled": scope is outline.page.root and is_titled(outline, values[0]),
    }
    return Evidence(
        path=path_of(outline, scope, first.element),
        part=first.part,
        label=label,
        after=landmarks(outline.texts[max(first.start - REACH, start) : first.start][::-1]),
        before=landmarks(outline.texts[last.end : min(last.end + REACH, end)]),
        like=tuple(dict.fromkeys(map(shape_of, values)))[:_MOST_SHAPES],
        font=font_of(outline, first.element),
        place=place_of(first.element),
        at=first.start - start + 1,
        marks=tuple(mark for mark, holds in marks.items() if holds),
    )


def merge(samples: Iterable[Evidence]) -> Evidence:
    """What the samples have in common."""
    return reduce(_merge_two, samples)


def with_mark(evidence: Evidence, mark: str) -> Evidence:
    return evidence if mark in evidence.marks else replace(evidence, marks=(*evidence.marks, mark))


def _merge_two(one: Evidence, other: Evidence) -> Evidence:
    shared = [mark for mark in one.marks if mark in other.marks]
    sometimes = [mark for mark in (*one.marks, *other.marks) if mark in _SOMETIMES]
    same_label = label_words(one.label) == label_words(other.label)
    return Evidence(
        path=_common_path(one.path, other.path),
        part=one.part,
        label=one.label if same_label else "",
        after=_trimmed(text if text in other.after else GAP for text in one.after),
        before=_trimmed(text if text in other.before else GAP for text in one.before),
        like=tuple(dict.fromkeys((*one.like, *other.like)))[:_MOST_SHAPES],
        font=one.font if one.font == other.font else "",
        place=one.place if one.place == other.place else 0,
        at=(one.at * one.seen + other.at * other.seen) // (one.seen + other.seen),
        marks=tuple(dict.fromkeys(shared + sometimes)),
        seen=one.seen + other.seen,
    )


def _common_path(one: tuple[str, ...], other: tuple[str, ...]) -> tuple[str, ...]:
    def keeping(step: str, names: Collection[str]) -> str:
        return _NAME.sub(lambda name: name[0] if name[0] in names else "", step)

    above = {name for step in other[:-1] for name in read_step(step)[1]}
    (tag, names), (other_tag, other_names) = read_step(one[-1]), read_step(other[-1])
    own = keeping(one[-1], other_names)
    if own == tag and has_class(names) and has_class(other_names):
        own += SOME_CLASS
    return (*(keeping(step, above) for step in one[:-1]), own if tag == other_tag else "*" + own[len(tag) :])


def has_class(names: Iterable[str]) -> bool:
    return any(name[0] == "." for name in names)


def _trimmed(texts: Iterable[str]) -> tuple[str, ...]:
    kept = list(texts)
    while kept and kept[-1] == GAP:
        kept.pop()
    return tuple(kept)


def to_attributes(evidence: Evidence, selector: str, regex: str) -> dict[str, str]:
    """The attributes of an `<evidence>` element. Only the two nearest fixed texts on each side are written."""

    def nearest(texts: tuple[str, ...]) -> tuple[str, ...]:
        fixed = [place for place, text in enumerate(texts) if text != GAP][:2]
        return texts[: fixed[-1] + 1] if fixed else ()

    written = {
        "label": evidence.label,
        "after": " | ".join(reversed(nearest(evidence.after))),
        "before": " | ".join(nearest(evidence.before)),
        "like": " | ".join(evidence.like),
        "in": " ".join(evidence.path),
        "part": evidence.part,
        "font": evidence.font,
        "place": str(evidence.place or ""),
        "at": str(evidence.at or ""),
        "is": " ".join(evidence.marks),
        "seen": str(evidence.seen),
        "for": fingerprint(selector, regex),
    }
    return {name: value for name, value in written.items() if value}


def from_attributes(written: dict[str, str], selector: str, regex: str) -> Evidence | None:
    """None where there is none, or the selector was edited since."""
    if written.get("for") != fingerprint(selector, regex) or not written.get("in", "").split():
        return None

    def listed(name: str) -> tuple[str, ...]:
        return tuple(text.strip() for text in written.get(name, "").split("|") if text.strip())[:REACH]

    def number(name: str) -> int:
        return int(text[:9]) if (text := written.get(name, "").strip()).isdecimal() else 0

    return Evidence(
        path=tuple(written["in"].split()[-2 * NEAR_STEPS :]),
        part=written.get("part", "").strip(),
        label=written.get("label", "").strip(),
        after=listed("after")[::-1],
        before=listed("before"),
        like=listed("like"),
        font=written.get("font", "").strip(),
        place=number("place"),
        at=number("at"),
        marks=tuple(written.get("is", "").split()),
        seen=max(number("seen"), 1),
    )
