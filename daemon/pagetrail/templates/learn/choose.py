"""Chooses the selectors of one field: the most lasting ones that give the values shown, and no others."""

import heapq
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from pagetrail.page.tree import Element, PageTree
from pagetrail.records.typed.comparing import lone_price
from pagetrail.selectors.values import Value
from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.describing import describe
from pagetrail.templates.evidence.merging import merge
from pagetrail.templates.evidence.model import Evidence, with_mark
from pagetrail.templates.evidence.names import SOME_CLASS, names_of, resemblance
from pagetrail.templates.evidence.outline import Spot, TextOutline
from pagetrail.templates.evidence.personal import is_part_of_name, is_quotable
from pagetrail.templates.evidence.shapes import comparable, kind_of, shape_of
from pagetrail.templates.learn.candidates import CandidateSearch
from pagetrail.templates.learn.likeness import Specimen
from pagetrail.templates.learn.locate import regexes
from pagetrail.templates.learn.price_paths import price_paths
from pagetrail.templates.learn.running import element_of, run, spot_of
from pagetrail.templates.learn.steps import CostedPath

_SPOTS_TRIED = 5
_MOST_TRIALS = 250
_MOST_SELECTORS = 6
_DESCRIBED = 5
_COMPARED_VALUES = 5
_VALUES_SAMPLED = 8
_FURNITURE_LEVELS = 5
# An XPath longer than this costs 1 for every so many characters more.
_READABLE, _CHARACTERS_A_COST = 70, 25

# What each fault adds to a selector's cost.
_PART_OF_TEXT = 3.5
_FIRST_OF_SEVERAL = 3
_WRONG_PAGE = 14
_MISSED_PAGE = 14
_MISSED_VALUE, _MOST_MISSED_VALUES = 3, 6
_REPEATED_VALUE = 0.5
_NOTHING_ELSEWHERE = 6
_MORE_ELSEWHERE = 3
_OTHER_THING_ELSEWHERE, _EACH_OTHER_THING = 4, 8
_BLIND_TO_SALES = 4
_HIDDEN = 3.0
_IN_FURNITURE = 2
# For relying on what may be this page's alone, where there are others to check by and where there are none.
_DOUBT, _DOUBT_FROM_ONE_PAGE = 2.0, 4.5
# What makes a spot likelier as a value's source.
_RECURRING_LOOK = 3
_HEADING = 2


@dataclass
class Lesson:
    """The values that a field has in one page or row, each with the spots that may be its source.

    Unless it is `complete`, other values there are not held against a selector.
    """

    outline: TextOutline
    scope: Element
    values: dict[str, list[Spot]]
    complete: bool = True
    rejected: Collection[Element] = ()


class Learned(NamedTuple):
    xpath: str
    regex: str
    evidence: Evidence
    is_money: bool = False


class Option(NamedTuple):
    cost: float
    xpath: str
    regex: str


