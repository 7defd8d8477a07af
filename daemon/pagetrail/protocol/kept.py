"""The form in which a reading lasts: in `pages.kept`, in backups and in bundles.

Users' files hold it, and nothing is left from which to read those pages again. So it shares no type with the code that
reads pages. A field may be added with a default; any other change needs a new version, and a conversion from this one.
"""

from typing import Literal

from msgspec import Struct


class KeptBlock(Struct):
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


class KeptRegions(Struct):
    starts: list[int]
    owners: list[int]
    parents: list[int]
    areas: list[int]


class KeptSegmentation(Struct):
    blocks: list[KeptBlock]
    regions: KeptRegions
    paths: list[str]
    layout: str


class KeptTyped(Struct, omit_defaults=True):
    type: Literal["integer", "decimal", "money", "date", "datetime", "url"]
    value: str
    currency: str = ""
    between: tuple[str, str] | None = None


class KeptField(Struct, omit_defaults=True):
    values: list[str]
    elements: list[int] = []
    origin: Literal["found", "kept", "repaired"] = "found"
    iri: str = ""
    typed: list[KeptTyped | None] = []


class KeptLink(Struct):
    attribute: str
    iri: str
    record: str


class KeptRecord(Struct, omit_defaults=True):
    iri: str
    concept: str
    id: str | None
    fields: dict[str, KeptField]
    elements: list[int] = []
    source: Literal["template", "json-ld", "microdata", "rdfa", "opengraph"] = "template"
    classes: list[str] = []
    links: list[KeptLink] = []
    lacking: list[str] = []


class KeptLabel(Struct, omit_defaults=True):
    element: int
    name: str
    begins: bool = False


class KeptReferral(Struct):
    address: str
    template: str
    concept: str
    iri: str
    id: str | None


class KeptOutcome(Struct, omit_defaults=True):
    template: str
    file: str
    matched: bool
    reason: str = ""
    found: list[str] = []
    missing: list[str] = []


class KeptProblem(Struct):
    file: str
    line: int
    message: str
    severity: Literal["error", "warning"] = "warning"


class KeptText(Struct, omit_defaults=True):
    value: str
    datatype: str = ""
    language: str = ""


class KeptStatement(Struct):
    subject: str
    predicate: str
    object: str | KeptText


class KeptDrift(Struct):
    file: str
    line: int
    template: str
    field: str
    key: str
    state: Literal["repaired", "wrong"]
    selector: str
    xpath: str
    evidence: dict[str, str]


class KeptIdentity(Struct):
    iri: str
    id: str | None


class KeptSameAs(Struct):
    iri: str
    canonical: KeptIdentity
    likeness: str
    is_plain: bool


class KeptExtraction(Struct, omit_defaults=True):
    records: list[KeptRecord] = []
    labels: list[KeptLabel] = []
    referrals: list[KeptReferral] = []
    outcomes: list[KeptOutcome] = []
    problems: list[KeptProblem] = []
    statements: list[KeptStatement] = []
    kept_from: list[str] = []
    drifts: list[KeptDrift] = []
    claims: list[KeptSameAs] = []


class KeptFindings(Struct):
    extraction: KeptExtraction
    regions: KeptRegions


class KeptReading(Struct):
    """One that names no version is of the first."""

    segmentation: KeptSegmentation
    findings: KeptFindings
    version: Literal[1] = 1
