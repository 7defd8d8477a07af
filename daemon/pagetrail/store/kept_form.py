"""The form in which a reading lasts: in `pages.kept`, in backups and in bundles.

Users' files hold it, and nothing is left from which to read those pages again. So it shares no type with the code that
reads pages. A field may be added with a default; any other change needs a new version, and a conversion from this one.
"""

from typing import Literal

from msgspec import Struct


class Block(Struct):
    id: str
    name: str
    role: Literal[
        "Header", "Footer", "Menu", "Logo", "Content", "Advertisement", "External Link", "Form", "Sidebar", "Dialog"
    ]
    level: int
    parent: str | None
    elements: list[int]
    box: tuple[int, int, int, int]
    characters: int


class Regions(Struct):
    starts: list[int]
    owners: list[int]
    parents: list[int]
    areas: list[int]


class Segmentation(Struct):
    blocks: list[Block]
    regions: Regions
    paths: list[str]
    layout: str


class Typed(Struct, omit_defaults=True):
    type: Literal["integer", "decimal", "money", "date", "url"]
    value: str
    currency: str = ""


class Field(Struct, omit_defaults=True):
    values: list[str]
    elements: list[int] = []
    origin: Literal["found", "kept", "repaired"] = "found"
    iri: str = ""
    typed: list[Typed | None] = []


class Link(Struct):
    attribute: str
    iri: str
    record: str


class Record(Struct, omit_defaults=True):
    iri: str
    concept: str
    id: str | None
    fields: dict[str, Field]
    elements: list[int] = []
    source: Literal["template", "json-ld", "microdata", "rdfa", "opengraph"] = "template"
    classes: list[str] = []
    links: list[Link] = []


class Label(Struct):
    element: int
    name: str


class Referral(Struct):
    address: str
    template: str
    concept: str
    iri: str
    id: str | None


class Outcome(Struct, omit_defaults=True):
    template: str
    file: str
    matched: bool
    reason: str = ""
    found: list[str] = []
    missing: list[str] = []


class Problem(Struct):
    file: str
    line: int
    message: str
    severity: Literal["error", "warning"] = "warning"


class Text(Struct, omit_defaults=True):
    value: str
    datatype: str = ""
    language: str = ""


class Statement(Struct):
    subject: str
    predicate: str
    object: str | Text


class Drift(Struct):
    file: str
    line: int
    template: str
    field: str
    key: str
    state: Literal["repaired", "wrong"]
    selector: str
    xpath: str
    evidence: dict[str, str]


class Extraction(Struct, omit_defaults=True):
    records: list[Record] = []
    labels: list[Label] = []
    referrals: list[Referral] = []
    outcomes: list[Outcome] = []
    problems: list[Problem] = []
    statements: list[Statement] = []
    kept_from: list[str] = []
    drifts: list[Drift] = []


class Findings(Struct):
    extraction: Extraction
    regions: Regions


class KeptReading(Struct):
    """One that names no version is of the first."""

    segmentation: Segmentation
    findings: Findings
    version: Literal[1] = 1