@dataclass
class SelectorChoice:
    """`others` are pages or rows without labels, where a good selector finds something too.

    With `regex`, the values are cut out by that expression, and no other is sought.
    """

    name: str
    lessons: Sequence[Lesson]
    others: Sequence[tuple[PageTree, Element]] = ()
    varying: Collection[str] = ()
    regex: str | None = None
    missing: list[set[str]] = field(init=False)

    def selectors(self) -> list[Learned]:
        """Afterwards, `missing` holds each lesson's values that none of them gives."""
        self.missing = [set(lesson.values) for lesson in self.lessons]
        chosen: list[Learned] = []
        wanted = ((n, value) for n, lesson in enumerate(self.lessons) for value in lesson.values)
        for n, value in islice(((n, value) for n, value in wanted if value in self.missing[n]), _MOST_SELECTORS):
            if best := self._best(n, value):
                option, found = best
                for missing, matches in zip(self.missing, found, strict=True):
                    missing -= _values(matches)
                evidence = self._evidence(found)
                if self._is_often_absent(option):
                    evidence = with_mark(evidence, "optional")
                chosen.append(Learned(option.xpath, option.regex, evidence, _are_prices(found)))
        return chosen

    def _is_often_absent(self, option: Option) -> bool:
        """A page on which no row has a badge, or an old price, has not been redesigned."""
        rows = [(page, scope) for page, scope in self.others if scope is not page.root]
        lacking = sum(not run(page, row, option.xpath, option.regex) for page, row in rows)
        return "old-price(" in option.xpath or 2 * lacking > len(rows)

    def _best(self, source: int, value: str) -> tuple[Option, list[list[Value]]] | None:
        """Tries the cheapest first. Faults only add to a cost, so the search ends at one as high as the best so far."""
        lesson = self.lessons[source]
        queue = list(self._options(lesson, value))
        heapq.heapify(queue)
        first_cost = _FIRST_OF_SEVERAL + self._search(lesson, lesson.values[value][0]).shifting
        best, bound, tried = None, float("inf"), set[tuple[str, str]]()
        while queue and (option := heapq.heappop(queue)).cost < bound:
            # Past the limit, only the paths from the root, which are dearest, are still tried.
            if (option.xpath, option.regex) in tried or (len(tried) > _MOST_TRIALS and (best or "//" in option.xpath)):
                continue
            tried.add((option.xpath, option.regex))
            here = run(lesson.outline.page, lesson.scope, option.xpath, option.regex)
            if value not in _values(here):
                continue
            if len(here) > 1 and comparable(here[0].text) == value and not option.xpath.startswith("("):
                # Where the first is missing, the next takes its place.
                is_next_wrong = any(element_of(match) in lesson.rejected for match in here)
                extra = first_cost + (_WRONG_PAGE if is_next_wrong else 0)
                heapq.heappush(queue, Option(option.cost + extra, f"({option.xpath})[1]", option.regex))
            cost, found = self._trial(option, source, here, bound)
            if cost < bound:
                best, bound = (option, found), cost
        return best

    def _trial(self, option: Option, source: int, here: list[Value], bound: float) -> tuple[float, list[list[Value]]]:
        cost, balance, share = option.cost, 0, 1 / sum(map(bool, self.missing))
        found: dict[int, list[Value]] = {}
        for n in (source, *range(source), *range(source + 1, len(self.lessons))):
            lesson, missing = self.lessons[n], self.missing[n]
            found[n] = matches = (
                here if n == source else run(lesson.outline.page, lesson.scope, option.xpath, option.regex)
            )
            values = _values(matches)
            wrong = len(values.difference(lesson.values)) if lesson.complete else 0
            if lesson.rejected and any(element_of(match) in lesson.rejected for match in matches):
                return float("inf"), []
            balance += len(values & missing) - wrong
            if wrong:
                cost += _WRONG_PAGE + wrong
            if (
                not lesson.complete
                and len(lesson.values) > 1
                and not self._are_admitted(lesson.outline.page, lesson.scope, matches)
            ):
                cost += _OTHER_THING_ELSEWHERE
            if len(matches) > len(values):
                cost += share * _REPEATED_VALUE
            if missing and not values & missing:
                cost += share * _MISSED_PAGE
            if missing:
                missed = min(len(missing - values), _MOST_MISSED_VALUES)
                cost += share * _MISSED_VALUE * (missed + max(_variety(matches) - 1, 0))
            if cost >= bound:
                return cost, []
        if balance <= 0:
            return float("inf"), []
        return cost + self._cost_elsewhere(option, len(here), bound - cost), [found[n] for n in sorted(found)]

    def _cost_elsewhere(self, option: Option, expected: int, bound: float) -> float:
        """To find nothing in an unlabelled page or row is a small fault, and to find some other thing a great one."""
        cost, strays = 0.0, 0
        for page, scope in self.others:
            matches = run(page, scope, option.xpath, option.regex)
            count = len(_values(matches))
            if not self._are_admitted(page, scope, matches):
                cost += _EACH_OTHER_THING / len(self.others) + (0 if strays else _OTHER_THING_ELSEWHERE)
                strays += 1
            elif not count or count > expected:
                cost += (_MORE_ELSEWHERE if count else _NOTHING_ELSEWHERE) / len(self.others)
            if cost >= bound:
                break
        return cost

    def _are_admitted(self, page: PageTree, scope: Element, matches: list[Value]) -> bool:
        if not matches:
            return True
        if page not in self._outlines:
            self._outlines[page] = TextOutline(page)
        outline = self._outlines[page]
        spots = (spot_of(outline, match) for match in matches[:_VALUES_SAMPLED])
        return all(any(specimen.admits(outline, scope, spot) for specimen in self._specimens) for spot in spots)

    @cached_property
    def _outlines(self) -> dict[PageTree, TextOutline]:
        return {lesson.outline.page: lesson.outline for lesson in self.lessons}

    @cached_property
    def _specimens(self) -> set[Specimen]:
        return {
            Specimen.of(lesson.outline, lesson.scope, spot, self._search(lesson, spot).label)
            for lesson in self.lessons
            for spots in islice(lesson.values.values(), _COMPARED_VALUES)
            for spot in spots[:_SPOTS_TRIED]
        }

    def _search(self, lesson: Lesson, spot: Spot) -> CandidateSearch:
        doubt = _DOUBT if len(self.lessons) + len(self.others) > 1 else _DOUBT_FROM_ONE_PAGE
        return CandidateSearch(lesson.outline, spot, lesson.scope, self.name, doubt, self.varying)

    def _options(self, lesson: Lesson, value: str) -> Iterator[Option]:
        ranked = sorted(lesson.values[value], key=lambda spot: self._rank(lesson, spot, value))
        searches = [self._search(lesson, spot) for spot in ranked[:_SPOTS_TRIED]]
        prices = [list(price_paths(search)) for search in searches]
        blind = CostedPath(_BLIND_TO_SALES if any(prices) else 0, "")
        for search, priced in zip(searches, prices, strict=True):
            spot = search.spot
            paths = [*priced, *((blind.then(path), spot.text) for path in search.candidates())]
            cuts = {text: self._cuts(lesson.outline, text, value) for text in {text for _, text in paths}}
            extra = spot_cost(lesson.outline, spot)
            yield from (
                Option(extra + cost + more + max(len(xpath) - _READABLE, 0) / _CHARACTERS_A_COST, xpath, regex)
                for (cost, xpath), text in paths
                for more, regex in cuts[text]
            )

    def _cuts(self, outline: TextOutline, text: str, value: str) -> list[tuple[float, str]]:
        """The expressions that take the value from the text, each with its cost."""

        def may_quote(words: str) -> bool:
            """A name has a capital, and one that stands alone is seldom followed by a colon."""
            is_label = (":" in words or not words.istitle()) and not is_part_of_name(words, text)
            return is_quotable(outline, words, is_label=is_label, field=self.name)

        if self.regex is not None or comparable(text) == value:
            return [(0.0, self.regex or "")]
        return [(cost + _PART_OF_TEXT, regex) for cost, regex in regexes(text, value, may_quote)]

    def _rank(self, lesson: Lesson, spot: Spot, value: str) -> float:
        """A quick guess at how likely a spot is the source, for a value that stands in many."""
        if len(lesson.values[value]) <= _SPOTS_TRIED:
            return 0
        look = _look(spot.element)
        elsewhere = sum(
            any(
                _look(other.element) == look
                for spots in islice(each.values.values(), _COMPARED_VALUES)
                for other in spots
            )
            for each in self.lessons
        )
        names = (labels.label_of(lesson.outline, spot).text, *look[1:])
        return (
            spot_cost(lesson.outline, spot)
            + (0 if comparable(spot.text) == value else _PART_OF_TEXT)
            - _RECURRING_LOOK * (elsewhere + max(resemblance(name, self.name) for name in names))
            - (_HEADING if spot.element.tag == "h1" else 0)
            - sum(map(bool, names)) / 2
        )

    def _evidence(self, found: list[list[Value]]) -> Evidence:
        samples = (
            describe_matches(lesson.outline, lesson.scope, matches, self.varying, self.name)
            for lesson, matches in zip(self.lessons, found, strict=True)
            if matches
        )
        evidence = merge(islice(samples, _DESCRIBED))
        return evidence if all(found) else with_mark(evidence, "optional")


