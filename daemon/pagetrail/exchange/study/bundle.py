"""A bundle to hand to someone else: chosen addresses and days, under a pseudonym. Callers hold one read transaction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from pagetrail.activity.reading import Reading
from pagetrail.exchange.backup import action_lines, edition_lines
from pagetrail.exchange.blanking.blanker import Blanker, ChosenWords, target_of
from pagetrail.exchange.blanking.pages import blank_page, blank_reading
from pagetrail.exchange.study.scope import StudyScope, is_below, site_in
from pagetrail.exchange.study.searched import learn_searches, words_that_led_to
from pagetrail.facts.archiving import (
    StoredSnapshot,
    StoredVisit,
    has_unlisted_frames,
    kept_of,
    snapshots_of,
    visits_by_time,
)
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
from pagetrail.storage.sqlite import Database

# How many sets of search words, and how many addresses, have their answers cached.
_REMEMBERED = 1024


class _BlankedVersion(NamedTuple):
    """What a page version became: its new digest, and the elements of other addresses' frames, which were emptied."""

    digest: str
    foreign: set[int]


class Bundle:
    """The bundle that a scope gives. `edition` is the time at which it is made.

    Going through `lines` shows what the scope did not match, and fills in two attributes. `stored_addresses` has, for
    each address as the bundle shows it, those that it stands for. `with_unknown_frames` are the size-capped pages
    whose frames were emptied, since they may have shown other addresses.
    """

    def __init__(self, facts: Database, scope: StudyScope, edition: int) -> None:
        self._facts, self._scope, self._edition = facts, scope, edition
        self.stored_addresses: defaultdict[str, set[str]] = defaultdict(set)
        self.with_unknown_frames: set[str] = set()
        self._words = ChosenWords(scope.words)
        self._matched_left_out: set[str] = set()
        # By the version's number and the search words that were blanked in it.
        self._blanked: dict[tuple[int, frozenset[str]], _BlankedVersion] = {}
        self._written_digests: set[str] = set()
        self._blanker = lru_cache(_REMEMBERED)(self._new_blanker)
        self._is_bundled = lru_cache(_REMEMBERED)(self._takes)

        # A search made at another time, or by another visitor, may still be quoted in the chosen visits.
        visits = [visit for visit in visits_by_time(facts) if scope.has_site_of(visit.url)]
        self._searches = learn_searches(facts, visits)
        self._pseudonyms = list_pseudonyms(facts)
        # A browser's very first visit may have come in since the pseudonyms were settled.
        self._chosen = [visit for visit in visits if scope.has_visit(visit) and visit.visitor in self._pseudonyms]
        self._sites = {site_in(visit.url) for visit in self._chosen}
        # To tell what is left out, addresses are blanked that the bundle will not hold. Their words are not counted.
        self._uncounted = Blanker(ChosenWords(scope.words), self._searches, (), self._is_recorded)
        self._visits = {visit.id: visit for visit in self._chosen if self._is_bundled(visit.url)}

    def participants(self) -> dict[str, Pseudonym]:
        """Each visitor's pseudonym, by their id. There are none if the bundle is empty."""
        return {visit.visitor: self._pseudonyms[visit.visitor] for visit in self._visits.values()}

    def unmatched_words(self) -> list[str]:
        return self._words.unmatched()

    def unmatched_addresses(self) -> list[str]:
        return [address for address in self._scope.left_out if address not in self._matched_left_out]

    def sites_with_words(self) -> list[str]:
        """The sites whose own name holds a word to blank."""
        words = ChosenWords(self._scope.words)
        return sorted(site for site in {site_of(visit.url) for visit in self._visits.values()} if words.matches(site))

    def lines(self) -> Iterator[Content]:
        """The lines of the archive. They can be gone through only once."""
        for pseudonym in dict.fromkeys(self.participants().values()):
            yield VisitorLine(pseudonym.id, pseudonym.name)
        yield from self._edition_lines()
        for visit in self._visits.values():
            yield from self._visit_lines(visit)

    def _edition_lines(self) -> Iterator[Content]:
        """Names the visits that are left out too, so that importing takes them out of an earlier bundle."""
        named = defaultdict(list)
        for visit in self._chosen:
            pseudonym = self._pseudonyms[visit.visitor]
            named[pseudonym.id].append(pseudonym.disguised(visit.id))
        for participant, visits in named.items():
            # Sorted, so that nothing says when a visit was that is left out.
            yield from edition_lines(participant, self._edition, sorted(visits))

    def _visit_lines(self, visit: StoredVisit) -> Iterator[SnapshotLine | ActionsLine]:
        pseudonym = self._pseudonyms[visit.visitor]
        searched = words_that_led_to(self._facts, visit, self._searches)
        foreign_by_snapshot: dict[str, set[int]] = {}
        left_out: set[str] = set()
        for snapshot in snapshots_of(self._facts, visit.number):
            if snapshot.time < self._scope.until and self._is_bundled(snapshot.url):
                line, foreign_by_snapshot[snapshot.id] = self._snapshot_line(visit, snapshot, searched)
                yield line
            else:
                left_out.add(snapshot.id)
        actions = []
        for action in actions_of(self._facts, visit.number):
            if self._takes_action(action, left_out):
                self._note_address(action.url, searched)
                is_foreign = _may_be_among(target_of(action), foreign_by_snapshot)
                blanked = self._blanker(searched).action(action, is_foreign=is_foreign)
                actions.append(self._disguise(blanked, pseudonym))
        yield from action_lines(pseudonym.id, actions)

    def _takes_action(self, action: AnyAction, left_out_snapshots: set[str]) -> bool:
        target = target_of(action)
        if target and target.snapshot in left_out_snapshots:
            return False
        return self._is_bundled(action.url) and action.time < self._scope.until and not isinstance(action, Search)

    def _snapshot_line(
        self, visit: StoredVisit, snapshot: StoredSnapshot, searched: frozenset[str]
    ) -> tuple[SnapshotLine, set[int]]:
        """The snapshot's line, and the elements that were emptied in it."""
        pseudonym = self._pseudonyms[visit.visitor]
        key = snapshot.version, searched
        content: bytes | Dropped | None = None
        if key not in self._blanked:
            blank = self._blank_dropped if snapshot.is_dropped else self._blank_content
            content, self._blanked[key] = blank(snapshot, self._blanker(searched))
        digest, foreign = self._blanked[key]
        self._note_address(snapshot.url, searched)
        line = SnapshotLine(
            pseudonym.id, pseudonym.disguised(visit.id), pseudonym.disguised(snapshot.id), snapshot.time, digest
        )
        # Two versions may be the same once they are blanked.
        if content is not None and digest not in self._written_digests:
            self._written_digests.add(digest)
            if isinstance(content, Dropped):
                line.dropped = content
            else:
                line.content = msgspec.Raw(content)
        return line, foreign

    def _blank_content(self, snapshot: StoredSnapshot, blanker: Blanker) -> tuple[bytes, _BlankedVersion]:
        blanked, foreign = blank_page(load_page(self._facts, snapshot.version), blanker, self._is_bundled)
        content = msgspec.json.encode(blanked)
        return content, _BlankedVersion(digest_of(content), foreign)

    def _blank_dropped(self, snapshot: StoredSnapshot, blanker: Blanker) -> tuple[Dropped, _BlankedVersion]:
        reading = decode_kept(kept_of(self._facts, snapshot.version))
        url = blanker.url(snapshot.url)
        if foreign := self._in_doubtful_frames(snapshot.version, reading):
            reading = reading_without(reading, foreign, snapshot.title)
            self.with_unknown_frames.add(url)
        dropped = Dropped(url, blanker.label(snapshot.title), kept_form(blank_reading(reading, blanker)))
        return dropped, _BlankedVersion(digest_of(msgspec.json.encode(dropped)), foreign)

    def _in_doubtful_frames(self, version: int, reading: Reading) -> set[int]:
        """The elements of a dropped version's frames that may have shown an address outside the bundle.

        Only those frames' sites are known, if that, so a frame is safe only if the bundle takes the whole of its site.
        """
        facts, scope = self._facts, self._scope
        frames = stored_frames(facts, version)
        if has_unlisted_frames(facts, version):
            frames += listed(facts, frames_in_reading(reading))
        whole_sites = [] if scope.left_out or scope.left_out_exactly else scope.sites
        marks = {mark(salt_of(facts), site) for site in whole_sites}
        doubtful = (frame for frame in frames if marks.isdisjoint(frame.marks.split()))
        return {element for frame in doubtful for element in range(frame.start, frame.end)}

    def _disguise(self, action: AnyAction, pseudonym: Pseudonym) -> AnyAction:
        """Replaces every id in the action. A visit that follows one outside the bundle becomes an arrival."""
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
        if (target := target_of(action)) and target.snapshot:
            return replace(action, target=replace(target, snapshot=disguised(target.snapshot)))
        return action

    def _note_address(self, url: str, searched: frozenset[str]) -> None:
        self.stored_addresses[self._blanker(searched).url(url)].add(url)

    def _takes(self, url: str) -> bool:
        """Whether the bundle holds an address, which may be left out as it is stored or as it would be shown."""
        if not self._scope.has_address(url):
            return False
        spellings = (url, self._uncounted.url(url)) if self._scope.left_out else ()
        matched = {address for address in self._scope.left_out if any(is_below(each, address) for each in spellings)}
        self._matched_left_out |= matched
        return not matched and url not in self._scope.left_out_exactly

    def _is_recorded(self, origin: str) -> bool:
        return site_in(origin) in self._sites

    def _new_blanker(self, searched: Iterable[str]) -> Blanker:
        return Blanker(self._words, self._searches, sorted(searched), self._is_recorded)


def _may_be_among(target: Target | None, elements_by_snapshot: dict[str, set[int]]) -> bool:
    """Whether an action may have been on one of these elements. A target that names no stored one may be any."""
    if target is None:
        return False
    if target.element is None or target.snapshot not in elements_by_snapshot:
        return any(elements_by_snapshot.values())
    return target.element in elements_by_snapshot[target.snapshot]
