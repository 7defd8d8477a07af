"""Records as a flat, typed table, and that table as Parquet."""

import io
from datetime import datetime

import pandas as pd
import pyarrow.parquet as pq
import pytest

from pagetrail.records.model import Field, Record
from pagetrail.records.parquet import write_parquet
from pagetrail.records.table import Table, fields_of
from pagetrail.records.typed import typed
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.resolve.library import Library
from support.shop import shop_template


def field(kind, *values):
    return Field(list(values), typed=[typed(value, kind) for value in values] if kind else [])


def record(source="template", /, **fields):
    return Record("urn:example", "product", "1", fields, source=source)


def rows(*records):
    table = Table(fields_of(records), {"url": "text"})
    return [table.row(each, url="https://shop.test/") for each in records]


def cells(name, *fields):
    return [row[name] for row in rows(*(record(**{name: each}) for each in fields))]


def parquet(table, records):
    write_parquet(table.columns, map(table.row, records), output := io.BytesIO())
    return pq.read_table(io.BytesIO(output.getvalue()))


def shop_table(concept="Product"):
    library = Library([read_template_file("shop.icdl", shop_template().encode())])
    return Table(library.fields_of(concept), {})


TYPED = record(price=field("money", "1.299,50 €"), pages=field("integer", "320"), out=field("date", "2 Jan 2027"))


def test_pandas_finds_numbers_and_dates():
    frame = pd.DataFrame(rows(TYPED))
    assert [frame[name].dtype.kind for name in ("price", "pages", "out")] == ["f", "i", "M"]
    assert [frame[name][0] for name in ("price", "pages", "out")] == [1299.5, 320, datetime(2027, 1, 2)]


def test_each_price_keeps_its_own_currency():
    found = rows(*(record(price=field("money", text)) for text in ("£3", "4 €", "5")))
    assert [(row["price"], row["price_currency"]) for row in found] == [(3, "GBP"), (4, "EUR"), (5, None)]


def test_a_missing_field_is_none():
    full, bare = rows(TYPED, record())
    assert list(bare) == list(full) and bare["price"] is bare["price_text"] is None


def test_several_texts_are_joined():
    assert cells("author", field(None, "Ann", "Bo")) == ["Ann | Bo"]


def test_of_several_numbers_the_first_is_taken_and_all_stay_as_text():
    [row] = rows(record(price=field("money", "$5", "$7")))
    assert (row["price"], row["price_text"]) == (5, "$5 | $7")


def test_what_is_no_number_is_missing_and_stays_as_text():
    _, row = rows(TYPED, record(price=Field(["Ask us"], typed=[None])))
    assert (row["price"], row["price_text"]) == (None, "Ask us")


def test_an_integer_too_large_for_a_column_is_missing():
    assert cells("code", field("integer", "9" * 30), field("integer", "7")) == [None, 7]


def test_a_type_from_one_site_is_applied_to_another():
    assert cells("price", field(None, "$2.50"), field("money", "$4")) == [2.5, 4]


def test_integers_beside_decimals_become_decimals():
    assert list(map(repr, cells("size", field("integer", "3"), field("decimal", "3.5")))) == ["3.0", "3.5"]


def test_dates_beside_numbers_stay_text():
    assert cells("age", field("integer", "3 years"), field("date", "2 Jan 2027")) == ["3 years", "2 Jan 2027"]


def test_a_link_is_given_as_its_address():
    assert cells("shop", Field(["Buy"], typed=[typed("https://a.test/", "url")])) == ["https://a.test/"]


def test_spellings_of_one_name_share_a_column():
    found = rows(record(Name=field(None, "A")), record(name=field(None, "B")))
    assert [row["Name"] for row in found] == ["A", "B"] and "name" not in found[0]


@pytest.mark.parametrize("name", ["url", "URL", "source", "site"])
def test_a_field_named_like_one_of_the_records_own_columns_gets_a_prefix(name):
    [row] = rows(record(**{name: field(None, "the field")}))
    assert (row[f"field_{name}"], row["url"], row["source"]) == ("the field", "https://shop.test/", "template")


def test_a_field_keeps_its_name_beside_a_column_made_for_another():
    [row] = rows(record(price=field("money", "£3"), price_currency=field(None, "pounds")))
    assert (row["price_currency"], row["field_price_currency"]) == ("pounds", "GBP")


def test_a_price_in_a_pages_own_data_is_a_number():
    [row] = rows(record("json-ld", **{"offers.price": field(None, "9.90"), "sku": field(None, "007")}))
    assert (row["offers.price"], row["sku"]) == (9.9, "007")


def test_templates_give_the_columns_before_any_page_is_read():
    assert shop_table().columns == {
        **dict.fromkeys(("concept", "id", "name", "materials", "model", "source", "iri", "repaired"), "text"),
        **{"price": "decimal", "price_currency": "text", "price_text": "text"},
    }


def test_another_concept_has_none_of_those_fields():
    assert list(shop_table("article").columns) == ["concept", "id", "source", "iri", "repaired"]


def test_parquet_holds_the_rows():
    table = Table(fields_of([TYPED]), {})
    assert parquet(table, [TYPED, record()]).to_pylist() == [table.row(TYPED), table.row(record())]


def test_parquet_has_one_schema_whatever_the_rows():
    table = shop_table()
    assert parquet(table, []).schema == parquet(table, [record()]).schema == parquet(table, [TYPED]).schema
