"""Finds the listing that a template's rows have become."""

from collections.abc import Sequence
from itertools import islice
from statistics import fmean

from pagetrail.page.asides import Remoteness, is_aside, named_remoteness
from pagetrail.page.tree import Element
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.evidence.roles.reading import ROW_ROLES
from pagetrail.templates.learn.rows import RowFinder
from pagetrail.templates.repair.empty_listings import follows_empty_notice, is_under_other_heading
from pagetrail.templates.repair.field import CLEAR_LEAD, FieldSearch
from pagetrail.templates.repair.search import candidates

_STRONG_LISTING = 3.5
_MOST_LISTINGS = 50
_ROWS_FITTED, _ROWS_READ, _ROWS_RECOGNISED = 2, 6, 40
_FEWEST_KNOWN = 3
# Any menu has titles and links.
_TELLING_ROLES = frozenset({"price", "picture", "date", "published"})
# How many times the rows of any other listing that fits as well the main one has.
_MAIN_LISTING_LEAD = 1.5

Rows = list[Element]


def listings_in(outline: TextOutline, scope: Element, fields: Sequence[FieldSearch]) -> list[Rows]:
    """The listings that may hold these fields."""
    start, end = outline.span(scope)
    within = (rows for rows in RowFinder(outline).listings() if start <= outline.start(rows[0]) < end)
    # A page with no results may still list what was viewed or is recommended.
    was_aside = named_remoteness(" ".join(fields[0].planned.selectors[:-1])) > Remoteness.CENTRAL
    own = (rows for rows in within if was_aside or not is_aside(outline.page, outline.meeting(rows[0], rows[-1])))
    listings = list(islice(own, _MOST_LISTINGS))
    return [rows for rows in listings if not follows_empty_notice(outline, rows[0])]


def may_hold_any(listings: list[Rows], fields: Sequence[FieldSearch]) -> bool:
    """Whether there is some sign of the fields, which a page that is merely empty would not give."""
    priced = [field for field in fields if field.role == "price"]
    return any(
        all(field.playing_role(row).values for row in rows[:_ROWS_FITTED]) for rows in listings for field in priced
    ) or any(
        sum(map(field.known.stand_in, rows[:_ROWS_RECOGNISED])) >= _FEWEST_KNOWN
        for rows in listings
        for field in fields
    )


def best_listing(outline: TextOutline, listings: list[Rows], fields: Sequence[FieldSearch]) -> Rows:
    """The rows of the one listing that clearly holds the fields, or none."""
    if known := _by_known_values(listings, fields):
        return known
    rows = _by_clues(listings, fields) or _by_roles(listings, fields)
    return [] if rows and is_under_other_heading(outline, rows[0]) else rows


def _by_known_values(listings: list[Rows], fields: Sequence[FieldSearch]) -> Rows:
    def fit(rows: Rows) -> int:
        hits = [sum(map(field.known.stand_in, islice(rows, _ROWS_RECOGNISED))) for field in fields]
        # A menu can repeat the names, and a filter the prices.
        return sum(hits) if sum(map(bool, hits)) >= min(2, len(fields)) else 0

    best = max(listings, key=fit, default=[])
    return best if fit(best) >= _FEWEST_KNOWN else []


def _by_clues(listings: list[Rows], fields: Sequence[FieldSearch]) -> Rows:
    def best_score(field: FieldSearch, row: Element) -> float:
        found = candidates(field.expectation(row), field.planned.rule, row)
        return found[0].score if found else 0

    fits = [fmean(best_score(field, row) for field in fields for row in rows[:_ROWS_FITTED]) for rows in listings]
    best, *others = sorted(fits, reverse=True) or [0]
    is_clear = best >= _STRONG_LISTING and all(best - other >= CLEAR_LEAD for other in others)
    return listings[fits.index(best)] if is_clear else []


def _by_roles(listings: list[Rows], fields: Sequence[FieldSearch]) -> Rows:
    """The main listing of those in which something plays each field's role."""
    needed = [field for field in fields if field.role in ROW_ROLES and not field.is_optional]
    if len(needed) < 2 or _TELLING_ROLES.isdisjoint(field.role for field in needed):
        return []

    def fits(rows: Rows) -> bool:
        sample = rows[:_ROWS_READ]
        return all(2 * sum(bool(field.playing_role(row).values) for row in sample) > len(sample) for field in needed)

    best, *others = sorted(filter(fits, listings), key=len, reverse=True) or [[]]
    # Wrappers around the same rows are no rival.
    wrappers = {holder for row in best[:1] for holder in (*row.iterancestors(), *row.iter())}
    rivals = [rows for rows in others if wrappers.isdisjoint(rows)]
    return best if all(len(best) >= _MAIN_LISTING_LEAD * len(rows) for rows in rivals) else []
