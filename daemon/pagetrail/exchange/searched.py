"""Finds out from the facts which words were searched for, and which visits they led to."""

import re

from pagetrail.exchange.choosing import StoredVisit
from pagetrail.exchange.searches import Guess, Searches, TypedSearch, guesses_in
from pagetrail.exchange.words import Words
from pagetrail.facts.pages import load_page
from pagetrail.page.text import visible_text
from pagetrail.page.tree import PageTree
from pagetrail.storage.sqlite import Database

_OF_RESULTS = re.compile(r"search|result|found|match", re.IGNORECASE)
_NEARBY_CHARACTERS = 40


def learn_searches(facts: Database, visits: list[StoredVisit]) -> Searches:
    typed, others = [], []
    for visit in visits:
        addresses, searches = _addresses(facts, visit), _typed_words(facts, visit)
        typed += [TypedSearch(words, addresses) for words in searches]
        others += [] if searches else addresses
    return Searches(typed, others)


def words_that_led_to(facts: Database, visit: StoredVisit, searches: Searches) -> frozenset[str]:
    addresses = _addresses(facts, visit)
    typed = {*_typed_words(facts, visit), *(words for address in addresses for words in searches.typed_in(address))}
    guesses = {guess for address in addresses for guess in guesses_in(address)}
    guessed = {guess.words for guess in guesses if not guess.doubtful_name or _is_borne_out(facts, visit, guess)}
    return frozenset(typed | guessed)


def _addresses(facts: Database, visit: StoredVisit) -> list[str]:
    """In the order in which the visit had them."""
    query = """
        SELECT time, url FROM snapshots JOIN pages ON pages.number = page WHERE visit = ?1
        UNION SELECT time, json_extract(message, '$.url') FROM actions WHERE visit = ?1 ORDER BY time"""
    return list(dict.fromkeys([visit.url, *(url for _, url in facts.execute(query, [visit.number]))]))


def _typed_words(facts: Database, visit: StoredVisit) -> list[str]:
    query = """
        SELECT json_extract(message, '$.words') FROM actions
        WHERE visit = ? AND json_extract(message, '$.kind') = 'search' ORDER BY time"""
    return [words for (words,) in facts.execute(query, [visit.number])]


def _is_borne_out(facts: Database, visit: StoredVisit, guess: Guess) -> bool:
    """Where a page's content was dropped, its title is all there is to go by."""
    words = Words([guess.words])
    query = "SELECT DISTINCT page, title, kept ISNULL FROM snapshots JOIN pages ON pages.number = page WHERE visit = ?"
    return any(
        _speaks_of_a_search(title, words) or (is_stored and _shows_a_search(load_page(facts, page), guess, words))
        for page, title, is_stored in facts.execute(query, [visit.number]).fetchall()
    )


def _shows_a_search(page: PageTree, guess: Guess, words: Words) -> bool:
    boxes = (field for field in page.root.iter("input") if field.get("type", "text") in ("text", "search"))
    has_box = any(box.get("name") == guess.doubtful_name for box in boxes)
    return has_box or _speaks_of_a_search(visible_text(page, page.root), words)


def _speaks_of_a_search(text: str, words: Words) -> bool:
    return any(
        _OF_RESULTS.search(text, max(start - _NEARBY_CHARACTERS, 0), end + _NEARBY_CHARACTERS)
        for start, end in words.spans(text)
    )
