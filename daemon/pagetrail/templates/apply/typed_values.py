"""Gives a value its type, from what the page says for machines where it does, and else from its words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import islice

from pagetrail.page.links import absolute
from pagetrail.page.text import visible_text
from pagetrail.page.tree import Element, PageTree
from pagetrail.records.model import TypedValue, ValueType
from pagetrail.records.typed import NotTyped, typed
from pagetrail.records.typed.comparing import instant
from pagetrail.selectors.values import Value

_LEVELS_AROUND = 3
_YEAR = re.compile(r"\d{4}")
# On these, `datetime` says when the text was edited.
_EDITS = ("del", "ins")


def typed_value(page: PageTree, value: Value, kind: ValueType, language: str, *, is_whole: bool) -> TypedValue:
    """Raises `NotTyped`. `is_whole` is false for a part of an element's text, of which its attributes do not speak."""
    element = value.node if is_whole and not isinstance(value.node, str) else None
    if kind == "url":
        link = None if element is None else element.get("href")
        is_relative = value.text.startswith(("/", "./", "../"))
        return typed(absolute(page, element, link or value.text) if link or is_relative else value.text, kind)
    if kind not in ("date", "datetime"):
        return typed(value.text, kind, language)
    stated = None if element is None else stated_time(page, element, kind)
    if stated and stated.type == "datetime":
        return stated
    try:
        written = typed(value.text, kind, language, page.seen)
    except NotTyped:
        if stated is None:
            raise
        return stated
    return written if stated is None or _is_near(written, stated) else stated


def _is_near(written: TypedValue, stated: TypedValue) -> bool:
    """The words may add the time of day, or name the day in the reader's zone where the attribute is in UTC."""
    return not written.between and abs(instant(written.value[:10]) - instant(stated.value)) <= timedelta(days=1)


def stated_time(page: PageTree, element: Element, kind: ValueType) -> TypedValue | None:
    """The time that the markup gives for machines."""
    for written in _machine_times(page, element):
        with suppress(NotTyped):
            return typed(written, kind)
    return None


def _machine_times(page: PageTree, element: Element) -> Iterator[str]:
    """The `datetime` of the element, of one around it, or of the only one within."""
    for outer in (element, *islice(element.iterancestors(), _LEVELS_AROUND)):
        if outer.tag not in _EDITS:
            yield outer.get("datetime", "")
    yield element.get("content", "")
    within = [inner for inner in element.iterfind(".//*[@datetime]") if inner.tag not in _EDITS]
    times = {inner.get("datetime", "") for inner in within}
    if len(times) == 1 and not _YEAR.search(visible_text(page, element, dict.fromkeys(within, " "))):
        yield times.pop()
