"""Editing a template file as text: what the unsaved text would give on stored pages, and saving it."""

from hashlib import sha256
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from msgspec import Struct

from pagetrail.api.template_controls import ControlChange, TemplateControls
from pagetrail.api.template_files import ChangedMeanwhileError, changing_file, name_in_use, read_file
from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError, TemplateError
from pagetrail.facts.pages import find_version
from pagetrail.facts.template_history import TemplateHistory
from pagetrail.records.model import Problem, Record
from pagetrail.storage.sqlite import Database
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.read.model import TemplateFile
from pagetrail.templates.read.text import editable_text, edited_content
from pagetrail.views.outcomes.trial import StoredAddress, TemplateTrial

_MOST_ADDRESSES = 5000
_PREVIEWED_PAGES = 4


class OpenedTemplate(NamedTuple):
    """`stamp` stands for the content, so that saving can tell whether the file has changed since."""

    text: str
    stamp: str


class PagePreview(Struct):
    url: str
    records: list[Record]
    remarks: list[str]

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(name for record in self.records for name in record.fields))


class TextPreview(Struct):
    """What a file's text would do. With an error, there are only `problems`.

    The host's stored addresses, newest first, are `covered` by the file's templates or `uncovered`.
    """

    problems: list[Problem]
    is_usable: bool
    covered: list[StoredAddress] = []
    uncovered: list[StoredAddress] = []
    has_more_addresses: bool = False
    pages: list[PagePreview] = []
    controls: TemplateControls | None = None


def open_template(workspace: Workspace, file: str) -> OpenedTemplate:
    return _opened(read_file(workspace, file))


def preview_text(workspace: Workspace, file: str, text: str, page: int | None = None) -> TextPreview:
    """The records are those of that page version, or else of the latest few that each template covers."""
    parsed, content = _parsed(workspace, file, text)
    if not parsed.usable:
        return TextPreview(parsed.problems, is_usable=False)
    with workspace.views() as views:
        trial = TemplateTrial(views, TemplateHistory(views), parsed)
        addresses = trial.addresses(_MOST_ADDRESSES)
        covered = [address for address in addresses if address.templates]
        chosen = [address for address in covered if address.version == page] or _some_of_each(covered)
        return TextPreview(
            problems=_problems(parsed, trial),
            is_usable=True,
            covered=covered,
            uncovered=[address for address in addresses if not address.templates],
            has_more_addresses=len(addresses) == _MOST_ADDRESSES,
            pages=[_page_preview(views, trial, address) for address in chosen],
            controls=_controls(parsed, content, trial),
        )


def change_text(workspace: Workspace, file: str, text: str, change: ControlChange) -> str:
    """The text with the change of one control."""
    parsed, content = _parsed(workspace, file, text)
    if not parsed.usable:
        raise TemplateError("mend the error in the file's text first")
    with workspace.views() as views:
        library = TemplateTrial(views, TemplateHistory(views), parsed).library
    return editable_text(TemplateControls(parsed, content, library).changed(change))


def save_text(workspace: Workspace, file: str, text: str, stamp: str) -> None:
    """Refuses a text that has an error, and a file that is not as it was when `stamp` was given."""
    before = read_file(workspace, file)
    after = edited_content(before, text)
    if not read_template_file(file, after).usable:
        raise TemplateError("the text has an error")
    if after == before:
        return
    if _opened(before).stamp != stamp:
        raise ChangedMeanwhileError(f"{file} has been changed since you opened it")
    with changing_file(workspace, file, before, after):
        pass


def _parsed(workspace: Workspace, file: str, text: str) -> tuple[TemplateFile, bytes]:
    content = edited_content(read_file(workspace, file), text)
    return read_template_file(name_in_use(file), content), content


def _opened(content: bytes) -> OpenedTemplate:
    return OpenedTemplate(editable_text(content), sha256(content).hexdigest())


def _problems(file: TemplateFile, trial: TemplateTrial) -> list[Problem]:
    among_others = (problem for problem in trial.library.problems if problem.file == file.name)
    return sorted(dict.fromkeys([*file.problems, *among_others]), key=lambda problem: problem.line)


def _controls(file: TemplateFile, content: bytes, trial: TemplateTrial) -> TemplateControls | None:
    """A file whose tags come from entities can be changed only as text."""
    try:
        return TemplateControls(file, content, trial.library)
    except PagetrailError:
        return None


def _some_of_each(covered: list[StoredAddress]) -> list[StoredAddress]:
    by_templates: dict[tuple[str, ...], list[StoredAddress]] = {}
    for address in covered:
        by_templates.setdefault(address.templates, []).append(address)
    in_turns = filter(None, chain.from_iterable(zip_longest(*by_templates.values())))
    return list(islice(in_turns, _PREVIEWED_PAGES))


def _page_preview(views: Database, trial: TemplateTrial, address: StoredAddress) -> PagePreview:
    version = find_version(views, address.version)
    assert version is not None
    extraction = trial.alone(version)
    lacking = (outcome.in_words() for outcome in extraction.outcomes if outcome.is_lacking)
    problems = (f"line {problem.line}: {problem.message}" for problem in extraction.problems)
    return PagePreview(address.url, extraction.records, [*lacking, *problems])
