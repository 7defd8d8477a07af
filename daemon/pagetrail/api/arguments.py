"""Checks what a program passes, so that a wrong value is named where it is given."""

import os
from collections.abc import Collection
from numbers import Integral
from pathlib import Path
from types import UnionType

from pagetrail.errors import PagetrailError

# What SQLite takes for a limit.
_MOST = 2**62


def check_type(name: str, value: object, kind: type | UnionType, wanted: str) -> None:
    if not isinstance(value, kind):
        raise PagetrailError(f"{name} must be {wanted}, not {type(value).__name__}")


def check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise PagetrailError(f"{name}: {value!r} is not one of {', '.join(map(repr, choices))}.")


def check_count(name: str, value: int | None, least: int = 0, most: int = _MOST) -> None:
    check_type(name, value, Integral | None, "a whole number")
    if value is not None and not least <= value <= most:
        raise PagetrailError(f"{name}: {value} is not in the range {least} to {most}.")


def source_name(source: str | os.PathLike[str]) -> str:
    """A path or an address, as text."""
    check_type("a source", source, str | os.PathLike, "a path or an address")
    name = os.fsdecode(source)
    if not name or "\0" in name:
        raise PagetrailError(f"{name!r} is neither a path nor an address")
    if name.startswith("file:///"):
        return str(Path.from_uri(name))
    return os.path.expanduser(name)  # noqa: PTH111 - a Path would respell the rest
