"""A bundle to hand to someone else: chosen addresses and days, under a pseudonym. Callers hold one read transaction."""

import hmac
from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from pagetrail.exchange.archive import Actions, Content, Shown, Visitor
from pagetrail.exchange.backup import action_lines, actions_of, snapshots_of
from pagetrail.exchange.blanking import Blanker, search_words
from pagetrail.page import Page, decode_snapshot
from pagetrail.page.text import collapse
from pagetrail.protocol import AnyAction, Arrive, Navigate, Select, Unanswered, View
from pagetrail.sites import covers
from pagetrail.store.database import Database, scalar
from pagetrail.store.erasures import END_OF_TIME
from pagetrail.store.pages import digest_of, load_page
from pagetrail.templates.urls.address import normal_address, split_address

# Their values say how a page looks, and nothing of its reader.
_STYLING = frozenset({"class", "style", "d", "points", "transform", "viewBox", "width", "height"})


@dataclass
class Study:
    """`addresses` take in all below them. `secret` keeps the pseudonym the same in later bundles."""

    facts: Database
    secret: str
    sites: list[str]
    addresses: list[str]
    since: int = 0
    until: int = END_OF_TIME
    visitor: str | None = None
    left_out: list[str] = field(default_factory=list)
    left_out_exactly: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)

    def lines(self) -> Iterator[Content]:
        query = """
            SELECT number, id, visitor, url FROM visits
            WHERE time >= ? AND time < ? AND coalesce(visitor = ?, 1) ORDER BY time"""
        rows = self.facts.execute(query, [self.since, self.until, self.visitor])
        visits = [row for row in rows if self._is_chosen(row[3])]
        for visitor in dict.fromkeys(self._disguised(row[2]) for row in visits):
            yield Visitor(visitor, f"Participant {visitor[:6]}")
        included, written = {row[1] for row in visits}, set[str]()
        for number, visit_id, visitor, url in visits:
            blanker = Blanker(self.words, search_words(url), self._is_chosen)
            yield from self._visit(number, visit_id, visitor, blanker, included, written)

    def contents(self) -> dict[str, list[str]]:
        """Each address in the bundle, with the texts that no earlier one has."""
        pages: dict[str, list[str]] = {}
        known: set[str] = set()
        for line in self.lines():
            for url, texts in _texts(line):
                fresh = [text for text in dict.fromkeys(map(collapse, texts)) if len(text) > 1 and text not in known]
                known.update(fresh)
                pages.setdefault(url, []).extend(fresh)
        return pages

    def _visit(
        self, visit: int, visit_id: str, visitor: str, blanker: Blanker, included: set[str], written: set[str]
    ) -> Iterator[Content]:
        visitor, foreign = self._disguised(visitor), dict[str, set[int]]()
        for snapshot_id, time, page, _ in snapshots_of(self.facts, visit):
            url = scalar(self.facts, "SELECT url FROM pages WHERE number = ? AND content NOTNULL", page)
            if url and time < self.until and self._is_chosen(url):
                snapshot, foreign[snapshot_id] = blanker.page(load_page(self.facts, page))
                digest = digest_of(data := msgspec.json.encode(snapshot))
                content = msgspec.Raw(b"" if digest in written else data)
                written.add(digest)
                yield Shown(visitor, self._disguised(visit_id), self._disguised(snapshot_id), time, digest, content)
        actions = []
        for action in actions_of(self.facts, visit):
            target = getattr(action, "target", None)
            is_foreign = target is not None and target.element in foreign.get(target.snapshot, ())
            if action.time < self.until:
                actions.append(self._action(blanker.action(action, is_foreign=is_foreign), included))
        yield from action_lines(visitor, actions)

    def _action(self, action: AnyAction, included: set[str]) -> AnyAction:
        action = replace(action, id=self._disguised(action.id), visit=self._disguised(action.visit))
        match action:
            case Navigate() if action.previous in included:
                return replace(action, previous=self._disguised(action.previous))
            case Arrive() | Navigate():
                return Arrive(action.id, action.visit, action.time, action.offset, action.url, action.title)
            case Unanswered():
                return replace(action, click=self._disguised(action.click))
            case View():
                return replace(action, snapshot=self._disguised(action.snapshot))
        if (target := getattr(action, "target", None)) and target.snapshot:
            return replace(action, target=replace(target, snapshot=self._disguised(target.snapshot)))
        return action

    def _is_chosen(self, url: str) -> bool:
        shown = Blanker(self.words, (), self._is_chosen).url(url) if self.left_out or self.left_out_exactly else url
        if shown in self.left_out_exactly or any(
            _is_below(each, address) for address in self.left_out for each in (url, shown)
        ):
            return False
        on_site = any(covers(site, split_address(url)[0], subdomains=True) for site in self.sites)
        return on_site or any(_is_below(url, address) for address in self.addresses)

    def _disguised(self, name: str) -> str:
        return hmac.digest(self.secret.encode(), name.encode(), "sha256")[:12].hex()


def _is_below(url: str, address: str) -> bool:
    page, top = normal_address(url), normal_address(address if "://" in address else f"https://{address}")
    return page == top or page.startswith((f"{top}/", f"{top}?", f"{top}#", f"{top}&"))


def _texts(line: Content) -> Iterator[tuple[str, list[str]]]:
    if isinstance(line, Shown) and line.content:
        page = Page(decode_snapshot(bytes(line.content)))
        texts = [text for root in (page.root, *page.inner_roots) for text in root.itertext()]
        values = (value for element in page.elements for name, value in element.items() if name not in _STYLING)
        yield page.url, [page.title, *texts, *values]
    elif isinstance(line, Actions):
        for action in line.actions:
            label = target.label if (target := getattr(action, "target", None)) else ""
            yield action.url, [getattr(action, "title", ""), label, action.text if isinstance(action, Select) else ""]
