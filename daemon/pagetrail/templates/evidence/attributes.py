"""Writes evidence as the attributes of an `<evidence>` element, and reads it back."""

import zlib

from pagetrail.templates.evidence.model import GAP, NEAR_STEPS, REACH, Evidence

_FINGERPRINT_LENGTH = 6
_LANDMARKS_WRITTEN = 2
# For what was edited by hand.
_MOST_STEPS = 2 * NEAR_STEPS
_MOST_DIGITS = 9


def fingerprint(selector: str, regex: str) -> str:
    """Ties evidence to the selector that it was gathered for, so that an edit voids it."""
    return f"{zlib.crc32(f'{selector.strip()} {regex}'.encode()):08x}"[:_FINGERPRINT_LENGTH]


def to_attributes(evidence: Evidence, selector: str, regex: str) -> dict[str, str]:
    """The attributes of an `<evidence>` element. Of the landmarks on each side, only the nearest are written."""

    def nearest(texts: tuple[str, ...]) -> tuple[str, ...]:
        fixed = [place for place, text in enumerate(texts) if text != GAP][:_LANDMARKS_WRITTEN]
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
    """The evidence that was written for this selector. None if there is none, or the selector was edited since."""
    if written.get("for") != fingerprint(selector, regex) or not written.get("in", "").split():
        return None

    def listed(name: str) -> tuple[str, ...]:
        return tuple(text.strip() for text in written.get(name, "").split("|") if text.strip())[:REACH]

    def number(name: str) -> int:
        return int(text[:_MOST_DIGITS]) if (text := written.get(name, "").strip()).isdecimal() else 0

    return Evidence(
        path=tuple(written["in"].split()[-_MOST_STEPS:]),
        part=written.get("part", "").strip(),
        label=written.get("label", "").strip(),
        after=tuple(reversed(listed("after"))),
        before=listed("before"),
        like=listed("like"),
        font=written.get("font", "").strip(),
        place=number("place"),
        at=number("at"),
        marks=tuple(written.get("is", "").split()),
        seen=max(number("seen"), 1),
    )
