"""Texts and addresses, as a reader and a browser take them."""

import pytest

import pagetrail
from pagetrail.page.links import absolute
from support.reading import values


def test_what_stands_in_for_a_video_or_a_canvas_is_not_read():
    page = pagetrail.parse("<p>Tea<video>No video</video><canvas>No canvas</canvas></p>")
    assert values(page, "p") == ["Tea"]


@pytest.mark.parametrize(
    ("written", "followed"),
    [
        (r"\foo\bar?a=\b", r"https://a.test/foo/bar?a=\b"),
        (r"https:\\b.test\c", "https://b.test/c"),
        (r"tel:1\2", r"tel:1\2"),
    ],
)
def test_a_backslash_in_a_web_path_is_a_slash(written, followed):
    assert absolute(pagetrail.parse("<p>", "https://a.test/d/").tree, None, written) == followed
