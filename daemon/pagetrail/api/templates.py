"""Template files, from paths, folders and addresses."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from pagetrail.addresses import is_url, without_password
from pagetrail.api.arguments import check_type, source_name
from pagetrail.api.failures import file_failures_explained
from pagetrail.api.notices import Notices
from pagetrail.errors import PagetrailError, TemplateError
from pagetrail.home import Home
from pagetrail.printable import printable
from pagetrail.records.model import Problem
from pagetrail.templates.read.document import MAX_FILE_BYTES
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.read.folder import read_bytes, template_paths
from pagetrail.templates.read.model import TemplateFile
from pagetrail.templates.resolve.library import Library
from pagetrail.wording import counted
lazy from pagetrail.api.extracting import ExtractedPage, describe, extract_pages, extracted_table
lazy from pagetrail.api.pages import Page
lazy from pagetrail.fetching import fetch
lazy from pagetrail.records.parquet import write_parquet_file
lazy from pagetrail.records.table import TableRow

# Each file's bytes by its name, or why it cannot be read.
Contents = dict[str, bytes | str]


class Templates:
    """The templates of some .icdl files, folders or addresses; with none, those of the user's template folder.

    A file that is named must be free of errors. In the user's folder a broken one is left out, as the daemon does.
    `problems` has what was found wrong.
    """

    def __init__(self, *sources: str | os.PathLike[str]) -> None:
        contents = _contents(sources or _own_folder())
        if sources and not contents:
            raise PagetrailError(f"there is no .icdl file in {', '.join(map(source_name, sources))}")
        self._read(contents, strictly=bool(sources))
        for problem in self.problems:
            Notices().warn(str(problem))

    @classmethod
    def from_text(cls, text: str | bytes, name: str = "template.icdl") -> Self:
        """`name` is what problems call the file."""
        check_type("text", text, str | bytes, "text or bytes")
        templates = cls.__new__(cls)
        templates._read({name: _as_utf8(text) if isinstance(text, str) else text}, strictly=True)
        return templates

    def __repr__(self) -> str:
        return f"<Templates {self.names!r}>"

    def __getstate__(self) -> tuple[Contents]:
        """Compiled selectors cannot be pickled, so another process reads the bytes again."""
        return (self._contents,)

    def __setstate__(self, state: tuple[Contents]) -> None:
        self._read(*state, strictly=False)

    @property
    def names(self) -> list[str]:
        """Each template's name, as `use` takes it."""
        return [plan.name for site in self.library.sites.values() for plan in site.plans.values()]

    @property
    def content(self) -> bytes:
        """The .icdl file, if there is just one."""
        match list(self._contents.values()):
            case [bytes(content)]:
                return content
        raise PagetrailError(f"these templates are in {counted(len(self._contents), 'file')}, not in one")

    def apply(self, pages: Iterable[Page], *, use: str | None = None) -> Iterator[ExtractedPage]:
        """What `pagetrail extract` gives: each page's records, with how the templates fared.

        Earlier pages count as visited: they refer later ones to templates, and show what a field looks like.
        """
        return map(describe, extract_pages(pages, self, use))

    def table(self, pages: Iterable[Page], concept: str | None = None, *, use: str | None = None) -> list[TableRow]:
        """The templates' records as flat dicts, with a typed value a field: what `pandas.DataFrame` takes."""
        _, rows = extracted_table(pages, self, concept, use)
        return list(rows)

    def write_parquet(
        self, pages: Iterable[Page], path: str | os.PathLike[str], concept: str | None = None, *, use: str | None = None
    ) -> None:
        """Writes that table. Its columns follow from the templates alone, so the files of many workers fit together."""
        columns, rows = extracted_table(pages, self, concept, use)
        with file_failures_explained():
            write_parquet_file(columns, rows, Path(source_name(path)))

    def save(self, path: str | os.PathLike[str], *, replace: bool = False) -> None:
        """Writes the .icdl file. One that exists and holds something else is kept, unless `replace` says."""
        target = Path(source_name(path))
        with file_failures_explained():
            if not replace and target.is_file() and target.read_bytes() not in (b"", self.content):
                raise PagetrailError(f"{target} exists. Choose another file, or say --add, --replace or replace=True.")
            target.write_bytes(self.content)

    def _read(self, contents: Contents, *, strictly: bool) -> None:
        files = _files(contents)
        self._contents = contents
        self.library = Library(file for file in files if file.usable)
        self.problems: list[Problem] = [problem for file in files for problem in file.problems] + self.library.problems
        if strictly and not all(file.usable for file in files):
            raise TemplateError("\n".join(printable(str(problem)) for problem in self.problems))


class TemplateCheck(NamedTuple):
    files: int
    problems: list[Problem]


def check_templates(sources: Sequence[str]) -> TemplateCheck:
    """Every problem, in order. A broken file still counts beside its site's others, which may rely on it."""
    files = _files(_contents(sources or _own_folder()))
    problems = [problem for file in files for problem in file.problems]
    problems += Library(file for file in files if file.host).problems
    return TemplateCheck(len(files), sorted(problems, key=lambda problem: (problem.file, problem.line)))


def _own_folder() -> list[Path]:
    folder = Home.default().templates
    return [folder] if folder.exists() else []


def _contents(sources: Iterable[str | os.PathLike[str]]) -> Contents:
    contents: Contents = {}
    for source in map(source_name, sources):
        if is_url(source):
            contents[without_password(source)] = _fetched(source)
            continue
        for path in template_paths(Path(source))[0].values() if os.path.isdir(source) else [Path(source)]:  # noqa: PTH112
            data = read_bytes(path)
            contents[str(path)] = data if isinstance(data, bytes) else f"cannot be read: {data.strerror}"
    return contents


def _fetched(url: str) -> bytes | str:
    try:
        return fetch(url, MAX_FILE_BYTES, "file").content
    except PagetrailError as error:
        return str(error)


def _files(contents: Contents) -> list[TemplateFile]:
    return [
        read_template_file(name, data) if isinstance(data, bytes) else _unreadable(name, data)
        for name, data in contents.items()
    ]


def _unreadable(name: str, cause: str) -> TemplateFile:
    file = TemplateFile(name)
    file.error(1, cause)
    return file


def _as_utf8(text: str) -> bytes:
    """Text is decoded already, so the encoding that it declares no longer holds."""
    return re.sub(r"""^(\ufeff?\s*<\?xml[^>]*encoding=["'])[^"']*""", r"\1UTF-8", text).encode(errors="replace")
