"""The template files of the site that is being pointed at."""

from hashlib import sha256

from pagetrail.addresses import split_address
from pagetrail.errors import PagetrailError
from pagetrail.records.names import name_key
from pagetrail.sites import covers, host_of
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.read.folder import Folder
from pagetrail.templates.resolve.library import Library
from pagetrail.templates.resolve.plans import Plan
from pagetrail.templates.resolve.site import Site

_VERSION_LENGTH = 16


def version_of(content: bytes) -> str:
    return sha256(content).hexdigest()[:_VERSION_LENGTH]


class SiteFiles:
    """`contents` are the folder's files by name. `plans` are the site's templates that give fields."""

    def __init__(self, folder: Folder, url: str) -> None:
        self.host = split_address(url)[0]
        self._taken = {name.casefold() for name in folder}
        self.contents = {name: data for name, data in folder.items() if isinstance(data, bytes)}
        read = [read_template_file(name, data) for name, data in self.contents.items()]
        self._files = [file for file in read if file.usable and covers(file.host, self.host, subdomains=False)]
        # One that is not well formed cannot say whose it is.
        host = host_of(self.host).encode()
        self.broken = [file.name for file in read if not file.usable and host in self.contents[file.name]]
        self.library = Library(self._files)
        self.plans = {plan: site for site in self.library.sites.values() for plan in site.plans.values() if plan.fields}

    def named(self, template: str) -> tuple[Site, Plan]:
        for plan, site in self.plans.items():
            if name_key(plan.name) == name_key(template):
                return site, plan
        raise PagetrailError(f'the template "{template}" has been changed or removed meanwhile; press Load again')

    def plans_for(self, url: str) -> list[Plan]:
        return [plan for site in self.library.sites_for(url) for plan in site.match(url).plans if plan.fields]

    def is_free(self, template: str, file: str) -> bool:
        is_named = any(name_key(template) in site.plans for site in self.library.sites.values())
        return not is_named and file.casefold() not in self._taken

    def fields_outside(self, file: str) -> list[str]:
        return [planned.name for plan in self.plans for planned in plan.fields if planned.rule.file != file]

    def with_file(self, name: str, content: bytes) -> tuple[Library, Site]:
        """All that would be in force with this file saved, and the site that the file is for."""
        changed = read_template_file(name, content)
        if error := next((problem for problem in changed.problems if problem.severity == "error"), None):
            raise PagetrailError(f"that would break the template: {error.message}")
        files = {file.name: file for file in self._files if file.host == changed.host} | {name: changed}
        library = Library(files.values())
        return library, library.sites[changed.host]
