"""Page versions are stored against one another, and each still loads whatever becomes of its bases."""

import random
from contextlib import closing

import msgspec
import pytest

import pagetrail
from pagetrail.errors import PagetrailError
from pagetrail.facts.database import open_facts
from pagetrail.facts.dropping import carry_out, drop_unshown, plan_drop
from pagetrail.facts.intake import prepare_page, store_page
from pagetrail.facts.pages import MAX_CHAIN, unpack
from pagetrail.home import Home
from pagetrail.storage.sqlite import transaction


@pytest.fixture
def facts(tmp_path):
    with closing(open_facts(Home(tmp_path))) as facts:
        yield facts


def version(edit, url="https://shop.test/a", layout=0):
    """Its bulk cannot be compressed, except against another version of the same layout."""
    html = f"<p>{random.Random(layout).randbytes(50_000).hex()}<p>Edit {edit}"
    return msgspec.json.encode(pagetrail.parse(html, url).tree.snapshot)


def store(facts, data):
    with transaction(facts):
        return store_page(facts, prepare_page(facts, data))


def stored(facts, column):
    return [value for (value,) in facts.execute(f"SELECT {column} FROM pages ORDER BY number")]


@pytest.fixture
def chain(facts):
    """Each version's JSON by its number."""
    return {store(facts, data): data for data in map(version, range(3 * MAX_CHAIN))}


def test_every_version_of_a_chain_loads_as_it_was(facts, chain):
    assert {number: unpack(facts, number) for number in chain} == chain


def test_a_later_version_costs_a_small_part_of_the_first(facts, chain):
    first, *later = stored(facts, "length(content)")
    assert max(later) < first / 20


def test_no_chain_grows_past_its_limit(facts, chain):
    assert max(stored(facts, "depth")) == MAX_CHAIN


def test_the_same_version_is_stored_once(facts):
    assert store(facts, version(1)) == store(facts, version(1))


@pytest.mark.parametrize(
    ("url", "layout", "has_base"),
    [("https://shop.test/b", 0, True), ("https://shop.test/b", 1, False), ("https://other.test/a", 0, False)],
    ids=["a like page", "an unlike page", "another site"],
)
def test_a_new_address_rests_only_on_a_like_page_of_its_own_site(facts, url, layout, has_base):
    first = store(facts, version(0))
    store(facts, version(1, url, layout))
    assert stored(facts, "base") == [None, first if has_base else None]


@pytest.mark.parametrize("position", [0, 2, MAX_CHAIN - 1])
def test_erasing_a_base_leaves_the_others_whole(facts, chain, position):
    del chain[erased := list(chain)[position]]
    with transaction(facts):
        drop_unshown(facts, [erased])
    assert {number: unpack(facts, number) for number in stored(facts, "number")} == chain


def test_the_size_cap_drops_a_base_and_leaves_the_others_whole(facts, chain):
    del chain[dropped := min(chain)]
    carry_out(facts, plan_drop(facts, {dropped: b"kept"}))
    assert {number: unpack(facts, number) for number in chain} == chain
    with pytest.raises(PagetrailError, match="no longer stored"):
        unpack(facts, dropped)


def test_a_damaged_version_names_its_page(facts):
    number = store(facts, version(0))
    facts.execute("UPDATE pages SET content = substr(content, 1, 40)")
    with pytest.raises(PagetrailError, match=r"damaged in a snapshot of https://shop\.test/a"):
        unpack(facts, number)
