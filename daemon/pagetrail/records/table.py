"""Records as a flat table: a row a record, and a typed column a field.

A text field's values are joined with ` | `. A number or date is the field's first value, and beside it stands
`NAME_text` with all that the page said, so nothing is lost where there are several values or none could be read.
Money also has `NAME_currency`, and is never converted. What is missing is None.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol

from pagetrail.records.model import Field, TypedValue, ValueType
from pagetrail.records.names import name_key
from pagetrail.records.typed import NotTyped, typed
from pagetrail.records.typed.comparing import instant

ColumnType = Literal["text", "integer", "decimal", "date", "time"]
# A date is a datetime at midnight, since pandas takes a column of plain dates for objects.
Cell = str | int | float | datetime | None
TableRow = dict[str, Cell]
# A field's name, and the type of its values if that is known.
FieldType = tuple[str, ValueType | None]

SEPARATOR = " | "
# No field gets one of these names, so each means the same in every table.
_OWN_COLUMNS = (
    *("concept", "id", "source", "iri", "url", "repaired"),
    *("site", "first_seen", "last_seen", "seconds_in_view", "day"),
)
_FAMILIES_WIDEST_FIRST: tuple[tuple[ValueType, ...], ...] = (("money", "decimal", "integer"), ("datetime", "date"))
# In these a point is always a decimal point, so `1.125` cannot be read two ways.
_WRITTEN_FOR_MACHINES = ("json-ld", "opengraph")
_PLAIN_NUMBER = re.compile(r"-?[0-9]+\.[0-9]+")
_INTEGER_RANGE = range(-(2**63), 2**63)
_COLUMN_TYPES: dict[ValueType | None, ColumnType] = {
    "integer": "integer",
    "decimal": "decimal",
    "money": "decimal",
    "date": "date",
    "datetime": "time",
}
# A page's embedded data declares no types, but schema.org and Open Graph say what these properties hold.
_EMBEDDED_TYPES: dict[str, ValueType] = {
    **dict.fromkeys(("price", "lowPrice", "highPrice", "amount", "ratingValue"), "decimal"),
    **dict.fromkeys(("ratingCount", "reviewCount"), "integer"),
    **dict.fromkeys(("datePublished", "dateModified"), "date"),
}


class AnyRecord(Protocol):
    """A record, stored or freshly extracted."""

    @property
    def concept(self) -> str: ...
    @property
    def id(self) -> str | None: ...
    @property
    def source(self) -> str: ...
    @property
    def iri(self) -> str: ...
    @property
    def fields(self) -> Mapping[str, Field]: ...


class Table:
    """The columns for some fields, and the way from a record to its row.

    `fields` come from the records themselves, by `fields_of`, or from the templates, by `Library.fields_of`. The
    latter gives the same columns whichever pages are read. `details` are further columns that the caller fills.
    """

    def __init__(self, fields: Iterable[FieldType], details: Mapping[str, ColumnType]) -> None:
        self._taken = {*_OWN_COLUMNS, *details}
        self._fields = {name_key(name): _FieldColumns(self._unused(name), kind) for name, kind in _merged(fields)}
        self.columns: dict[str, ColumnType] = {"concept": "text", "id": "text"}
        for field in self._fields.values():
            self.columns[field.name] = _COLUMN_TYPES.get(field.type, "text")
            if field.type == "money":
                field.currency = self._unused(f"{field.name}_currency")
                self.columns[field.currency] = "text"
            if field.type in _COLUMN_TYPES:
                field.text = self._unused(f"{field.name}_text")
                self.columns[field.text] = "text"
        self.columns |= {**details, "source": "text", "iri": "text", "repaired": "text"}

    def row(self, record: AnyRecord, **details: Cell) -> TableRow:
        """It has every column. A field that the table has no column for is left out."""
        row: TableRow = dict.fromkeys(self.columns)
        row.update(details, concept=record.concept, id=record.id, source=record.source, iri=record.iri)
        row["repaired"] = ", ".join(name for name, field in record.fields.items() if field.origin == "repaired") or None
        for name, field in record.fields.items():
            if field.values and (columns := self._fields.get(name_key(name))):
                row |= columns.cells(field, record.source)
        return row

    def _unused(self, name: str) -> str:
        """Case does not tell columns apart, since to many databases it does not."""
        while name.casefold() in self._taken:
            name = f"field_{name}"
        self._taken.add(name.casefold())
        return name


def fields_of(records: Iterable[AnyRecord]) -> Iterator[FieldType]:
    """Each field of each record, with the type that its values have."""
    for record in records:
        for name, field in record.fields.items():
            if record.source == "template":
                yield name, next((value.type for value in field.typed if value), None)
            else:
                yield name, _embedded_type(name)


def embedded_number(name: str, text: str) -> TypedValue | None:
    """The value of a property such as `price`, where it is written for machines."""
    is_number = _embedded_type(name) == "decimal" and (text.isdecimal() or _PLAIN_NUMBER.fullmatch(text))
    return TypedValue("decimal", text) if is_number else None


def _embedded_type(name: str) -> ValueType | None:
    return _EMBEDDED_TYPES.get(re.split("[.:]", name)[-1])


@dataclass
class _FieldColumns:
    """The names of one field's columns. Only some types have a column for the `currency` or the `text`."""

    name: str
    type: ValueType | None
    currency: str | None = None
    text: str | None = None

    def cells(self, field: Field, source: str) -> TableRow:
        if not field.values:
            return {}
        if self.type == "url" and field.typed:
            pairs = zip(field.values, field.typed, strict=True)
            return {self.name: SEPARATOR.join(address.value if address else text for text, address in pairs)}
        if self.type is None or self.text is None:
            return {self.name: SEPARATOR.join(field.values)}
        cells: TableRow = {self.text: SEPARATOR.join(field.values)}
        if value := _first_value(field, self.type, source):
            cells[self.name] = _cell(value.value, self.type)
            if self.currency:
                cells[self.currency] = value.currency or None
        return cells


