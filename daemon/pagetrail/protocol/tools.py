"""The messages of the popup, the overlay and the picker."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from pagetrail.protocol.messages import ElementNumber, Id, ShortText, Url


class Pick(Struct):
    """A field, with the elements that hold its values and those that were wrongly taken for it.

    `source` is `text`, `address`, `picture` or `@attribute`. An empty `name`, `source` or `type` is guessed.
    `saved` is the field of the saved template that it stands for, which stays as it is while there are no `elements`.
    """

    name: ShortText
    elements: Annotated[list[ElementNumber], Meta(max_length=50)]
    rejected: Annotated[list[ElementNumber], Meta(max_length=50)] = []
    source: ShortText = ""
    type: ShortText = ""
    saved: ShortText = ""


class Coverage(Struct, frozen=True):
    """Changes to the pages that a template is for. `scope` is `page` for this one alone, or a folder's path."""

    scope: Url = ""
    added: Annotated[list[Url], Meta(max_length=200)] = []
    left_out: Annotated[list[Url], Meta(max_length=200)] = []


class Pointing(Struct):
    """The body of `POST /api/pointing`, which is answered with a Preview.

    `open` loads the picks of `template`, or with none given of the page's own. `suggest` adds picks, and `save`
    writes the template, unless its file is no longer at `version`. An empty `template` is a new one.
    `in_rows` is left out and `concept` empty to let the page decide. The preview is of `shown`, if the page has moved
    on from the `snapshot` that the picks are in.
    """

    snapshot: Id
    concept: ShortText
    picks: Annotated[list[Pick], Meta(max_length=200)]
    in_rows: bool | None = None
    step: Literal["open", "preview", "suggest", "save"] = "preview"
    template: ShortText | None = None
    version: ShortText = ""
    shown: Id | None = None
    coverage: Coverage = Coverage()
    lists_pages: bool = False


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


class Offer(Struct):
    """What a pick would give with another source."""

    source: str
    value: str


class FieldPreview(Struct):
    """`examples` hold the field's values in the first record. `untyped` is a value that is not of its type.

    It `keeps_rejected` values if no selector tells them from the right ones.
    """

    offers: list[Offer]
    source: str
    type: str
    examples: list[ElementNumber]
    untyped: str
    keeps_rejected: bool


class CoveredPage(Struct):
    url: str
    is_covered: bool
    records: int


class Preview(Struct):
    """`marks` and `fields` have an item a pick, and `table` a column a pick for the first records.

    `templates` are the site's, and `broken` its files that cannot be read. `joins` is the template that gives more of
    the same records, with its field `names`. The template is for `covered` of the visitor's `stored` pages, and
    `misses_page` if its patterns leave this one out.
    """

    picks: list[Pick]
    marks: list[Mark]
    in_rows: bool
    records: int
    table: list[list[str]]
    patterns: list[str]
    fields: list[FieldPreview]
    types: list[str]
    concept: str
    template: str
    version: str
    templates: list[str]
    is_changed: bool
    joins: str
    names: list[str]
    broken: list[str]
    folders: list[str]
    misses_page: bool
    stored: int
    covered: int
    pages: list[CoveredPage]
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
