"""The lines of an archive, which is a backup or a study bundle. docs/studies.md describes the format."""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

from pagetrail.protocol.evidence import StoredEvidence
from pagetrail.protocol.kept import KeptReading
from pagetrail.protocol.messages import AnyAction, Id, ShortText, Time, Url

FORMAT = "pagetrail"
VERSION = 2
ACTIONS_A_LINE = 500
VISITS_A_LINE = 500
GRAPHS_A_LINE = 500
_SENT_GRAPH = r"\A(urn:pagetrail:[!-~]{1,300}|hidden:[0-9a-f]{8}:([0-9a-f][0-9a-f]){1,300})\Z"
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Line(Struct, tag_field="type", tag=lambda name: name.removesuffix("Line").lower(), omit_defaults=True):
    """Each line is a JSON object, whose `type` is its class's name in lower case, less `Line`."""


class HeaderLine(Line):
    """The first line. `format` is `FORMAT`, and `kind` an `ArchiveKind`."""

    format: str
    version: int
    kind: str = ""


class ChoicesLine(Line):
    """A backup's settings and sites."""

    everywhere: bool
    search_words: bool
    method: Literal["stable", "weight"]
    size_cap: Annotated[int, Meta(ge=0, lt=2**62)] | None
    sites: dict[ShortText, Literal["allow", "off", "block"]]


class TemplateLine(Line):
    """A file in the template folder, as it is now."""

    file: ShortText
    content: bytes


class VersionLine(Line):
    """A version of a template file that was in force from `time` on, or its removal."""

    file: ShortText
    host: ShortText
    time: Time
    content: bytes | None


class VisitorLine(Line):
    """A visitor whom later lines name.

    A backup has the `pseudonym` of one who may have made bundles, and the `disguise` that replaces their ids.
    """

    id: Id
    name: ShortText
    browser: ShortText = ""
    group: ShortText = ""
    pseudonym: Id | None = None
    disguise: Id | None = None


class EditionLine(Line):
    """The file has these visits as a bundle had them at `time`. One of which it holds nothing was left out then."""

    visitor: Id
    time: Time
    visits: Annotated[list[Id], Meta(max_length=VISITS_A_LINE)]


class PublishedLine(Line):
    """Graphs that were published to the stores whose address has this hash."""

    store: Id
    graphs: Annotated[list[Annotated[str, Meta(pattern=_SENT_GRAPH)]], Meta(max_length=GRAPHS_A_LINE)]


class Dropped(Struct):
    """What was read from a page version whose content was dropped to save space."""

    url: Url
    title: ShortText
    reading: KeptReading


class SnapshotLine(Line):
    """A snapshot. `page` is the digest of its page version.

    The first line to name a digest has its `content` or what is left of it, and any samples taken from it.
    """

    visitor: Id
    visit: Id
    id: Id
    time: Time
    page: Digest
    content: Raw = Raw()
    dropped: Dropped | None = None
    samples: list[tuple[Id, Time, StoredEvidence]] = []


class ActionsLine(Line):
    """Some of a visitor's actions, as the browser sent them."""

    visitor: Id
    actions: Annotated[list[AnyAction], Meta(max_length=ACTIONS_A_LINE)]


class EndLine(Line):
    """The last line, by which a file is known to be whole. `lines` counts those before it."""

    lines: int


Content = (
    ChoicesLine | TemplateLine | VersionLine | VisitorLine | EditionLine | PublishedLine | SnapshotLine | ActionsLine
)
ArchiveKind = Literal["backup", "study"]
