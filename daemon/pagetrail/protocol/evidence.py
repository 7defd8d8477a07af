"""The stored form of evidence."""

from typing import Literal

import msgspec


class StoredEvidence(msgspec.Struct):
    """The form in which evidence lasts, in the facts and in backups. One that names no version is of the first.

    The conversions go by the names of fields. A test fails as soon as `Evidence` and this differ in any.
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
    known: tuple[int, ...] = ()
    version: Literal[1] = 1
