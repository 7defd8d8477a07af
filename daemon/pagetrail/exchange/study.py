"""A bundle to hand to someone else: chosen addresses and days, under a pseudonym. Callers hold one read transaction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from pagetrail.activity.reading import Reading
from pagetrail.addresses import split_address
from pagetrail.exchange.backup import action_lines, edition_lines, snapshots_of
from pagetrail.exchange.blanking import Blanker, ChosenWords
from pagetrail.exchange.blanking_pages import blank_page, blank_reading
from pagetrail.exchange.choosing import StoredVisit, StudyScope, is_below
from pagetrail.exchange.searched import learn_searches, words_that_led_to
from pagetrail.facts.erasing.kept_frames import frames_in_reading, reading_without
from pagetrail.facts.frames import listed, stored_frames
from pagetrail.facts.intake import actions_of
from pagetrail.facts.kept import decode_kept, kept_form
from pagetrail.facts.marks import mark, salt_of
from pagetrail.facts.pages import digest_of, load_page
from pagetrail.facts.pseudonyms import Pseudonym, list_pseudonyms
from pagetrail.protocol.archive import ActionsLine, Content, Dropped, SnapshotLine, VisitorLine
from pagetrail.protocol.messages import AnyAction, Arrive, Navigate, Search, Target, Unanswered, View
from pagetrail.sites import site_of
from pagetrail.storage.sqlite import Database, scalar

_REMEMBERED = 1024


class _Blanked(NamedTuple):
    """`foreign` are the elements in other addresses' frames."""

    digest: str
    foreign: set[int]


