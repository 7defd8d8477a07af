"""The templates in force, by site."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from pagetrail.addresses import split_address
from pagetrail.records.iris import digest
from pagetrail.records.model import Problem, Referral, ValueType
from pagetrail.records.names import name_key
from pagetrail.sites import covers, host_of
from pagetrail.templates.read.model import TemplateFile
from pagetrail.templates.resolve.concepts import ID
from pagetrail.templates.resolve.plans import PlannedRule, walk
from pagetrail.templates.resolve.site import Site


class Library:
    """All the templates that may apply to a page, made from usable files."""

    def __init__(self, files: Iterable[TemplateFile]) -> None:
        by_site: defaultdict[str, list[TemplateFile]] = defaultdict(list)
        for file in files:
            by_site[file.host].append(file)
        self.sites = {name: Site(name, its_files) for name, its_files in by_site.items()}
        self._by_host: defaultdict[str, list[Site]] = defaultdict(list)
        for site in self.sites.values():
            self._by_host[host_of(site.name)].append(site)

    @property
    def problems(self) -> list[Problem]:
        """The problems that show only when a site's files are read together."""
        return [problem for site in self.sites.values() for problem in site.problems]

    def sites_for(self, url: str) -> list[Site]:
        name = split_address(url)[0]
        return [site for site in self._by_host.get(host_of(name), ()) if covers(site.name, name, subdomains=False)]

    def rules(self) -> list[PlannedRule]:
        """Every rule of every template, in the order of the files."""
        outermost = [rule for site in self.sites.values() for plan in site.plans.values() for rule in plan.rules]
        return list(walk(outermost, into_rows=True, references=False))

    def concept_names(self) -> list[str]:
        return list(dict.fromkeys(owner.name for site in self.sites.values() for owner, _ in site.slots()))

    def fields_of(self, concept: str | None = None) -> list[tuple[str, ValueType | None]]:
        """The name and declared type of each field that the templates can give to the concept, or to any."""
        return [
            (attribute.name, attribute.type)
            for site in self.sites.values()
            for owner, attribute in site.slots()
            if attribute is not ID and (concept is None or owner.key == name_key(concept))
        ]

    def address_patterns(self) -> dict[str, list[str]]:
        """Each host's patterns as JavaScript, for the extension."""
        sources = {
            host: [
                source
                for site in sites
                for url, plan in site.urls.items()
                if not plan.only_names_blocks and (source := url.pattern.browser_source)
            ]
            for host, sites in self._by_host.items()
        }
        return {host: list(dict.fromkeys(found)) for host, found in sources.items() if found}

    def fingerprint(self, url: str, referrals: Sequence[Referral]) -> str:
        """A digest that changes when a page at the address must be read again."""
        parts: list[object] = list(map(repr, referrals))
        for site in self.sites_for(url):
            match = site.match(url)
            referred = (site.plans.get(name_key(referral.template)) for referral in referrals)
            parts += [site.digest_of(plan) for plan in (*match.plans, *referred) if plan]
            parts += [value for _, value in match.captures]
        return digest(parts)
