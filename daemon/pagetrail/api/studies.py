"""Making a study bundle: a participant chooses what goes in, reviews it, and writes it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from pagetrail.api.template_folder import notice_templates
from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.exchange.exporting import export_archive
from pagetrail.exchange.study.bundle import Bundle
from pagetrail.exchange.study.review import texts_by_address
from pagetrail.exchange.study.scope import StudyScope
from pagetrail.facts.archiving import freeze
from pagetrail.facts.editions import next_edition
from pagetrail.facts.erasing.erasures import END_OF_TIME
from pagetrail.facts.pseudonyms import settle_pseudonyms
from pagetrail.facts.visitors import find_visitor
from pagetrail.protocol.archive import Content
from pagetrail.storage.sqlite import Database
from pagetrail.wording import quoted


class Shortfalls(Struct):
    """Where a bundle is not quite what was asked for.

    The `sites_with_words` keep their names, though these hold a word to blank. The `pages_with_unknown_frames` are
    size-capped, and lose what was in their frames, since those may have shown other addresses.
    """

    sites_with_words: list[str]
    pages_with_unknown_frames: list[str]


class StudyReview(Struct):
    """What a bundle would hold. `pages` has each address, with the texts that no earlier one has.

    `misses` has a sentence for each word to blank, and each address to leave out, that matches nothing.
    """

    pages: dict[str, list[str]]
    misses: list[str]
    shortfalls: Shortfalls


class WrittenStudy(Struct):
    """A bundle that was written. `size` is in bytes, and `pseudonyms` has each visitor's, by their real name."""

    size: int
    pseudonyms: dict[str, str]
    shortfalls: Shortfalls


class StudyDraft:
    """A bundle that can still be changed. What it writes is what was reviewed, whatever is stored meanwhile."""

    def __init__(self, workspace: Workspace, facts: Database, scope: StudyScope) -> None:
        self._notices, self._facts, self._scope = workspace.notices, facts, scope
        settle_pseudonyms(facts)
        self._edition = next_edition(facts)
        freeze(facts)
        # For each address in the last review, the stored ones that it stands for.
        self._reviewed_addresses: dict[str, set[str]] = {}
        self._is_reviewed = False

    def review(self) -> StudyReview:
        """All that the bundle now holds in words, hidden text and attributes too."""
        bundle = self._bundle()
        pages = texts_by_address(bundle.lines())
        self._reviewed_addresses, self._is_reviewed = dict(bundle.stored_addresses), True
        return StudyReview(pages, _misses(bundle), _shortfalls(bundle))

    def blank(self, words: str) -> None:
        """Blanks each of these words, which are parted by spaces or commas."""
        self._scope.words.append(words)
        self._is_reviewed = False

    def leave_out(self, addresses: Iterable[str]) -> None:
        """Leaves out pages, given by their addresses as the last review showed them."""
        for address in addresses:
            if address not in self._reviewed_addresses:
                raise PagetrailError(f"{address} is not a page of the review")
            self._scope.left_out_exactly |= self._reviewed_addresses[address]
            self._is_reviewed = False

    def write(self, file: Path) -> WrittenStudy:
        """Writes the bundle, in place of any older file. Misses are refused unless a review has just shown them."""
        bundle = self._bundle()
        lines = bundle.lines() if self._is_reviewed else _refusing_misses(bundle)
        with self._notices.progress() as show:
            size = export_archive(file, "study", lines, show)
        participants = bundle.participants().items()
        pseudonyms = {find_visitor(self._facts, visitor).name: pseudonym.name for visitor, pseudonym in participants}
        return WrittenStudy(size, pseudonyms, _shortfalls(bundle))

    def _bundle(self) -> Bundle:
        bundle = Bundle(self._facts, self._scope, self._edition)
        if not bundle.participants():
            raise PagetrailError("no stored visit matches")
        return bundle


@contextmanager
def draft_study(
    workspace: Workspace,
    *,
    sites: Sequence[str] = (),
    addresses: Sequence[str] = (),
    since: int | None = None,
    until: int | None = None,
    visitor: str | None = None,
    leave_out: Sequence[str] = (),
    blank: Sequence[str] = (),
) -> Iterator[StudyDraft]:
    """Begins a bundle of the visits to these sites and addresses.

    A site takes in its subdomains, and an address those below it. `visitor` is a name or an id.
    """
    notice_templates(workspace.home)
    with workspace.facts() as facts:
        scope = StudyScope(
            sites=list(sites),
            addresses=list(addresses),
            since=since or 0,
            until=until or END_OF_TIME,
            visitor=find_visitor(facts, visitor).id if visitor else visitor,
            left_out=list(leave_out),
            words=list(blank),
        )
        yield StudyDraft(workspace, facts, scope)


def _refusing_misses(bundle: Bundle) -> Iterator[Content]:
    """The bundle's lines, and then an error if a word or an address matched nothing.

    A misspelt one would leave in the bundle what the participant believes to be gone.
    """
    yield from bundle.lines()
    if misses := _misses(bundle):
        raise PagetrailError(f"{'; '.join(misses)}. Nothing was written. Correct that, or look without --yes.")


def _misses(bundle: Bundle) -> list[str]:
    words = [f"{quoted(word)} matches no word in the bundle" for word in bundle.unmatched_words()]
    return words + [f"--leave-out {address} matches no page" for address in bundle.unmatched_addresses()]


def _shortfalls(bundle: Bundle) -> Shortfalls:
    return Shortfalls(bundle.sites_with_words(), sorted(bundle.with_unknown_frames))