class Bundle:
    """What a choice gives. Going through `lines` shows what it did not match, and what could not be taken along.

    `stored_addresses` has, for each address as the bundle shows it, those that it stands for. `with_unknown_frames`
    are the size-capped pages whose frames were emptied, since they may have shown other addresses.
    """

    def __init__(self, facts: Database, choice: StudyScope, edition: int) -> None:
        self._facts, self._choice, self._edition = facts, choice, edition
        self.stored_addresses: defaultdict[str, set[str]] = defaultdict(set)
        self.with_unknown_frames: set[str] = set()
        self._words = ChosenWords(choice.words)
        self._matched_left_out: set[str] = set()
        self._pages: dict[tuple[int, frozenset[str]], _Blanked] = {}
        self._written: set[str] = set()
        self._blanker = lru_cache(_REMEMBERED)(self._new_blanker)
        self._is_bundled = lru_cache(_REMEMBERED)(self._takes)

        visits = choice.visits_to_its_sites(facts)
        self._searches = learn_searches(facts, visits)
        self._pseudonyms = list_pseudonyms(facts)
        # A browser's very first visit may have come in since the pseudonyms were settled.
        self._chosen = [visit for visit in visits if choice.has_visit(visit) and visit.visitor in self._pseudonyms]
        self._sites = {split_address(visit.url)[0] for visit in self._chosen}
        # To tell what is left out, addresses are blanked that the bundle will not hold. Their words are not counted.
        self._uncounted = Blanker(ChosenWords(choice.words), self._searches, (), self._is_recorded)
        self._visits = {visit.id: visit for visit in self._chosen if self._is_bundled(visit.url)}

    def participants(self) -> dict[str, Pseudonym]:
        """By visitor. There are none if the bundle is empty."""
        return {visit.visitor: self._pseudonyms[visit.visitor] for visit in self._visits.values()}

    def unmatched_words(self) -> list[str]:
        return self._words.unmatched()

    def unmatched_addresses(self) -> list[str]:
        return [address for address in self._choice.left_out if address not in self._matched_left_out]

    def sites_with_words(self) -> list[str]:
        """Those whose own name holds a word to blank."""
        words = ChosenWords(self._choice.words)
        return sorted(site for site in {site_of(visit.url) for visit in self._visits.values()} if words.matches(site))

    def lines(self) -> Iterator[Content]:
        """Go through them once."""
        yield from (VisitorLine(each.id, each.name) for each in dict.fromkeys(self.participants().values()))
        named = defaultdict(list)
        for visit in self._chosen:
            pseudonym = self._pseudonyms[visit.visitor]
            named[pseudonym.id].append(pseudonym.disguised(visit.id))
        for participant, visits in named.items():
            # Sorted, so that nothing says when a visit was that is left out.
            yield from edition_lines(participant, self._edition, sorted(visits))
        for visit in self._visits.values():
            yield from self._visit_lines(visit)

    def _visit_lines(self, visit: StoredVisit) -> Iterator[SnapshotLine | ActionsLine]:
        facts, pseudonym = self._facts, self._pseudonyms[visit.visitor]
        searched = words_that_led_to(facts, visit, self._searches)
        foreign: dict[str, set[int]] = {}
        left_out = set()
        for snapshot_id, time, page, _ in snapshots_of(facts, visit.number):
            url = scalar(facts, "SELECT url FROM pages WHERE number = ?", page)
            if time >= self._choice.until or not self._is_bundled(url):
                left_out.add(snapshot_id)
                continue
            shown = SnapshotLine(
                pseudonym.id, pseudonym.disguised(visit.id), pseudonym.disguised(snapshot_id), time, ""
            )
            if (page, searched) not in self._pages:
                self._pages[page, searched] = self._blank_page(shown, page, self._blanker(searched))
            shown.page, foreign[snapshot_id] = self._pages[page, searched]
            self._note_address(url, searched)
            is_new = shown.page not in self._written
            yield shown if is_new else SnapshotLine(shown.visitor, shown.visit, shown.id, time, shown.page)
            self._written.add(shown.page)
        actions = []
        for action in actions_of(facts, visit.number):
            target = getattr(action, "target", None)
            is_left_out = (target and target.snapshot in left_out) or not self._is_bundled(action.url)
            if action.time < self._choice.until and not is_left_out and not isinstance(action, Search):
                self._note_address(action.url, searched)
                is_foreign = target is not None and _may_be_among(target, foreign)
                blanked = self._blanker(searched).action(action, is_foreign=is_foreign)
                actions.append(self._disguise(blanked, pseudonym))
        yield from action_lines(pseudonym.id, actions)

    def _blank_page(self, shown: SnapshotLine, page: int, blanker: Blanker) -> _Blanked:
        """Gives `shown` the page's content, or what is left of it."""
        query = "SELECT url, title, kept FROM pages WHERE number = ?"
        url, title, kept = self._facts.execute(query, [page]).fetchone()
        if not kept:
            snapshot, foreign = blank_page(load_page(self._facts, page), blanker, self._is_bundled)
            shown.content = msgspec.Raw(data := msgspec.json.encode(snapshot))
            return _Blanked(digest_of(data), foreign)
        reading = decode_kept(kept)
        if framed := self._doubtful_frames(page, reading):
            reading = reading_without(reading, framed, title)
            self.with_unknown_frames.add(blanker.url(url))
        shown.dropped = Dropped(blanker.url(url), blanker.label(title), kept_form(blank_reading(reading, blanker)))
        return _Blanked(digest_of(msgspec.json.encode(shown.dropped)), framed)

    def _doubtful_frames(self, page: int, reading: Reading) -> set[int]:
        """Their elements. Of a size-capped page's frames only the sites are known, if that."""
        facts, choice = self._facts, self._choice
        frames = stored_frames(facts, page)
        if scalar(facts, "SELECT 1 FROM unlisted_pages WHERE page = ?", page):
            frames += listed(facts, frames_in_reading(reading))
        whole_sites = [] if choice.left_out or choice.left_out_exactly else choice.sites
        marks = {mark(salt_of(facts), site) for site in whole_sites}
        doubtful = (frame for frame in frames if marks.isdisjoint(frame.marks.split()))
        return {element for frame in doubtful for element in range(frame.start, frame.end)}

    def _disguise(self, action: AnyAction, pseudonym: Pseudonym) -> AnyAction:
        disguised = pseudonym.disguised
        action = replace(action, id=disguised(action.id), visit=disguised(action.visit))
        match action:
            case Navigate() if action.previous in self._visits:
                return replace(action, previous=disguised(action.previous))
            case Arrive() | Navigate():
                return Arrive(action.id, action.visit, action.time, action.offset, action.url, action.title)
            case Unanswered():
                return replace(action, click=disguised(action.click))
            case View():
                return replace(action, snapshot=disguised(action.snapshot))
        if (target := getattr(action, "target", None)) and target.snapshot:
            return replace(action, target=replace(target, snapshot=disguised(target.snapshot)))
        return action

    def _note_address(self, url: str, searched: frozenset[str]) -> None:
        self.stored_addresses[self._blanker(searched).url(url)].add(url)

    def _takes(self, url: str) -> bool:
        """An address may be left out as it is stored, or as the bundle would show it."""
        if not self._choice.has_address(url):
            return False
        spellings = (url, self._uncounted.url(url)) if self._choice.left_out else ()
        matched = {address for address in self._choice.left_out if any(is_below(each, address) for each in spellings)}
        self._matched_left_out |= matched
        return not matched and url not in self._choice.left_out_exactly

    def _is_recorded(self, origin: str) -> bool:
        return split_address(origin)[0] in self._sites

    def _new_blanker(self, searched: Iterable[str]) -> Blanker:
        return Blanker(self._words, self._searches, sorted(searched), self._is_recorded)


def _may_be_among(target: Target, elements_by_snapshot: dict[str, set[int]]) -> bool:
    """A target that names no stored element may have been any."""
    if target.element is None or target.snapshot not in elements_by_snapshot:
        return any(elements_by_snapshot.values())
    return target.element in elements_by_snapshot[target.snapshot]
