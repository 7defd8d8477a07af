"""How the log names pages, and says what changed between two with one title."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagetrail.activity.moves import TitledAddress, went
from pagetrail.activity.titles import own_title


def move(before, after):
    return went(
        TitledAddress("Boots", f"https://shop.test{before}"), TitledAddress("Boots", f"https://shop.test{after}")
    )


@pytest.mark.parametrize(
    ("before", "after", "sentence"),
    [
        ("/b", "/b?page=2&state=open", 'Went to page 2 of "Boots"'),
        ("/b/", "/b/page/3/", 'Went to page 3 of "Boots"'),
        ("/b?page=2", "/b", 'Went to page 1 of "Boots"'),
        ("/b", "/b?offset=50", 'Went to another page of "Boots"'),
        ("/b?page=2", "/b?sort=newest", 'Sorted "Boots" by "newest"'),
        ("/b", "/b?q=wide+fit", 'Searched "Boots" for "wide fit"'),
        ("/b", "/b?q=redacted", 'Searched "Boots"'),
        ("/b", "/b?type=all&colour=red", 'Filtered "Boots" by colour "red"'),
        ("/b", "/b?brand=17", 'Filtered "Boots" by brand'),
        ("/b?brand=17", "/b", 'Cleared a filter of "Boots"'),
        ("/b", "/b?tab=reviews", 'Went to "Boots" with tab "reviews"'),
        ("/#/care", "/#/care?id=waxing", 'Went to section "waxing" of "Boots"'),
        ("/", "/#/orders/42", 'Went to page "orders/42" of "Boots"'),
        ("/care.html", "/index.html", 'Went to the home page of "Boots"'),
        ("/b", "/b#reviews", 'Loaded "Boots" again'),
        ("/b?p=2", "/b?o=3", 'Sorted "Boots"'),
        ("/b", "/b?in_stock__exact=1", 'Filtered "Boots" by in stock'),
        ("/b?p=2", "/b?_facet=size", 'Went to "Boots" with facet "size"'),
    ],
)
def test_the_address_tells_what_changed(before, after, sentence):
    assert move(before, after) == sentence


@given(st.text("/?#&=%!page12²q"), st.text("/?#&=%!page12²q"))
def test_no_move_goes_from_a_title_to_itself(before, after):
    assert move(before, after).count('"Boots"') == 1


@pytest.mark.parametrize(
    ("title", "others", "expected"),
    [
        ("Boots - Hill & Dale", [], "Boots"),
        ("Boots | The Outfitters", [], "Boots"),
        ("Boots - Sale · Outfitters", ["Hats · Outfitters"], "Boots - Sale"),
        ("Boots - Outfitters", ["Outfitters"], "Boots"),
        ("Boots - a buyer's guide", ["Hats - Outfitters"], "Boots - a buyer's guide"),
        ("Hill & Dale | Boots", [], "Hill & Dale | Boots"),
        ("Hill & Dale", [], "Hill & Dale"),
        ("Boots [Club wiki]", [], "Boots"),
        ("Boots [notes]", ["Hats [notes]"], "Boots"),
        ("Boots [PDF]", ["Hats"], "Boots [PDF]"),
        ("[Club wiki]", [], "[Club wiki]"),
        ("Posts ‹ Notes — Publisher", [], "Posts"),
    ],
)
def test_a_title_loses_only_the_name_of_its_site(title, others, expected):
    assert own_title(title, "https://www.hilldale.test/boots", others) == expected
