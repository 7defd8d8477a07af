"""What lasts on disk has a form of its own, which the types in use must not leave behind."""

import msgspec
import pytest
from msgspec import inspect

from pagetrail.activity.reading import Reading
from pagetrail.facts.kept import decode_kept, encode_kept, kept_form
from pagetrail.protocol.evidence import StoredEvidence
from pagetrail.protocol.kept import KeptReading
from pagetrail.templates.evidence.model import Evidence
from pagetrail.templates.repair.memory import Memory
from pagetrail.templates.resolve.library import Library
from pagetrail.views.pages.pipeline import find_blocks, find_records
from support import shop


def shape(kind):
    """The names, types and defaults in a type, at every depth, whichever classes hold them."""
    if isinstance(kind, inspect.StructType):
        return {field.name: (shape(field.type), field.required, field.default) for field in kind.fields}
    if isinstance(kind, inspect.Type):
        return type(kind), shape(msgspec.structs.astuple(kind))
    return tuple(map(shape, kind)) if isinstance(kind, tuple) else kind


@pytest.mark.parametrize(("in_use", "stored"), [(Reading, KeptReading), (Evidence, StoredEvidence)])
def test_a_type_cannot_change_without_a_conversion_for_its_stored_form(in_use, stored):
    fields = shape(inspect.type_info(stored))
    del fields["version"]
    assert shape(inspect.type_info(in_use)) == fields


def test_a_kept_reading_names_its_version_and_comes_back_whole():
    page = shop.product()
    reading = Reading(find_blocks(page, "stable", []), find_records(page, Library([]), [], [], Memory()))
    assert msgspec.to_builtins(kept_form(reading))["version"] == 1
    assert decode_kept(encode_kept(reading)) == reading
