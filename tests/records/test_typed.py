"""Prices, numbers and dates are read as a person would read them, or not at all."""

import csv
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pagetrail.records.typed import NotTyped, typed, typed_term

# Noon, so that it is this day in most zones.
SEEN = round(datetime(2027, 3, 10, 12, 20, 30).astimezone().timestamp() * 1000)


def read(text, kind, language="", seen=None):
    try:
        value = typed(text, kind, language, seen)
    except NotTyped:
        return None
    return f"{value.value} {value.currency}".strip()


def table(rows):
    """Lines of `language | text | value`, in which a value of `-` is a refusal."""
    cells = [[cell.strip() for cell in line.split(" | ")] for line in rows.strip("\n").splitlines()]
    cases = [(language, text, None if value == "-" else value) for language, text, value in cells]
    return pytest.mark.parametrize(("language", "text", "expected"), cases)


@table("""
   | $5 Million | 5000000 $
   | £4.5m | 4500000 GBP
   | $500K | 500000 $
   | $1.2bn | 1200000000 $
   | ₹2.5 crore | 25000000 INR
de | 1,2 Mio. € | 1200000 EUR
de | 2 Billionen € | 2000000000000 EUR
fr | 4,5 M€ | 4500000 EUR
fr | 3 millions d'euros | 3000000 EUR
es | 3 mil € | 3000 EUR
ja | 3,980万円 | 39800000 JPY
ja | 1億2000万円 | -
   | Lowest price in 30 days | -
   | Only 3 left | -
sv | 2,5 mkr | 2500000
th | ฿3.5 ล้าน | 3500000 THB
pt | 12x de R$ 99,90 | -
de | Preis auf Anfrage, zzgl. 4,95 € Versand | -
   | $5 mil | -
   | $5 m | -
   | £9m² | -
   | 25 €/m² | 25 EUR
   | PHP Cookbook $30 | 30 $
   | $30 PHP Cookbook | 30 $
   | PHP Cookbook 30 | 30
   | iPhone 15 $799 | 799 $
   | PHP 1,500 | 1500 PHP
   | $30 CAD | 30 CAD
   | USD $30 | 30 USD
   | Price (EUR): 12 | 12 EUR
   | 1.299,00 EUR | 1299.00 EUR
   | CHF 1'299.– | 1299 CHF
   | 19,- € | 19 EUR
   | 35€99 | 35.99 EUR
   | $32⁹⁹ | 32.99 $
   | $29¹ | 29 $
   | $3.49⁹ | -
   | -$5.00 | -5.00 $
   | ₹1,23,456 | 123456 INR
   | Rp 150.000 | 150000 IDR
   | 1 299 zł | 1299 PLN
   | ١٢٫٥٠ EGP | 12.50 EGP
   | KWD 1.250 | 1.250 KWD
   | $3.499 | -
en | $3.499 | -
es-CL | $3.499 | 3499 $
de | 1,799 € | -
en | 1,799 € | 1799 EUR
da | 29.000,- | 29000
   | $10 - $20 | -
   | $10-20 | -
   | 10 to 20 € | -
   | $1-2 million | -
   | 2 for $5 | -
   | 4 payments of $12 | -
   | $24 95 | -
   | $30 $20 | -
   | 50p | -
   | 99¢ | -
   | 20% | -
   | Was $30 Now $20 | 20 $
   | $20 (save $10) | 20 $
   | $20 -33% | 20 $
   | $31.20 $31.20 | 31.20 $
   | $12.50 (3 reviews) | 12.50 $
""")
def test_prices(language, text, expected):
    assert read(text, "money", language) == expected


@table("""
   | 1.234 | -
de | 1.234 | 1234
de | 1,234 | 1.234
en | 1,234 | 1234
   | 4.5 m | 4.5
   | 2.5M | -
   | 5 Million | -
   | 10² | -
   | 80 m² | 80
""")
def test_decimals(language, text, expected):
    assert read(text, "decimal", language) == expected


@table("""
fr | mar. 17 juin 2025 | 2025-06-17
fr | 1er décembre 2025 | 2025-12-01
   | mar. 17 juin 2025 | 2025-06-17
es | mar, 17 de junio de 2025 | 2025-06-17
de | Di., 3. März 2026 | 2026-03-03
pl | 5 listopada 2025 | 2025-11-05
hr | 5. listopada 2025. | 2025-10-05
ru | 17 июня 2025 г. | 2025-06-17
hu | 2025. június 17. | 2025-06-17
ja | 2025年6月17日 | 2025-06-17
de | June 17th, 2025 | 2025-06-17
xx-nonsense | 17-Jun-2025 | 2025-06-17
   | Dec. 19, 2025 5 min read | 2025-12-19
   | Tue Jun 17 10:00:00 UTC 2025 | 2025-06-17
   | 20250617 | 2025-06-17
   | Mar 2027 (12 reviews) | -
   | Vol. 12, March 2027 | -
   | 12 reviews, Mar 2027 | -
   | 12-14 March 2027 | -
   | 30 March to 2 April 2027 | -
   | January 14 & 21, 2026 | -
   | 1 May 2026, updated 3 May 2026 | -
   | 30 February 2027 | -
   | 17 June | -
   | 01.12.25 | -
   | 13/02/2027 | 2027-02-13
   | 02/13/2027 | 2027-02-13
   | 01.02.2027 | 2027-02-01
en | 01/02/2027 | -
en-GB | 01/02/2027 | 2027-02-01
en-US | 01/02/2027 | 2027-01-02
fr | 01/02/2027 | 2027-02-01
en-US | 1.2.2027 | -
fa | 1404/03/27 | -
ar | 1446/12/21 | -
""")
def test_dates(language, text, expected):
    assert read(text, "date", language) == expected


