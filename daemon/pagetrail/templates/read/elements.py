"""Which elements and attributes the format has, and reports those that it does not."""

from collections.abc import Iterator

from pagetrail.page.tree import Element
from pagetrail.records.names import suggestion
from pagetrail.templates.read.model import TemplateFile

_SELECTORS = ("xpath", "css", "tagid")
_RULES = ("html_tag", "container", "repeatable_block", "reference")
# What the format calls the XPath of each kind of rule.
XPATH_ATTRIBUTES = {"html_tag": "xpath", "container": "container_xpath", "repeatable_block": "block_xpath"}
ATTRIBUTES = {
    "icdl": ("host",),
    "ontology": ("name", "language"),
    "concept": ("name", "iri"),
    "inherit": ("concept",),
    "has": ("object", "iri", "type"),
    "template": ("name", "language"),
    "html_tag": (*_SELECTORS, "content", "label", "reference", "regex", "matches"),
    "container": ("container_xpath", "container_css", *_SELECTORS),
    "repeatable_block": ("block_xpath", "block_css", *_SELECTORS, "reference"),
    "reference": ("template", "name"),
    "statements": (),
    "urls": ("name", "template"),
    "url": ("url",),
    "except": ("url",),
}
CHILDREN = {
    "icdl": ("ontology", "template", "urls"),
    "ontology": ("concept",),
    "concept": ("inherit", "has"),
    "template": (*_RULES, "statements"),
    "html_tag": ("reference", "evidence"),
    "container": _RULES,
    "repeatable_block": _RULES,
    "urls": ("url", "except"),
}


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def line_of(element: Element) -> int:
    return element.sourceline or 1


def attributes(file: TemplateFile, element: Element, *required: str) -> dict[str, str]:
    """The element's values that are not blank, trimmed. Reports those that are unknown or missing."""
    tag = tag_of(element)
    values = {}
    for name, value in element.items():
        if name in ATTRIBUTES[tag]:
            if value := value.strip():
                values[name] = value
        elif not name.startswith("{"):
            # Going on without a misspelt `regex` or `type` would store wrong values.
            near = suggestion(name, ATTRIBUTES[tag])
            report = file.error if near else file.warn
            report(line_of(element), f'<{tag}> has no attribute "{name}"{near or ", so it is ignored"}')
    for name in required:
        if name not in values:
            file.error(line_of(element), f'<{tag}> needs {name}="..."')
    return values


def children(file: TemplateFile, parent: Element) -> Iterator[tuple[str, Element]]:
    """The children that belong in the parent, with their tags. Reports the others."""
    allowed = CHILDREN.get(tag_of(parent), ())
    for child in parent.iterchildren("*"):
        tag = tag_of(child)
        if tag in allowed:
            yield tag, child
        elif homes := [f"<{name}>" for name, tags in CHILDREN.items() if tag in tags]:
            file.error(line_of(child), f"<{tag}> belongs in {' or '.join(homes)}, not in <{tag_of(parent)}>")
        else:
            near = suggestion(tag, allowed)
            report = file.error if near else file.warn
            report(line_of(child), f"<{tag_of(parent)}> has no element <{tag}>{near or ', so it is ignored'}")


def choice(file: TemplateFile, element: Element, name: str, value: str, options: tuple[str, ...]) -> str:
    """The option that the value names, or nothing after reporting that it names none."""
    if value.lower() in options:
        return value.lower()
    remedy = suggestion(value, options) or f"; use {', '.join(options[:-1])} or {options[-1]}"
    file.error(line_of(element), f'unknown {name} "{value}"{remedy}')
    return ""
