"""What a snapshot leaves out by its place in the markup: what forms hold, code, and tokens in meta tags.

These are the structural rules of the extension's privacy/markup.js. Its guesses at what looks secret, or shows
an option's state, are not repeated.
"""

import re

from pagetrail.page.markup.document import Document
from pagetrail.page.markup.names import fit_text
from pagetrail.page.tree import Element

# Code editors, pickers and the like, whose markup does not say that they are fields.
_WIDGET_CLASSES = (
    ".monaco-editor, .CodeMirror, .ace_editor, .ts-control, .selectize-input, .ss-main, .vs__selected-options, "
    ".multiselect__tags, .ant-select-selector, .ng-value, .MuiAutocomplete-tag, .filter-option, "
    "[class$=-singleValue], [class$=-multiValue], [class$=-a11yText], .flatpickr-calendar, .ui-datepicker, "
    ".datepicker-dropdown, .react-datepicker, .air-datepicker, .pika-single, .rdp-root, .MuiDateCalendar-root"
)
# Elements whose content is what was typed or chosen.
_ENTRY_SELECTOR = (
    "textarea, output, selectedcontent, [contenteditable]:not([contenteditable=false i]), "
    "[role]:is([role=textbox], [role=searchbox], [role=combobox], [role=spinbutton], [role=slider]), "
    f":is(div, pre, input, [role])[class]:is({_WIDGET_CLASSES})"
)
# Elements that are picked, so that their state is the visitor's but their text is the page's.
_CHOICE_SELECTOR = (
    "input, select, option, [role]:is([role=radio], [role=checkbox], [role=switch], [role=option], "
    "[role=menuitemradio], [role=menuitemcheckbox], [role=listbox], [role=radiogroup])"
)
_BUTTON_TYPES = frozenset({"submit", "button", "reset", "image"})
_FIELD_DESCRIPTIONS = {
    "id", "class", "name", "type", "role", "for", "form", "placeholder", "aria-label", "aria-labelledby",
    "aria-describedby", "autocomplete", "contenteditable", "required", "disabled", "readonly", "multiple", "min", "max",
    "step", "minlength", "maxlength", "rows", "cols", "size", "label", "slot", "part", "itemprop", "data-testid",
}  # fmt: skip
_CHOICE_STATE = re.compile(
    r"checked|selected|tabindex|aria-(checked|selected|pressed|activedescendant)|"
    r"data-(\w+-)?(state|checked|unchecked|selected|highlighted|focus(ed|-visible)?|hover(ed)?|active|pressed)"
)
_CHOICE_CLASS = re.compile(r"selected|checked|chosen|active|highlight|focus", re.IGNORECASE)

_SECRET_WORD = (
    r"token(?!i[sz])|secret(?!ar)|passw|csrf|xsrf|nonce|"
    r"sess(?:ion)?.?(?:id|key)|(?:api|access|private|auth|license).?key"
)
# Handlers and `srcdoc` hold code, and the others are named as secrets.
BLANKED_NAME = rf"on[a-z]{{3,}}|srcdoc|[^=]*?(?:{_SECRET_WORD})[^=]*"
# Addresses that hold their content rather than lead to it. Only this much of them is kept.
OPAQUE_ADDRESS = r"\s*+(?i:data:[\w/+.-]*|javascript:|blob:|otpauth(?:-migration)?:|mailto:)"
_ADDRESS_NAME = re.compile(
    r"(^|[-:])(href|src|url|uri|link|action)$|srcset$|^(formaction|poster|cite|ping|data|itemid)$"
)
_PUBLIC_META = re.compile(
    r"(og|twitter|article|product|book|music|video|profile|dc|dcterms|citation|geo)[:._]|"
    r"(description|keywords|news_keywords|author|title|date|viewport|robots|generator|application-name)$",
    re.IGNORECASE,
)
_is_blanked = re.compile(BLANKED_NAME).fullmatch
_opaque_start = re.compile(OPAQUE_ADDRESS).match
_INLINE_DATA = re.compile(r"\bdata:[^)]*")


def kept_value(name: str, value: str) -> str:
    """What any element keeps of an attribute."""
    if _is_blanked(name):
        return ""
    if (start := _opaque_start(value)) and _ADDRESS_NAME.search(name):
        return start[0].lstrip()
    return value


def blank(document: Document) -> None:
    """Applies the rules that depend on what an element is."""
    elements = document.elements
    for place, _ in document.find("[value], meta[content], [style*='data:']"):
        _blank_values(elements[place])
    choices = dict(document.find(_CHOICE_SELECTOR))
    entries = dict(document.find(_ENTRY_SELECTOR))
    for place, node in (choices | entries).items():
        _blank_field(elements[place], node.attributes, is_choice=place in choices)
    for place in entries:
        if place not in document.emptied:
            document.emptied.update(range(place, place + _empty(elements[place])))


def _blank_values(element: Element) -> None:
    # A custom element's value may be a field's.
    if element.get("value") and element.tag not in ("data", "li", "meter", "progress"):
        element.set("value", "")
    if element.tag == "meta" and element.get("content") and not _is_public(element):
        element.set("content", "")
    if style := element.get("style"):
        element.set("style", _INLINE_DATA.sub("data:", style))


def _is_public(meta: Element) -> bool:
    published_as = meta.get("itemprop", meta.get("property"))
    name = meta.get("name", "") if published_as is None else published_as
    is_known = published_as is not None or _PUBLIC_META.match(name) is not None
    return is_known and not re.search(_SECRET_WORD, name, re.IGNORECASE)


def _blank_field(field: Element, written: dict[str, str | None], *, is_choice: bool) -> None:
    """A field keeps only what describes it, since any other attribute may mirror its value."""
    if is_choice and (classes := field.get("class")) is not None:
        if kept := [name for name in classes.split() if not _CHOICE_CLASS.search(name)]:
            field.set("class", " ".join(kept))
        else:
            del field.attrib["class"]
    if field.tag == "input" and field.get("type", "").lower() in _BUTTON_TYPES:
        # A button's value is its label.
        if field.get("value") is not None:
            field.set("value", fit_text(written.get("value") or ""))
        return
    for name in field.keys():  # noqa: SIM118
        if _CHOICE_STATE.fullmatch(name):
            del field.attrib[name]
        elif name not in _FIELD_DESCRIPTIONS:
            field.set(name, "")


def _empty(entry: Element) -> int:
    """Leaves only the bare elements in an entry, and counts them and it."""
    entry.text = None
    inside = list(entry.iterdescendants())
    for element in inside:
        element.text = element.tail = None
        element.attrib.clear()
    return 1 + len(inside)
