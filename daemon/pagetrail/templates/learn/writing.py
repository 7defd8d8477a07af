"""Writes what was learned as an .icdl file that a person can read and edit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.sax.saxutils import quoteattr

from pagetrail.errors import PagetrailError
from pagetrail.templates.edit.tags import empty_element
from pagetrail.templates.evidence.attributes import to_attributes
from pagetrail.templates.learn.choose import Learned
from pagetrail.templates.learn.running import takes_all
from pagetrail.templates.read.document import decoded, parse_document
from pagetrail.templates.read.model import TemplateFile

_NAME = re.compile(r"[^\W\d_][\w -]{0,59}")
_WRITTEN_TAG = re.compile(r"icdl|ontology|concept|has|template|repeatable_block|html_tag|evidence|urls?|except")
_NOTE = "<!-- Each <evidence> lets Pagetrail find its field again if the site changes. Editing a selector voids it. -->"


@dataclass
class Sketch:
    """A template before it is written. `row_fields` are found in each of `rows`, and `fields` once a page."""

    host: str
    name: str
    concept: str
    patterns: list[str] = field(default_factory=list)
    fields: dict[str, list[Learned]] = field(default_factory=dict)
    rows: str = ""
    row_fields: dict[str, list[Learned]] = field(default_factory=dict)


def checked_name(name: str) -> str:
    """A concept's or a field's name, which must fit in `concept.attribute` and in a URL capture."""
    if not _NAME.fullmatch(name := " ".join(name.split())):
        raise PagetrailError(f"{name[:70]!r} cannot be a name: begin with a letter, and use letters, digits, _ and -")
    return name


def new_file(sketch: Sketch) -> bytes:
    head = ['<?xml version="1.0" encoding="UTF-8"?>', _NOTE, f"<icdl host={quoteattr(sketch.host)}>"]
    return "\n".join([*head, *_sections(sketch), "</icdl>", ""]).encode()


def is_as_learned(data: bytes) -> bool:
    """Whether the file holds one template, and nothing of a kind that `new_file` does not write."""
    text = data.decode(errors="replace")
    tags = re.findall(r"<([\w!]+)", text.replace(_NOTE, ""))
    is_plain = (
        _NOTE in text
        and all(map(_WRITTEN_TAG.fullmatch, tags))
        and not re.search(r"\s(iri|css|label)=", _less_evidence(text))
    )
    return is_plain and tags.count("template") == tags.count("concept") == 1


def _less_evidence(text: str) -> str:
    return re.sub(r"<evidence [^>]*>", "", text)


def added_to(data: bytes, sketch: Sketch) -> bytes:
    """The file with the new sections at its end, and all else as it was."""
    text, encoding = decoded(data, parse_document(TemplateFile(""), data))
    start, end_tag, rest = text.rpartition("</icdl")
    sections = ("\r\n" if "\r\n" in text else "\n").join(["", *_sections(sketch), ""])
    return (start + sections + end_tag + rest).encode(encoding, "xmlcharrefreplace")


def _sections(sketch: Sketch) -> Iterator[str]:
    name = quoteattr(sketch.name)
    yield f'  <ontology name={name} language="icdl:ontology">'
    yield f"    <concept name={quoteattr(sketch.concept)}>"
    for attribute, selectors in (sketch.fields | sketch.row_fields).items():
        kind = "money" if selectors and all(selector.is_money for selector in selectors) else ""
        if attribute.casefold() != "id":
            yield f"      {empty_element('has', {'object': attribute, 'type': kind})}"
    yield from ("    </concept>", "  </ontology>", "", f'  <template name={name} language="icdl:template">')
    yield from _tags(sketch.concept, sketch.fields, "    ")
    if sketch.row_fields:
        yield f"    <repeatable_block block_xpath={quoteattr(sketch.rows)}>"
        yield from _tags(sketch.concept, sketch.row_fields, "      ")
        yield "    </repeatable_block>"
    yield "  </template>"
    if sketch.patterns:
        yield from ("", f"  <urls name={name} template={name}>")
        yield from (f"    {empty_element('url', {'url': pattern})}" for pattern in sketch.patterns)
        yield "  </urls>"


def _tags(concept: str, fields: dict[str, list[Learned]], indent: str) -> Iterator[str]:
    for attribute, selectors in fields.items():
        for xpath, regex, evidence, _ in selectors:
            values = {"content": f"{concept}.{attribute}", "xpath": xpath, "regex": regex}
            yield indent + empty_element("html_tag", values | {"matches": "all" * takes_all(regex)})[:-2] + ">"
            yield f"{indent}  {empty_element('evidence', to_attributes(evidence, xpath, regex))}"
            yield f"{indent}</html_tag>"
