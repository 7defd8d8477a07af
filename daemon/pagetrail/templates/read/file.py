"""Reads one file."""

from pagetrail.errors import PagetrailError
from pagetrail.page.tree import Element
from pagetrail.selectors.urls.pattern import OtherHostError, UrlPattern
from pagetrail.sites import parse_site
from pagetrail.templates.read.document import parse_document
from pagetrail.templates.read.elements import attributes, children, line_of, tag_of
from pagetrail.templates.read.model import TemplateFile, UrlRule
from pagetrail.templates.read.ontology import read_ontology
from pagetrail.templates.read.template import read_template


def read_template_file(name: str, data: bytes) -> TemplateFile:
    """What the file says. It never raises: whatever is wrong with the file is in its `problems`."""
    file = TemplateFile(name)
    root = parse_document(file, data)
    if root is not None:
        _read_root(file, root)
    file.problems[:] = sorted(dict.fromkeys(file.problems), key=lambda problem: problem.line)
    return file


def _read_root(file: TemplateFile, root: Element) -> None:
    if tag_of(root).rpartition(":")[2] == "wpt":
        file.error(
            line_of(root),
            "the root <ow:wpt> belongs to the later Website Parse Template dialect (the 2009 W3C member submission), "
            'which is another format; Pagetrail reads .icdl, whose root is <icdl host="...">',
        )
        return
    if tag_of(root) != "icdl":
        file.error(line_of(root), f'the root element must be <icdl host="...">, not <{tag_of(root)}>')
        return
    if host := attributes(file, root, "host").get("host"):
        try:
            file.host = parse_site(host)
        except PagetrailError as error:
            file.error(line_of(root), str(error))
    readers = {"ontology": read_ontology, "template": read_template, "urls": _read_urls}
    for tag, section in children(file, root):
        readers[tag](file, section)


def _read_urls(file: TemplateFile, section: Element) -> None:
    values = attributes(file, section)
    template = values.get("template") or values.get("name", "")
    if not template:
        file.error(line_of(section), '<urls> needs template="..."')
    for tag, element in children(file, section):
        text, line = attributes(file, element, "url").get("url"), line_of(element)
        if not text:
            continue
        try:
            pattern = UrlPattern(text, file.host or "example.org")
        except OtherHostError as error:
            if file.host:
                file.warn(line, f"this URL never matches: {error}")
        except PagetrailError as error:
            file.error(line, f'the URL pattern "{text[:100]}" is not valid: {error}')
        else:
            (file.urls if tag == "url" else file.exceptions).append(
                UrlRule(template, pattern, file.name, line, line_of(section))
            )
            for warning in pattern.warnings:
                file.warn(line, warning)
