"""Makes a proposed change in a template file, leaving its comments, layout and encoding as they are."""

import re
from xml.sax.saxutils import quoteattr

from lxml import etree

from pagetrail.errors import PagetrailError
from pagetrail.records.model import Drift
from pagetrail.templates.learn.writing import empty_element
from pagetrail.templates.read.document import decoded, parse_document
from pagetrail.templates.read.model import TemplateFile

_RULE_TAGS = ("html_tag", "container", "repeatable_block")
_ATTRIBUTES = r"""(?:[^>"']|"[^"]*"|'[^']*')*"""
_MARKUP = re.compile(rf"<!--.*?-->|<!\[CDATA\[.*?]]>|<(?:\w+:)?({'|'.join(_RULE_TAGS)})\b{_ATTRIBUTES}>", re.DOTALL)
_ATTRIBUTE = re.compile(r"""([\w:]+)\s*=\s*("[^"]*"|'[^']*')""")
_EVIDENCE = re.compile(rf"(\s*)<evidence\b{_ATTRIBUTES}/>")
_XPATH_NAMES = {"html_tag": "xpath", "container": "container_xpath", "repeatable_block": "block_xpath"}


def patched(data: bytes, drift: Drift) -> bytes:
    root = parse_document(TemplateFile(drift.file), data)
    rules = [] if root is None else [*root.iter(*(f"{{*}}{tag}" for tag in _RULE_TAGS))]
    text, encoding = decoded(data, root)
    tags = [tag for tag in _MARKUP.finditer(text) if tag[1]]
    same = [
        (abs((rule.sourceline or 1) - drift.line), position, name)
        for position, rule in enumerate(rules)
        for name, value in rule.items()
        if name.endswith(("xpath", "css", "tagid")) and value.strip() == drift.selector
    ]
    if not same or len(tags) != len(rules):
        raise PagetrailError(f"{drift.file} has changed since this was proposed; mend it by hand")
    _, position, name = min(same)
    tag, selector = tags[position], f"{_XPATH_NAMES[etree.QName(rules[position]).localname]}={quoteattr(drift.xpath)}"
    start_tag = _ATTRIBUTE.sub(lambda attribute: selector if attribute[1] == name else attribute[0], tag[0])
    rest = text[tag.end() :]
    if drift.evidence and (old := _EVIDENCE.match(rest)):
        rest = old[1] + empty_element("evidence", drift.evidence) + rest[old.end() :]
    return (text[: tag.start()] + start_tag + rest).encode(encoding, "xmlcharrefreplace")