@table("""
   | 2027-01-02T10:30:15.250Z | 2027-01-02T10:30:15Z
   | 2027-01-02T10:30-05:00 | 2027-01-02T10:30:00-05:00
   | 2027-01-02 10:30:00 +0530 | 2027-01-02T10:30:00+05:30
   | 20270102T103000Z | 2027-01-02T10:30:00Z
   | Sat, 02 Jan 2027 10:30:00 -0800 | 2027-01-02T10:30:00-08:00
   | Jan 2, 2027 at 12:05 a.m. EST | 2027-01-02T00:05:00-05:00
   | 7pm, 2 January 2027 | 2027-01-02T19:00:00
   | 2 January 2027 - 7.30pm | 2027-01-02T19:30:00
   | Jan 2, 2027 3:56 PM IST | 2027-01-02T15:56:00
   | Jan 2, 2027 15:56 GMT+2 | 2027-01-02T15:56:00+02:00
fr | 2 janvier 2027 à 20h30 | 2027-01-02T20:30:00
de | 02.01.2027, 20 Uhr | 2027-01-02T20:00:00
ja | 2027年1月2日 午後3時05分 | 2027-01-02T15:05:00
   | 2 January 2027 | 2027-01-02
   | 2 January 2027, 2 h read | 2027-01-02
   | 2 January 2027 10:00-11:00 | -
   | 2 January 2027, 7-9pm | -
   | 2 January 2027 25:00 | -
el | 17/06/2025 3:05 μ.μ. | 2025-06-17T15:05:00
ar | 17/06/2025 3:05 م | 2025-06-17T15:05:00
vi | 17/06/2025 3:05 CH | 2025-06-17T15:05:00
tr | 17.06.2025 ÖS 3:05 | 2025-06-17T15:05:00
tr | 17.06.2025 ÖÖ 3:05 | 2025-06-17T03:05:00
""")
def test_times(language, text, expected):
    assert read(text, "datetime", language) == expected


@table("""
   | Posted 3 hours ago by Ann | 2027-03-10
   | yesterday | 2027-03-09
   | 2 weeks ago | 2027-02-24
   | 2 months ago | 2027-01
   | about 3 years ago | 2024
   | in 2 days | 2027-03-12
de | vor 3 Tagen | 2027-03-07
fr | hier | 2027-03-09
ja | 3日前 | 2027-03-07
   | 30+ days ago | -
   | 2-3 days ago | -
   | Ships in 2-3 days | -
   | 5 min read | -
   | Buy now | -
   | 9999 years ago | -
""")
def test_days_count_from_when_they_were_seen(language, text, expected):
    assert read(text, "date", language, SEEN) == expected
    assert read(text, "date", language) is None


@pytest.mark.parametrize(
    ("text", "spelt", "datatype"),
    [
        ("3 hours ago", "2027-03-10T09:00:00Z", "dateTime"),
        ("5 min ago", "2027-03-10T12:15:00Z", "dateTime"),
        ("just now", "2027-03-10T12:20:00Z", "dateTime"),
        ("2 months ago", "2027-01", "gYearMonth"),
    ],
)
def test_a_rough_time_is_spelt_no_finer_than_it_was_said(text, spelt, datatype):
    seen = round(datetime(2027, 3, 10, 12, 20, 30, tzinfo=UTC).timestamp() * 1000)
    term = typed_term(text, typed(text, "datetime", "en", seen))
    assert (term.value, term.datatype.rpartition("#")[2]) == (spelt, datatype)


PIECES = [*"0123456789 .,:-+/T$€²^kM", "2027", "May", "pm", "ago", "days", "in", "UTC", "EUR", "2027-01-02", "今日"]


@settings(deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["", "de", "ar", "en_", "zh-Hant-TW", "../x"]))
def test_any_text_is_read_or_refused(text, language):
    for kind in ("integer", "decimal", "money", "date", "datetime"):
        assert read(text, kind, language, SEEN) != ""


def test_values_from_real_pages():
    """Short prices and dates from the corpora in docs/benchmarks.md, model-labelled. An empty value is a refusal."""
    with Path(__file__).with_name("real_values.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))

    def meaning(row, spelling):
        return Decimal(spelling.split()[0]) if spelling and row["type"] == "money" else spelling or None

    got = {row["text"]: meaning(row, read(row["text"], row["type"], row["language"])) for row in rows}
    assert got == {row["text"]: meaning(row, row["value"]) for row in rows}
