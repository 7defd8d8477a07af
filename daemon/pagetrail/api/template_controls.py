"""The common changes to a template file, for those who write no XML. They change its text, which is saved later."""

from typing import get_args

from msgspec import Struct

from pagetrail.errors import PagetrailError
from pagetrail.records.model import ValueType
from pagetrail.records.names import name_key
from pagetrail.templates.edit.editor import TemplateEditor
from pagetrail.templates.learn.writing import checked_name
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.read.model import TemplateFile
from pagetrail.templates.resolve.library import Library

VALUE_TYPES: tuple[str, ...] = get_args(ValueType)


class FieldControl(Struct):
    """A field, with the file's templates that give it. Text has no `type`."""

    concept: str
    attribute: str
    type: str
    templates: list[str]

    @property
    def name(self) -> str:
        return f"{self.concept}.{self.attribute}"


class AddressControl(Struct):
    template: str
    urls: list[str]
    exceptions: list[str]


class ControlChange(Struct):
    """`what` is one of a template's `urls` or `exceptions`, or a field's `name`, `type` or `removal`.

    The template or field is given by its `position` among the controls, which a new name does not change.
    """

    what: str
    position: int
    value: str


class TemplateControls:
    """For a usable file. `library` has it beside its host's other files."""

    def __init__(self, file: TemplateFile, content: bytes, library: Library) -> None:
        self._file = file
        rules = [planned for planned in library.rules() if planned.slot]
        self._editor = TemplateEditor(content, [each.name for each in rules if each.rule.file != file.name])
        names = {name_key(template.name): template.name for template in file.templates}
        self.addresses = [AddressControl(name, *self._editor.patterns(name)) for name in names.values()]
        fields: dict[str, FieldControl] = {}
        for planned in rules:
            if (slot := planned.slot) and planned.rule.file == file.name:
                fresh = FieldControl(slot.concept.name, slot.attribute.name, slot.attribute.type or "", [])
                if planned.template not in (templates := fields.setdefault(slot.name, fresh).templates):
                    templates.append(planned.template)
        self.fields = list(fields.values())

    def changed(self, change: ControlChange) -> bytes:
        """The file with the change made, unless that would break it."""
        if change.what in ("urls", "exceptions") and change.position < len(self.addresses):
            self._change_addresses(self.addresses[change.position], change)
        elif change.position < len(self.fields):
            self._change_field(self.fields[change.position], change)
        else:
            raise PagetrailError("the text no longer has what this control is for")
        content = self._editor.content
        for problem in read_template_file(self._file.name, content).problems:
            if problem.severity == "error":
                raise PagetrailError(problem.message)
        return content

    def _change_addresses(self, control: AddressControl, change: ControlChange) -> None:
        patterns = [line.strip() for line in change.value.splitlines() if line.strip()]
        if change.what == "urls":
            self._editor.set_patterns(control.template, patterns)
        else:
            self._editor.set_patterns(control.template, control.urls, patterns)

    def _change_field(self, field: FieldControl, change: ControlChange) -> None:
        match change.what:
            case "name":
                name = f"{field.concept}.{checked_name(change.value)}"
                if any(other is not field and name_key(other.name) == name_key(name) for other in self.fields):
                    raise PagetrailError(f"there is a field {name} already")
                # All of them, since an address may capture the field for a template that has no rule for it.
                for control in self.addresses:
                    self._editor.rename_fields(control.template, {field.name: name})
            case "type" if change.value in ("", *VALUE_TYPES):
                self._editor.set_type(field.name, change.value)
            case "removal":
                for template in field.templates:
                    self._editor.remove_field(template, field.name)
            case _:
                raise PagetrailError(f"a field's {change.what} cannot be {change.value[:70]!r}")
