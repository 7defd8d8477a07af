"""What a request asks for, read from its query or form."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from urllib.parse import urlencode

from pagetrail.api.periods import read_time
from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.sites import parse_site


@dataclass
class Asked:
    workspace: Workspace
    values: Mapping[str, str]

    @property
    def home(self) -> Home:
        return self.workspace.home

    @property
    def file(self) -> str:
        """A template file's name, in which even a space at either end counts."""
        return self.values.get("file", "")

    def text(self, name: str) -> str | None:
        return self.values.get(name, "").strip() or None

    def number(self, name: str) -> int | None:
        if (text := self.text(name)) and not (text.isdecimal() and len(text) < 18):
            raise PagetrailError(f"{name} must be a number")
        return int(text) if text else None

    def site(self) -> str | None:
        return parse_site(site) if (site := self.text("site")) else None

    def midnight(self, name: str, *, end: bool = False) -> int | None:
        """The local midnight that begins the named day, or the one that ends it."""
        if (text := self.text(name)) is None:
            return None
        try:
            return read_time(date.fromisoformat(text), end=end)
        except ValueError, PagetrailError:
            raise PagetrailError(f"{name} must be a day, such as 2027-01-02") from None

    def link(self, **changes: object) -> str:
        """This request's query, with some values changed or, by None, left out."""
        values = {**self.values, **changes}
        return "?" + urlencode({name: value for name, value in values.items() if value not in (None, "")})
