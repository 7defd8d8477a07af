"""Finds out from the facts which words were searched for, and which visits they led to."""

import re

from pagetrail.exchange.blanking.searches import Guess, Searches, TypedSearch, guesses_in
from pagetrail.exchange.blanking.words import Words
from pagetrail.facts.archiving import StoredVisit, addresses_of, snapshots_of, typed_searches_of
from pagetrail.facts.pages import load_page
from pagetrail.page.text import visible_text
from pagetrail.page.tree import PageTree
from pagetrail.storage.sqlite import Database

_OF_RESULTS = re.compile(r"search|result|found|match", re.IGNORECASE)
_NEARBY_CHARACTERS = 40


def learn_searches(facts: Database, visits: list[StoredVisit]) -> Searches:
    """What was searched for in these visits, and where their sites put it in an address."""
    typed: list[TypedSearch] = []
    other_addresses: list[str] = []
    for visit in visits:
        addresses = addresses_of(facts, visit)
        if searches := typed_searches_of(facts, visit.number):
            typed += [TypedSearch(words, addresses) for words in searches]
        else:
            other_addresses += addresses
    return Searches(typed, other_addresses)


def words_that_led_to(facts: Database, visit: StoredVisit, searches: Searches) -> frozenset[str]:
    """The searches whose results the visit shows: those that were typed, and those that its addresses suggest."""
    addresses = addresses_of(facts, visit)
    typed = set(typed_searches_of(facts, visit.number)).union(*map(searches.typed_in, addresses))
    guesses = {guess for address in addresses for guess in guesses_in(address)}
    guessed = {guess.words for guess in guesses if not guess.doubtful_name or _is_borne_out(facts, visit, guess)}
    return frozenset(typed | guessed)


def _is_borne_out(facts: Database, visit: StoredVisit, guess: Guess) -> bool:
    """Whether a page version of the visit looks like a search. Of one that was dropped, only the title can tell."""
    words = Words([guess.words])
    for snapshot in {each.version: each for each in snapshots_of(facts, visit.number)}.values():
        if _speaks_of_a_search(snapshot.title, words):
            return True
        if not snapshot.is_dropped and _shows_a_search(load_page(facts, snapshot.version), guess, words):
            return True
    return False


def _shows_a_search(page: PageTree, guess: Guess, words: Words) -> bool:
    boxes = (field for field in page.root.iter("input") if field.get("type", "text") in ("text", "search"))
    has_box = any(box.get("name") == guess.doubtful_name for box in boxes)
    return has_box or _speaks_of_a_search(visible_text(page, page.root), words)


def _speaks_of_a_search(text: str, words: Words) -> bool:
    return any(
        _OF_RESULTS.search(text, max(start - _NEARBY_CHARACTERS, 0), end + _NEARBY_CHARACTERS)
        for start, end in words.spans(text)
    )
