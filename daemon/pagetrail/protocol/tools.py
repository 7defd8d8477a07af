"""The messages of the popup, the overlay and the picker."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from pagetrail.protocol.messages import ElementNumber, Id, ShortText


class Pick(Struct):
    """A field, with the elements that hold its values and those that were wrongly taken for it."""

    name: ShortText
    elements: Annotated[list[ElementNumber], Meta(max_length=50)]
    rejected: Annotated[list[ElementNumber], Meta(max_length=50)] = []


class Pointing(Struct):
    """The body of `POST /api/pointing`, which is answered with a Preview.

    `in_rows` is left out to let the page decide. `suggest` replaces the picks, and `save` writes the template.
    """

    snapshot: Id
    concept: ShortText
    picks: Annotated[list[Pick], Meta(max_length=50)]
    in_rows: bool | None = None
    step: Literal["preview", "suggest", "save"] = "preview"


class Mark(Struct):
    """A named part of a snapshot, to be drawn on the live page. A field has `level` 0, and no `block` id."""

    name: str
    level: int
    elements: list[ElementNumber]
    block: str = ""


class Renaming(Struct):
    """The body of `POST /api/block-names`: a name for a block of the snapshot. An empty one gives it its own back."""

    snapshot: Id
    block: Id
    name: ShortText


class Preview(Struct):
    """`marks` has the matches of each pick, and `table` a column a pick for the first records."""

    picks: list[Pick]
    marks: list[Mark]
    in_rows: bool
    records: int
    table: list[list[str]]
    patterns: list[str]
    file: str = ""


class Repair(Struct):
    """A template's redesign. `POST /api/repairs/KEY` makes all the changes in `diff`, if there are any.

    `values` are some of the page's, before and after, and `verdict` is what checking it on stored pages gave.
    """

    key: str
    summary: str
    diff: list[str]
    values: list[str]
    verdict: str


class MadeRepair(Struct):
    """A recent repair of the page's template. `POST /api/undo/NUMBER` takes it back."""

    number: int
    summary: str


class PageSummary(Struct):
    """What a snapshot gave: the answer to `GET /api/snapshots/ID`, or 404 until it has been read."""

    marks: list[Mark]
    templates: list[str]
    records: dict[str, int]
    problems: list[str]
    repairs: list[Repair]
    made_repairs: list[MadeRepair] = []


class Entrance(Struct):
    """The answer to `POST /api/dashboard`: an address that opens the dashboard once."""

    url: str
