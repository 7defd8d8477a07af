"""Where settings, templates and data live."""

import os
from contextlib import suppress
from pathlib import Path

lazy import platformdirs

from pagetrail.errors import PagetrailError

DEFAULT_PORT = 8765


class Home:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.templates = data / "templates"
        self.rdf = data / "rdf"
        self.activity = data / "activity"
        self.extension = data / "extension"
        self.browser = data / "browser"
        self.sparql = data / "sparql"
        self.facts = data / "facts.sqlite"
        self.views = data / "views.sqlite"
        self.views_seal = data / "views.seal"
        self.reserve = data / "reserve"
        self.erasing = data / "erasing.json"
        self.leftovers = data / "leftovers.json"
        self.copy_owed = data / "copy-facts"
        self.doomed_profile = data / "clear-browser"
        self.daemon_file = data / "daemon.json"

    @classmethod
    def default(cls) -> Home:
        if chosen := os.environ.get("PAGETRAIL_HOME"):
            return cls(Path(chosen).expanduser().absolute())
        return cls(platformdirs.user_data_path("pagetrail", appauthor=False))

    @property
    def demo(self) -> Home:
        return Home(self.data / "demo")

    def has_erasing_left(self) -> bool:
        return any(mark.exists() for mark in (self.erasing, self.leftovers, self.copy_owed, self.doomed_profile))

    def create(self) -> Home:
        """Makes the folders, readable by the user alone."""
        try:
            for folder in (self.data, self.templates):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.data.chmod(0o700)
        except OSError as error:
            raise PagetrailError(
                f"cannot use {error.filename}: {error.strerror}. Set PAGETRAIL_HOME to a folder that you can write to."
            ) from None
        for folder in (self.rdf, self.activity):
            # Recording must go on without these. Whatever cannot be written in them is reported then.
            with suppress(OSError):
                folder.mkdir(mode=0o700, exist_ok=True)
        return self


def extension_source() -> Path:
    """The unpaired extension: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).parent
    return package / "extension" if (package / "extension").is_dir() else package.parents[1] / "extension"
