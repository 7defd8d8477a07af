"""What the extension records and sends to the daemon: snapshots and actions.

`scripts/generate_types.py` writes the extension's types from this file, connection.py and tools.py. Times are
milliseconds since 1970 UTC, durations are milliseconds, and lengths are CSS pixels.
"""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

PROTOCOL = 1
MAX_ELEMENTS = 200_000
MAX_DEPTH = 1_000
MAX_SNAPSHOT_BYTES = 64 * 1024 * 1024
MAX_BATCH_BYTES = 4 * 1024 * 1024
MAX_BATCH_ACTIONS = 500
MAX_URL_LENGTH = 8_000
MAX_LABEL_LENGTH = 300
MAX_TEXT_LENGTH = 10_000
MAX_VIEW_ELEMENTS = 2_000
# The label of a Fill where all that could name it would tell what was chosen.
UNNAMED_CHOICE = "a choice"
ROW_CHOICE = "a row"
# The time by the browser's clock when it sent the request.
CLOCK_HEADER = "Pagetrail-Clock"

Id = Annotated[str, Meta(pattern=r"\A[0-9A-Za-z_-]{1,64}\Z")]
Time = Annotated[int, Meta(ge=0, le=2**43)]
Duration = Annotated[int, Meta(ge=0, le=2**40)]
UtcOffset = Annotated[int, Meta(ge=-18 * 60, le=18 * 60)]
Url = Annotated[str, Meta(max_length=MAX_URL_LENGTH)]
ShortText = Annotated[str, Meta(max_length=MAX_LABEL_LENGTH)]
LongText = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]
ElementNumber = Annotated[int, Meta(ge=0, lt=MAX_ELEMENTS)]
Length = Annotated[int, Meta(ge=-(2**31), le=2**31)]
Area = Annotated[int, Meta(ge=0, le=2**31)]


class Style(Struct, frozen=True, omit_defaults=True):
    """How an element is drawn. `shown` is false if the element itself cannot be seen, for any reason.

    A `struck` element draws a line through what it holds. A `raised` one holds two digits, as cents are, above the
    line or in smaller type. `picture` is the address of a background from a style sheet, and may be relative.
    """

    shown: bool
    display: str
    position: str
    font_size: float
    font_weight: int
    struck: bool = False
    raised: bool = False
    picture: Url = ""


class InnerTree(Struct):
    """A shadow root or a frame's document, attached to the earlier element `host`.

    A shadow root's XML is wrapped in `<shadow-root>`, which is not an element and has no number.
    `url` is a frame's address, against which its links resolve.
    """

    kind: Literal["shadow", "frame"]
    host: ElementNumber
    xml: str
    url: Url = ""


class Snapshot(Struct):
    """A rendered page. It holds no time or id, so an unchanged page gives the same bytes.

    `xml` is the document element as well-formed XML without namespaces or comments. A character that an
    XML name cannot hold is written `_xHHHH_`, so `@click` is `_x0040_click`. Elements are numbered in
    document order: first `xml`, then each of `inner` in turn. `x`, `y`, `width`, `height` and `style`
    have an item an element. `x` and `y` are steps from the element before, so that an insertion changes
    few numbers; their running sums are positions in the top document. A `width` of -1 marks an inline
    element that was not measured. `style` indexes `styles`. `slots` pairs an element with the `<slot>`
    that shows it. `base_url` is given where links do not resolve against `url`.
    """

    protocol: int
    url: Url
    title: ShortText
    window: tuple[Length, Length]
    xml: str
    x: list[Length]
    y: list[Length]
    width: list[Length]
    height: list[Length]
    style: list[ElementNumber]
    styles: list[Style]
    inner: list[InnerTree] = []
    slots: list[tuple[ElementNumber, ElementNumber]] = []
    base_url: Url = ""
    trimmed: bool = False


class Upload(Struct):
    """The query of `POST /api/snapshots`, whose body is a gzipped Snapshot.

    With `base`, the body is a gzipped Patch against that stored snapshot. The answer 409 asks for the whole.
    """

    protocol: int
    id: Id
    visit: Id
    time: Time
    base: Id | None = None


