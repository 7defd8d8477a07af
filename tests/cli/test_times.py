"""Times as people type them."""

from datetime import date, datetime, time, timedelta

import click
import pytest

from pagetrail.cli.times import TimeType


def read(text, *, end=False):
    return datetime.fromtimestamp(TimeType(end=end).convert(text, None, None) / 1000)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("2027-01-02", "2027-01-02", "2027-01-03"),
        ("20270102", "2027-01-02", "2027-01-03"),
        ("2 Jan 2027", "2027-01-02", "2027-01-03"),
        ("January 2, 2027", "2027-01-02", "2027-01-03"),
        ("Saturday 2 Jan 2027", "2027-01-02", "2027-01-03"),
        ("Saturday, January 2, 2027", "2027-01-02", "2027-01-03"),
        ("2027/01/02", "2027-01-02", "2027-01-03"),
        ("13/01/2027", "2027-01-13", "2027-01-14"),
        ("Feb 2026", "2026-02-01", "2026-03-01"),
        ("2026-12", "2026-12-01", "2027-01-01"),
        ("2027-01-02 10.30", "2027-01-02 10:30", "2027-01-02 10:30"),
        ("2027-01-02T10:30:15.5", "2027-01-02 10:30:15.5", "2027-01-02 10:30:15.5"),
        ("2 Jan 2027 3.15pm", "2027-01-02 15:15", "2027-01-02 15:15"),
        ("2 Jan 2027 00:00", "2027-01-02", "2027-01-02"),
    ],
)
def test_a_day_or_month_has_a_beginning_and_an_end(text, start, end):
    assert (read(text), read(text, end=True)) == (datetime.fromisoformat(start), datetime.fromisoformat(end))


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        ("90s", 0.025, 0.025),
        ("30m", 0.5, 0.5),
        ("2H", 2, 2),
        ("1.5 hours", 1.5, 1.5),
        ("1h30m", 1.5, 1.5),
        ("7d", 167, 169),
        ("last week", 167, 169),
        ("3 months", 88 * 24, 93 * 24),
        ("3 Months ago", 88 * 24, 93 * 24),
    ],
)
def test_a_length_of_time_counts_back_from_now(text, least, most):
    for end in (False, True):
        moment = read(text, end=end)
        assert least <= round((datetime.now() - moment) / timedelta(hours=1), 3) <= most


@pytest.mark.parametrize("clock", ["10:00", "at 10am", "10", "10.00"])
def test_a_named_day_is_the_same_day_with_an_hour(clock):
    assert read(f"yesterday {clock}") == datetime.combine(date.today() - timedelta(1), time(10))
    assert read(f"{date.today():%A} {clock}") == datetime.combine(date.today(), time(10))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3M", "months or minutes"),
        ("3 M ago", "months or minutes"),
        ("01/02/2027", "day or the month first"),
        ("1.2.2027 10:00", "day or the month first"),
        ("1/2", "day or the month first"),
        ("3", "no unit"),
        ("2027", "no unit"),
        ("10.30", "no unit"),
        ("2 Jan 10", "year or an hour"),
        ("last night", "no hour"),
        ("2027-13-01", "not a time"),
        ("2027-01-02 10,30", "not a time"),
        ("31 Feb 2027", "not a time"),
        ("99999999999d", "not a time"),
        ("soon", "not a time"),
        ("", "not a time"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, cause):
    with pytest.raises(click.BadParameter, match=cause):
        read(text)


@pytest.mark.parametrize("options", [("--since", "1h", "--until", "2d"), ("--until", "2d", "--since", "1h")])
def test_a_range_that_ends_before_it_begins_is_refused(stopped_daemon, options):
    assert "is not before --until" in stopped_daemon.run("forget", *options, "--yes", status=2).stderr


@pytest.mark.parametrize("month", range(1, 13))
def test_a_month_after_a_number_is_no_unit(month):
    moment = read(f"3 {date(2000, month, 1):%b}")
    assert (moment.day, moment.month, moment.time()) == (3, month, time())


def test_forget_takes_one_site_at_a_time(stopped_daemon):
    assert "one --site" in stopped_daemon.run("forget", "--site", "a.test", "--site", "b.test", status=2).stderr
