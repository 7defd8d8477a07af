"""Reads stored pages with a template file that is not in force, and stores nothing."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from pagetrail.addresses import normal_address
from pagetrail.facts.pages import PageVersion, load_page
from pagetrail.facts.samples import load_memory
from pagetrail.facts.template_history import TemplateHistory
from pagetrail.records.model import Extraction, Referral
from pagetrail.records.names import name_key
from pagetrail.sites import host_of
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.templates.apply.extract import extract
from pagetrail.templates.read.model import TemplateFile
from pagetrail.templates.repair.memory import Memory
from pagetrail.templates.resolve.library import Library
from pagetrail.views.pages.aliases import aliases_of
from pagetrail.views.pages.precedents import stored_precedents
from pagetrail.views.pages.readings import load_reading
from pagetrail.views.pages.referrals import referrals_to


class StoredAddress(NamedTuple):
    """An address with its latest page version, and the names of a file's templates that apply to it."""

    url: str
    version: int
    templates: tuple[str, ...]


class TemplateTrial:
    """`library` has the file in place of its namesake, beside its host's other files."""

    def __init__(self, views: Database, history: TemplateHistory, file: TemplateFile) -> None:
        self._views, self._history, self._file, self._host = views, history, file, host_of(file.host)
        self._memory = cache(partial(load_memory, views))
        self._inherited_memory = cache(self._inherit_memory)
        self._precedents = stored_precedents(views, history)
        self._in_force = history.current(self._host)
        others = [each for each in history.current_files(self._host) if each.name != file.name]
        self.library = Library(sorted([file, *others], key=lambda each: each.name))

    def addresses(self, most: int) -> list[StoredAddress]:
        """The host's latest that can still be read."""
        query = """
            SELECT url, address, page, max(time) AS latest FROM readings JOIN pages ON number = page
            WHERE host = ? AND kept ISNULL GROUP BY address ORDER BY latest DESC LIMIT ?"""
        own = {name_key(template.name) for template in self._file.templates}
        own |= {name_key(url.template) for url in self._file.urls}
        addresses = []
        for url, address, version, _ in self._views.execute(query, [self._host, most]).fetchall():
            names = [plan.name for site in self.library.sites_for(url) for plan in site.match(url).plans]
            names += [referral.template for referral in referrals_to(self._views, address)]
            addresses.append(StoredAddress(url, version, tuple(n for n in dict.fromkeys(names) if name_key(n) in own)))
        return addresses

    def alone(self, version: PageVersion) -> Extraction:
        """What the selectors give, with nothing kept from earlier versions."""
        return self._read(version, self.library, Memory())

    def before(self, version: PageVersion) -> Extraction:
        """What the templates in force give."""
        fingerprint = scalar(self._views, "SELECT fingerprint FROM readings WHERE page = ?", version.number)
        is_current = fingerprint == self._in_force.fingerprint(version.url, self._referrals(version))
        if is_current and (reading := load_reading(self._views, version.number)):
            return reading.findings.extraction
        return self._read(version, self._in_force, self._memory(version.site), self._earlier(version))

    def after(self, version: PageVersion) -> Extraction:
        """What would be stored, once the file was saved."""
        earlier = chain([self._in_force], self._earlier(version))
        return self._read(version, self.library, self._memory(version.site), earlier)

    def doubted(self, version: PageVersion) -> Extraction:
        """For a file that differs in its selectors alone: what they give if they are not taken at their word."""
        return self._read(version, self.library, self._inherited_memory(version.site))

    def _inherit_memory(self, site: str) -> Memory:
        """Gives each new selector the samples of the one that it replaces."""
        memory = Memory()
        for old, new in zip(self._in_force.rules(), self.library.rules(), strict=True):
            memory.samples[new.key] = self._memory(site).samples[old.key]
        return memory

    def _earlier(self, version: PageVersion) -> Iterator[Library]:
        return self._history.earlier(self._host, version.first_seen)

    def _referrals(self, version: PageVersion) -> list[Referral]:
        return referrals_to(self._views, normal_address(version.url))

    def _read(
        self, version: PageVersion, library: Library, memory: Memory, earlier: Iterable[Library] = ()
    ) -> Extraction:
        memory.time = version.first_seen
        page, aliases = load_page(self._views, version.number), partial(aliases_of, self._views)
        return extract(
            page,
            library,
            referrals=self._referrals(version),
            earlier=earlier,
            memory=memory,
            aliases=aliases,
            precedents=self._precedents,
        )
