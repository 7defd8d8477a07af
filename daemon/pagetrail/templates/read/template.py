"""Reads `<template>`."""

from pagetrail.errors import PagetrailError
from pagetrail.page.tree import Element
from pagetrail.selectors.paths.query import Language, Selector, anchor_of, parse_selector, plain_path
from pagetrail.selectors.paths.rebase import Anchor, pinned_step
from pagetrail.selectors.paths.regexes import compile_regex
from pagetrail.templates.read.construct import read_triples
from pagetrail.templates.read.elements import XPATH_ATTRIBUTES, attributes, children, choice, line_of, tag_of
from pagetrail.templates.read.model import Rule, Template, TemplateFile
from pagetrail.templates.read.unl import read_relations

_LANGUAGES: dict[str, Language] = {
    **dict.fromkeys(("xpath", "container_xpath", "block_xpath"), "xpath"),
    **dict.fromkeys(("css", "container_css", "block_css"), "css"),
    "tagid": "tagid",
}
_ITSELF = Selector("xpath", ".")
_MOST_NESTING = 40


def read_template(file: TemplateFile, section: Element) -> None:
    values = attributes(file, section, "name")
    written = values.get("language", "icdl:template")
    language = choice(file, section, "template language", written, ("icdl:template", "rdf", "unl:expression"))
    template = Template(values.get("name", ""), file.name, line_of(section), [], [])
    for tag, element in children(file, section):
        if tag != "statements":
            template.rules += _rule(file, element, None, 0)
        elif language == "icdl:template":
            file.error(line_of(element), '<statements> needs language="rdf" or "unl:expression" on its template')
        elif language:
            template.statements += (read_triples if language == "rdf" else read_relations)(file, element)
    file.templates.append(template)


def _rule(file: TemplateFile, element: Element, anchor: Anchor | None, depth: int) -> list[Rule]:
    """The rules that one element stands for. `anchor` leads to the row that it is in, if it is in one."""
    tag, line = tag_of(element), line_of(element)
    if tag == "reference":
        return [Rule("tag", file.name, line, _ITSELF, reference=_reference(file, element))]
    if depth > _MOST_NESTING:
        file.error(line, f"containers and blocks are nested deeper than the limit of {_MOST_NESTING}")
        return []
    values = attributes(file, element)
    selector = _selector(file, element, values)
    if anchor and (path := plain_path(selector)) and path.start and (step := pinned_step(path, anchor)):
        file.warn(line, f'the index on "{step.test}" keeps this path in one repetition; remove it to read them all')
    if tag == "html_tag":
        return _tag(file, element, values, selector)
    rule = Rule("container" if tag == "container" else "block", file.name, line, selector)
    if "reference" in values:
        rule.rules.append(Rule("tag", file.name, line, _ITSELF, reference=values["reference"]))
    inner = anchor_of(selector, anchor) if rule.repeats else ()
    for _, child in children(file, element):
        rule.rules += _rule(file, child, inner, depth + 1)
    if not rule.rules:
        file.warn(line, f"this <{tag}> is empty, so it gives nothing")
    return [rule]


def _tag(file: TemplateFile, element: Element, values: dict[str, str], selector: Selector) -> list[Rule]:
    rule = Rule(
        "tag", file.name, line_of(element), selector, regex=values.get("regex", ""), label=values.get("label", "")
    )
    references = [values["reference"]] if "reference" in values else []
    for tag, child in children(file, element):
        if tag == "evidence":
            rule.evidence = dict(child.items())
        else:
            references.append(_reference(file, child))
    content = values.get("content", "")
    concept, dot, attribute = (part.strip() for part in content.rpartition("."))
    rule.concept, rule.attribute = (concept, attribute) if dot else (attribute, "")
    if (dot and not (concept and attribute)) or not (content or references or rule.label):
        file.error(rule.line, '<html_tag> needs content="concept.attribute", or a bare concept to label the element')
    rule.every = choice(file, element, "matches", values.get("matches", "first"), ("first", "all")) == "all"
    if rule.regex:
        try:
            compile_regex(rule.regex)
        except PagetrailError as error:
            file.error(rule.line, f'the regex "{rule.regex[:100]}" is not valid: {error}')
    rule.reference = references[0] if references else ""
    return [rule, *(Rule("tag", file.name, rule.line, selector, reference=name) for name in references[1:])]


def _reference(file: TemplateFile, element: Element) -> str:
    values = attributes(file, element)
    name = values.get("template") or values.get("name") or (element.text or "").strip()
    if not name:
        file.error(line_of(element), "<reference> needs the name of a template")
    return name


def _selector(file: TemplateFile, element: Element, values: dict[str, str]) -> Selector:
    tag = tag_of(element)
    given = [name for name in values if name in _LANGUAGES]
    if len(given) != 1:
        wanted = f"only one of {' and '.join(given)}" if given else f'{XPATH_ATTRIBUTES[tag]}="...", css or tagid'
        file.error(line_of(element), f"<{tag}> needs {wanted}")
        return _ITSELF
    selector = Selector(_LANGUAGES[given[0]], values[given[0]])
    try:
        parse_selector(selector)
    except PagetrailError as error:
        file.error(line_of(element), f'the {given[0]} "{selector.text[:100]}" is not valid: {error}')
        return _ITSELF
    return selector
