"""What extraction gives. These are stored, so they hold plain data alone."""

from typing import Literal

from msgspec import Struct


class Problem(Struct, frozen=True):
    """Shown as `file:line: message`. An error makes its file unusable; a warning does not."""

    file: str
    line: int
    message: str
    severity: Literal["error", "warning"] = "warning"

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {'warning: ' if self.severity == 'warning' else ''}{self.message}"


class Field(Struct, omit_defaults=True):
    """An attribute's values, and the elements that they were read from.

    `origin` is `kept` for values that only an earlier version of the template finds, and `repaired` for
    those found again after the site changed.
    """

    values: list[str]
    elements: list[int] = []
    origin: Literal["found", "kept", "repaired"] = "found"


class Record(Struct, omit_defaults=True):
    """What one page says of one object. `iri` joins what several pages say of it.

    `elements` are the roots of a repetition, and are empty for the page's subject.
    """

    iri: str
    concept: str
    id: str | None
    fields: dict[str, Field]
    elements: list[int] = []
    source: Literal["template", "json-ld", "microdata", "rdfa", "opengraph"] = "template"


class Label(Struct, frozen=True):
    """A template's name for an element."""

    element: int
    name: str


class Referral(Struct, frozen=True):
    """The page at `address`, once visited, gets `template` and describes the record `iri`."""

    address: str
    template: str
    concept: str
    iri: str
    id: str | None


class Outcome(Struct, omit_defaults=True):
    """How one of the host's templates fared on a page. Fields are named `concept.attribute`."""

    template: str
    file: str
    matched: bool
    reason: str = ""
    found: list[str] = []
    missing: list[str] = []


class Extraction(Struct, omit_defaults=True):
    records: list[Record] = []
    labels: list[Label] = []
    referrals: list[Referral] = []
    outcomes: list[Outcome] = []
    problems: list[Problem] = []