def describe_matches(
    outline: TextOutline, scope: Element, matches: list[Value], varying: Collection[str] = (), field: str = ""
) -> Evidence:
    """A value that a selector finds twice is described where it stands first."""
    firsts = {match.text: match for match in reversed(matches)}
    spots = sorted((spot_of(outline, match) for match in firsts.values()), key=lambda spot: spot.start)
    return describe(outline, scope, spots, list(dict.fromkeys(match.text for match in matches)), varying, field)


def _are_prices(found: list[list[Value]]) -> bool:
    """With a currency's symbol, or with its code."""
    texts = [value.text for values in found for value in values]
    return all(kind_of(shape_of(text)) == "money" or lone_price(text) for text in texts)


def _values(matches: list[Value]) -> set[str]:
    return {comparable(match.text) for match in matches}


def _look(element: Element) -> tuple[str, ...]:
    return (str(element.tag), *(name for name in names_of(element) if name != SOME_CLASS and name[0] != "#"))


def _variety(matches: list[Value]) -> int:
    """Parts that are named apart, such as those of an address, each deserve a selector."""
    return len({_look(element_of(match)) for match in matches[:_VALUES_SAMPLED]}) if len(matches) > 1 else 0


def spot_cost(outline: TextOutline, spot: Spot) -> float:
    """What a reader sees as the page's own is likelier meant than its echo in a menu or a hidden dialog."""
    element = spot.element
    if element.tag in ("title", "meta"):
        return 0
    cost = 0 if outline.shown(element) else _HIDDEN
    for step in islice(outline.lineage(element), _FURNITURE_LEVELS):
        if step.tag in ("nav", "select", "footer", "aside") or "crumb" in step.get("class", "") + step.get("id", ""):
            return cost + _IN_FURNITURE
    return cost
