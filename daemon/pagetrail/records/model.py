"""What extraction gives. These are stored, so they hold plain data alone."""

from typing import Literal

from msgspec import Struct

ValueType = Literal["integer", "decimal", "money", "date", "datetime", "url"]
Origin = Literal["found", "kept", "repaired"]
Source = Literal["template", "json-ld", "microdata", "rdfa", "opengraph"]

# Why a template does not apply to a page that its addresses cover.
OTHER_KIND = "the page lacks the fields that mark its kind"


class Problem(Struct, frozen=True):
    """Something wrong, shown as `file:line: message`. An error makes its file unusable; a warning does not."""

    file: str
    line: int
    message: str
    severity: Literal["error", "warning"] = "warning"

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {'warning: ' if self.severity == 'warning' else ''}{self.message}"


class TypedValue(Struct, frozen=True, omit_defaults=True):
    """A value in its standard spelling: `1299.00`, `2027-01-02` or an absolute URL.

    `currency` is an ISO 4217 code or, where several currencies share the page's symbol, that symbol. A time that
    was given as "3 hours ago" lies `between` two instants, and is spelt no finer than that: `2027-01` for months.
    """

    type: ValueType
    value: str
    currency: str = ""
    between: tuple[str, str] | None = None


class Field(Struct, omit_defaults=True):
    """An attribute's values, and the elements that they were read from.

    `origin` is `kept` for values that only an earlier version of the template finds, and `repaired` for
    those found again after the site changed. If the attribute has a type, `typed` has an item a value,
    which is None where the value stays text. `iri` is the attribute's.
    """

    values: list[str]
    elements: list[int] = []
    origin: Origin = "found"
    iri: str = ""
    typed: list[TypedValue | None] = []


class Link(Struct, frozen=True):
    """An attribute, with its `iri`, whose value is another record."""

    attribute: str
    iri: str
    record: str


class Record(Struct, omit_defaults=True):
    """What one page says of one object. `iri` joins what several pages say of it.

    `elements` are the roots of a repetition, and are empty for the page's subject. `classes` are the
    IRIs of the concept and of those that it inherits from. `lacking` names the fields that were looked for in vain.
    """

    iri: str
    concept: str
    id: str | None
    fields: dict[str, Field]
    elements: list[int] = []
    source: Source = "template"
    classes: list[str] = []
    links: list[Link] = []
    lacking: list[str] = []


class RdfLiteral(Struct, frozen=True, omit_defaults=True):
    """An RDF literal."""

    value: str
    datatype: str = ""
    language: str = ""


class Statement(Struct, frozen=True):
    """A triple from a template's `<statements>`. A plain string is an IRI."""

    subject: str
    predicate: str
    object: str | RdfLiteral


class Label(Struct, frozen=True, omit_defaults=True):
    """A template's name for an element or, if it `begins` a block of several, for that block."""

    element: int
    name: str
    begins: bool = False


class Referral(Struct, frozen=True):
    """A link that a template follows: the page at `address`, once visited, gets `template` and describes `iri`."""

    address: str
    template: str
    concept: str
    iri: str
    id: str | None


class Identity(Struct, frozen=True):
    """What a record is known by."""

    iri: str
    id: str | None


class SameAs(Struct, frozen=True):
    """A page's claim that its subject, known there as `iri`, is the record at its canonical address.

    Pages of one thing have the same `likeness`. A claim that `is_plain` only leaves out the way to the page.
    """

    iri: str
    canonical: Identity
    likeness: str
    is_plain: bool


class Outcome(Struct, omit_defaults=True):
    """How one of the host's templates fared on a page. Fields are named `concept.attribute`."""

    template: str
    file: str
    matched: bool
    reason: str = ""
    found: list[str] = []
    missing: list[str] = []

    @property
    def is_lacking(self) -> bool:
        """Whether the template's addresses cover the page, and it did not give every field there."""
        return bool(self.missing) or self.reason == OTHER_KIND

    def in_words(self) -> str:
        missing = f"; nothing found for {', '.join(self.missing)}" if self.missing else ""
        return f'"{self.template}" ' + (f"matched{missing}" if self.matched else f"did not match: {self.reason}")


class Drift(Struct, frozen=True):
    """A selector that the site has changed under. `field` is empty for a selector of rows.

    It was `repaired`, or else it found the `wrong` thing, which was refused, or no rows. `xpath` is the proposed
    change, if there is one, with the attributes of its `<evidence>`.
    """

    file: str
    line: int
    template: str
    field: str
    key: str
    state: Literal["repaired", "wrong"]
    selector: str
    xpath: str
    evidence: dict[str, str]

    def __str__(self) -> str:
        name = self.field or "the rows"
        if self.state == "repaired":
            return f"the site has changed; {name} was found again, and is marked as repaired"
        if not self.field:
            return "the site has changed; the page has a list, but the selector of the rows finds none of it"
        return f"the site has changed; the selector of {name} now finds something else, so it gives nothing"


class Extraction(Struct, omit_defaults=True):
    """All that was found on one page. `kept_from` names the templates whose earlier versions gave values."""

    records: list[Record] = []
    labels: list[Label] = []
    referrals: list[Referral] = []
    outcomes: list[Outcome] = []
    problems: list[Problem] = []
    statements: list[Statement] = []
    kept_from: list[str] = []
    drifts: list[Drift] = []
    claims: list[SameAs] = []