class Patch(Struct):
    """A snapshot's JSON as new text and `[start, length]` runs of the base's UTF-8 bytes, with its hex SHA-256."""

    parts: list[tuple[Area, Area] | str]
    sha256: str


class Target(Struct, omit_defaults=True):
    """The element acted on. `label` and the nearest `heading` make the action readable without its snapshot."""

    snapshot: Id | None = None
    element: ElementNumber | None = None
    label: ShortText = ""
    heading: ShortText = ""


class Action(Struct, tag_field="kind", tag=str.lower, omit_defaults=True):
    """Something that a visitor did. `id` makes a retry harmless; `offset` is minutes east of UTC."""

    id: Id
    visit: Id
    time: Time
    offset: UtcOffset
    url: Url


class Arrive(Action):
    """Begins a visit from outside. `source` is the host that led here, and `search` the words searched there."""

    title: ShortText
    source: ShortText = ""
    search: ShortText = ""


class Navigate(Action):
    """Begins a visit that follows the recorded visit `previous`."""

    title: ShortText
    previous: Id


class Select(Action):
    """`prefix` and `suffix` are the few words around the text, which find it again."""

    target: Target
    text: LongText
    prefix: ShortText = ""
    suffix: ShortText = ""


class Copy(Select):
    """The text is empty where it was copied from a field."""


class Click(Action):
    """`shape` says what was clicked, where it has no label. `row` tells it from the same control in other rows."""

    target: Target
    row: ShortText = ""
    shape: Literal["link", "button", "picture", "space"] | None = None


class Unanswered(Action):
    """Nothing happened in the second after the Click whose id is `click`. A slow answer has it `withdrawn`."""

    click: Id
    withdrawn: bool = False


class Fill(Action):
    """The target's label names the field or its group, never its value. `form` is the form's name, if it has one."""

    target: Target
    form: ShortText = ""


class Submit(Action):
    target: Target
    form: ShortText = ""


class View(Action):
    """What showed for `duration` from `time` on, while the visitor was present.

    Each visible pixel of the window counts once, for the innermost element on top there: `areas[i]` pixels
    for `elements[i]`. A moving pointer was over the element `pointer` for `pointer_duration`.
    """

    snapshot: Id
    duration: Annotated[int, Meta(ge=0, le=120_000)]
    window_area: Area
    elements: Annotated[list[ElementNumber], Meta(max_length=MAX_VIEW_ELEMENTS)]
    areas: Annotated[list[Area], Meta(max_length=MAX_VIEW_ELEMENTS)]
    pointer: ElementNumber | None = None
    pointer_duration: Duration = 0

    def __post_init__(self) -> None:
        if len(self.elements) != len(self.areas):
            raise ValueError("`elements` and `areas` differ in length")


class Search(Action):
    """`words` were typed into a search box, and the visit's address or page quotes them. It gives no log entry."""

    words: ShortText


class Uncaptured(Action):
    """A capture of the page threw. The error stays behind, since it may quote the page. It gives no log entry."""


class Leave(Action):
    """Ends a visit that lasted `duration`."""

    duration: Duration


AnyAction = Arrive | Navigate | Select | Copy | Click | Unanswered | Fill | Submit | View | Search | Uncaptured | Leave


class Batch(Struct):
    """The body of `POST /api/actions`. Each action is decoded alone, so a bad one does not block the rest."""

    protocol: int
    actions: Annotated[list[Raw], Meta(max_length=MAX_BATCH_ACTIONS)]


class Refusal(Struct):
    position: int
    reason: str


class Receipt(Struct):
    """Every action of the batch is on disk, except those refused, which no retry will change."""

    refused: list[Refusal]


class Failure(Struct):
    """The body of every error.

    400, 413 and 422 refuse a message for good; 422 is also the answer to what the browser's role may not do.
    401 asks for a new hello, 403 means that this browser was disconnected, 426 that the protocols differ, and
    5xx to try again later.
    """

    error: str
