"""Says what a form is for."""

import re
from collections.abc import Iterator

from pagetrail.blocks.stable.naming.subject import Subject
from pagetrail.blocks.stable.naming.texts import capitalised, has_a_word, listing
from pagetrail.blocks.stable.survey import within

_SEARCH = re.compile(r"search|^(q|s|query|keywords?)$", re.IGNORECASE)
_SAYS_NOTHING = re.compile(
    r"(submit|go|ok|send|save|apply|confirm|update|continue|cancel|reset|clear|close|next)( changes)?", re.IGNORECASE
)
# A form that can also delete what it edits is not for that.
_UNDOING = re.compile(r"(delete|remove|cancel|reset|clear|discard)\b", re.IGNORECASE)
_JOINING = re.compile(r"sign ?up|register|create|join", re.IGNORECASE)
_MOST_FIELDS_IN_A_SEARCH = 2
_MOST_FIELDS_TO_SIGN_IN = 3
_MOST_TEXT_IN_A_SEARCH = 80
# A longer one is an instruction.
_LONGEST_FIELD_NAME = 60
_FIELDS_READ = 20
_NODES_READ = 1000


def form_purposes(subject: Subject) -> Iterator[str]:
    """What its fields and its button show that it does."""
    nodes = _fields(subject)
    if not nodes:
        return
    fields = [subject.outline.elements[node] for node in nodes]
    button = _button(subject)
    passwords = sum(1 for field in fields if field.get("type", "").lower() == "password")
    if passwords == 1 and len(fields) <= _MOST_FIELDS_TO_SIGN_IN and not _JOINING.search(button):
        yield "Sign in"
    descriptions = (field.get(name, "") for field in fields for name in ("type", "name", "placeholder", "aria-label"))
    is_small = len(fields) <= _MOST_FIELDS_IN_A_SEARCH and subject.length <= _MOST_TEXT_IN_A_SEARCH
    if is_small and any(map(_SEARCH.search, (*descriptions, button, field_name(subject, nodes[0])))):
        yield "Search"
    if subject.part.role == "Form" and not _SAYS_NOTHING.fullmatch(button):
        yield capitalised(button)


def form_listing(subject: Subject) -> str:
    """A name from its first fields."""
    names = dict.fromkeys(field_name(subject, field) for field in _fields(subject))
    return listing("Form", (name for name in names if has_a_word(name) and len(name) <= _LONGEST_FIELD_NAME))


def question(subject: Subject) -> str:
    """The line above a group of radio buttons or checkboxes."""
    outline, fields = subject.outline, _fields(subject)
    kinds = {outline.elements[field].get("type") for field in fields}
    if len(fields) < 2 or kinds not in ({"radio"}, {"checkbox"}) or not subject.survey.length(subject.start, fields[0]):
        return ""
    line = next(subject.lines(), "")
    return line if line != field_name(subject, fields[0]) else ""


def _fields(subject: Subject) -> list[int]:
    elements, nodes = subject.outline.elements, within(subject.survey.fields, subject.start, subject.end)
    return [node for node in nodes[:_FIELDS_READ] if elements[node].get("type") not in ("submit", "button", "image")]


def _button(subject: Subject) -> str:
    """The label of the last button that sends it, and for choice one that undoes nothing."""
    labels = list(_buttons(subject))
    last = next((label for label in labels if not _UNDOING.match(label)), labels[0] if labels else "")
    # "Save and add another" is only a way to save.
    return next((label for label in labels if last.startswith(f"{label} ")), last)


def _buttons(subject: Subject) -> Iterator[str]:
    outline = subject.outline
    for node in reversed(range(max(subject.start, subject.end - _NODES_READ), subject.end)):
        if (tag := outline.tags[node]) in ("button", "input") and outline.shown[node]:
            element = outline.elements[node]
            if element.get("type", "submit" if tag == "button" else "").lower() == "submit":
                yield subject.label_of(node) if tag == "button" else element.get("value", "")


def field_name(subject: Subject, field: int) -> str:
    """Its label, drawn or not, or else its accessible name or its hint."""
    outline, element = subject.outline, subject.outline.elements[field]
    for node in range(subject.start, min(subject.end, subject.start + _NODES_READ)):
        if outline.tags[node] == "label":
            is_for_it = outline.elements[node].get("for", "-") == element.get("id")
            if (is_for_it or node < field < outline.ends[node]) and (label := subject.label_of(node)):
                return label
    hint = "Date" if element.get("type") == "date" else element.get("placeholder", "")
    return next(subject.accessible_names(field), "") or hint
