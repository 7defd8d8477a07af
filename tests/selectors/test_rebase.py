"""Paths that were copied from one row are moved onto every row."""

import pytest

from pagetrail.selectors.paths.rebase import inside, pinned_step, rebased
from pagetrail.selectors.paths.syntax import parse


def path_of(text):
    [path] = parse(text)
    return path


@pytest.mark.parametrize(
    ("path", "anchor", "expected"),
    [
        pytest.param("/html/body/ul/li/a", "/html/body/ul/li", "./a", id="through the anchor"),
        pytest.param("/html/body/ul/li", "/html/body/ul/li", ".", id="the anchor itself"),
        pytest.param("//table/tbody/tr/td[2]", "//table/tr", "./td[2]", id="tbody in the path alone"),
        pytest.param("//table/tr/td[2]", "//table/tbody[1]/tr", "./td[2]", id="tbody in the anchor alone"),
        pytest.param("//table/tr/td[2]/b", "//table/tr/td[4]", "./../td[2]/b", id="the cell beside it"),
    ],
)
def test_a_path_becomes_relative_to_its_anchor(path, anchor, expected):
    assert rebased(path_of(path), path_of(anchor).steps) == path_of(expected)


@pytest.mark.parametrize(
    ("path", "anchor"),
    [
        pytest.param("/html/body/h1", "/html/body/ul/li", id="outside the list"),
        pytest.param("//h1", "//li", id="only // in common"),
        pytest.param("//table/tr[1]/th", "//table/tr[2]", id="another row"),
    ],
)
def test_a_path_that_leads_elsewhere_stays_as_it_is(path, anchor):
    assert rebased(path_of(path), path_of(anchor).steps) is None


def test_an_absolute_path_can_start_at_a_container():
    assert inside(path_of("/div/b")) == path_of("./div/b")


def test_the_index_of_a_copied_row_is_found():
    path = path_of("/html/body/ul/li[3]/a")
    assert pinned_step(path, path_of("/html/body/ul/li").steps) == path.steps[3]


@pytest.mark.parametrize("anchor", ["/html/body/ul/li[3]", "/html/body/ol/li"])
def test_no_index_is_blamed_where_the_anchor_has_one_or_is_elsewhere(anchor):
    assert pinned_step(path_of("/html/body/ul/li[3]/a"), path_of(anchor).steps) is None
