"""Which visits and addresses a study bundle takes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pagetrail.addresses import normal_address, split_address
from pagetrail.facts.erasing.erasures import END_OF_TIME
from pagetrail.sites import covers
from pagetrail.storage.sqlite import Database


class StoredVisit(NamedTuple):
    number: int
    id: str
    visitor: str
    url: str
    time: int


@dataclass
class StudyScope:
    """`addresses` and `left_out` take in all below them. `left_out_exactly` are addresses as they are stored."""

    sites: list[str]
    addresses: list[str]
    since: int = 0
    until: int = END_OF_TIME
    visitor: str | None = None
    left_out: list[str] = field(default_factory=list)
    left_out_exactly: set[str] = field(default_factory=set)
    words: list[str] = field(default_factory=list)

    def visits_to_its_sites(self, facts: Database) -> list[StoredVisit]:
        """Whenever and by whomever, oldest first."""
        rows = facts.execute("SELECT number, id, visitor, url, time FROM visits ORDER BY time, number")
        return [visit for visit in map(StoredVisit._make, rows) if self.has_site_of(visit.url)]

    def has_site_of(self, url: str) -> bool:
        site = split_address(url)[0]
        return self._has_whole(site) or any(site == split_address(_whole(each))[0] for each in self.addresses)

    def has_address(self, url: str) -> bool:
        """Before anything is left out."""
        return self._has_whole(split_address(url)[0]) or any(is_below(url, each) for each in self.addresses)

    def has_visit(self, visit: StoredVisit) -> bool:
        """Before anything is left out."""
        is_in_time = self.since <= visit.time < self.until
        return is_in_time and self.visitor in (None, visit.visitor) and self.has_address(visit.url)

    def _has_whole(self, site: str) -> bool:
        return any(covers(chosen, site, subdomains=True) for chosen in self.sites)


def is_below(url: str, address: str) -> bool:
    page, top = normal_address(url), normal_address(_whole(address))
    return page == top or page.startswith((f"{top}/", f"{top}?", f"{top}#", f"{top}&"))


def _whole(address: str) -> str:
    return address if "://" in address else f"https://{address}"