def _merged(fields: Iterable[FieldType]) -> list[FieldType]:
    """Each field once, as it was first spelt, with a type that suits all its uses."""
    spellings: dict[str, str] = {}
    types: dict[str, set[ValueType]] = {}
    for name, kind in fields:
        known = types.setdefault(spellings.setdefault(name_key(name), name), set())
        if kind:
            known.add(kind)
    return [(name, _common_type(kinds)) for name, kinds in types.items()]


def _common_type(kinds: set[ValueType]) -> ValueType | None:
    """Numbers of several types take the widest, and so do times. Any other mixture is text."""
    for family in _FAMILIES_WIDEST_FIRST:
        if kinds.issubset(family):
            return next((kind for kind in family if kind in kinds), None)
    return next(iter(kinds)) if len(kinds) == 1 else None


def _first_value(field: Field, kind: ValueType, source: str) -> TypedValue | None:
    """A field that has its type only from another site's template is read now."""
    if field.typed and field.typed[0] is None:
        return None
    if field.typed and (value := field.typed[0]) and _common_type({value.type, kind}) == kind:
        return value
    if source in _WRITTEN_FOR_MACHINES and kind in ("decimal", "money") and _PLAIN_NUMBER.fullmatch(field.values[0]):
        return TypedValue(kind, field.values[0])
    with suppress(NotTyped):
        return typed(field.values[0], kind)
    return None


def _cell(spelling: str, kind: ValueType) -> Cell:
    if kind in ("date", "datetime"):
        # A month or a year is no day.
        if len(spelling) < len("2027-01-02"):
            return None
        return instant(spelling) if kind == "datetime" else datetime.fromisoformat(spelling)
    if kind == "integer":
        return int(spelling) if int(spelling) in _INTEGER_RANGE else None
    return float(spelling)
