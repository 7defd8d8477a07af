"""Which visits and addresses a study bundle takes."""

from dataclasses import dataclass, field

from pagetrail.addresses import normal_address, split_address
from pagetrail.facts.archiving import StoredVisit
from pagetrail.facts.erasing.erasures import END_OF_TIME
from pagetrail.sites import covers


@dataclass
class StudyScope:
    """What a participant chose: which visits go into a bundle, what is then left out, and the `words` to blank.

    `sites` take in their subdomains, and `addresses` and `left_out` all the addresses below them.
    `left_out_exactly` are addresses as they are stored. `visitor` is an id.
    """

    sites: list[str]
    addresses: list[str]
    since: int = 0
    until: int = END_OF_TIME
    visitor: str | None = None
    left_out: list[str] = field(default_factory=list)
    left_out_exactly: set[str] = field(default_factory=set)
    words: list[str] = field(default_factory=list)

    def has_site_of(self, url: str) -> bool:
        """Whether the address is on a site of which anything was chosen."""
        site = site_in(url)
        return self._has_all_of(site) or any(site == site_in(_with_scheme(each)) for each in self.addresses)

    def has_address(self, url: str) -> bool:
        """Whether the address was chosen, before anything is left out."""
        return self._has_all_of(site_in(url)) or any(is_below(url, each) for each in self.addresses)

    def has_visit(self, visit: StoredVisit) -> bool:
        """Whether the visit was chosen, before anything is left out."""
        is_in_time = self.since <= visit.time < self.until
        return is_in_time and self.visitor in (None, visit.visitor) and self.has_address(visit.url)

    def _has_all_of(self, site: str) -> bool:
        return any(covers(chosen, site, subdomains=True) for chosen in self.sites)


def site_in(address: str) -> str:
    site, _ = split_address(address)
    return site


def is_below(url: str, address: str) -> bool:
    """Whether `url` is that address, or adds a step, a parameter or a fragment to it."""
    page, top = normal_address(url), normal_address(_with_scheme(address))
    return page == top or page.startswith((f"{top}/", f"{top}?", f"{top}#", f"{top}&"))


def _with_scheme(address: str) -> str:
    return address if "://" in address else f"https://{address}"
