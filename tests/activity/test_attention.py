"""How a view's time is shared among the parts of a page, and what interest that shows."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagetrail.activity.attention import Attention, share_attention
from pagetrail.activity.reading import NOBODY, Regions
from pagetrail.protocol.messages import View

WINDOW = 90_000
MAIN, FIRST, SECOND, ASIDE = range(4)
# An element a part. The main part holds the first and the second, and is far larger than the window.
PARTS = Regions.of(range(4), [NOBODY, MAIN, MAIN, NOBODY], [900_000, 20_000, 20_000, 10_000])


def shares(showing, **pointing):
    """Of six seconds, with so many pixels of each part's own element showing."""
    common = {"id": "a", "visit": "v", "time": 0, "offset": 0, "url": "https://shop.test/", "snapshot": "s"}
    view = View(**common, duration=6000, window_area=WINDOW, elements=[*showing], areas=[*showing.values()], **pointing)
    return share_attention(view, PARTS)


def test_time_is_shared_by_area():
    assert shares({FIRST: 20_000, ASIDE: 10_000}) == {FIRST: 4000, ASIDE: 2000}


@pytest.mark.parametrize(("pixels", "expected"), [(5000, {ASIDE: 6000}), (4999, {})])
def test_a_part_is_in_view_when_half_of_it_shows(pixels, expected):
    assert shares({ASIDE: pixels}) == expected


@pytest.mark.parametrize(("pixels", "expected"), [(30_000, {MAIN: 6000}), (29_999, {})])
def test_a_large_part_is_in_view_when_it_fills_a_third_of_the_window(pixels, expected):
    assert shares({MAIN: pixels}) == expected


def test_a_parts_share_includes_its_inner_parts():
    assert shares({FIRST: 20_000, SECOND: 20_000}) == {MAIN: 6000, FIRST: 3000, SECOND: 3000}


def test_a_sliver_of_an_inner_part_counts_for_the_part_around_it():
    assert shares({MAIN: 39_000, FIRST: 1000, ASIDE: 10_000}) == {MAIN: 4800, ASIDE: 1200}


def test_the_part_under_a_moving_pointer_counts_double_for_that_time():
    found = shares({FIRST: 10_000, ASIDE: 10_000}, pointer=ASIDE, pointer_duration=3000)
    assert found == pytest.approx({FIRST: 1500 + 1000, ASIDE: 1500 + 2000})


@given(st.lists(st.integers(0, 22_000), min_size=4, max_size=4), st.integers(0, 3), st.integers(0, 9000))
def test_the_outermost_parts_never_get_more_than_the_time(areas, pointer, pointing):
    found = shares(dict(enumerate(areas)), pointer=pointer, pointer_duration=pointing)
    inside_main = found.get(MAIN, found.get(FIRST, 0) + found.get(SECOND, 0))
    assert inside_main + found.get(ASIDE, 0) == pytest.approx(6000 if found else 0)


@pytest.mark.parametrize(
    ("totals", "interest"),
    [
        (Attention(in_view=60_000, attention=1999), None),
        (Attention(attention=2000), "low"),
        (Attention(attention=5000), "medium"),
        (Attention(quoted=True), "medium"),
        (Attention(attention=5000, characters=101), "medium"),
        (Attention(attention=5000, characters=100), "high"),
        (Attention(attention=15_000, characters=9000), "high"),
    ],
)
def test_interest_follows_attention_and_the_time_that_reading_takes(totals, interest):
    assert totals.interest == interest
