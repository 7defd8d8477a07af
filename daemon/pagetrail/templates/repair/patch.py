"""Makes a proposed change in a template file, leaving its comments, layout and encoding as they are."""

import re
from xml.sax.saxutils import quoteattr

from pagetrail.errors import PagetrailError
from pagetrail.records.model import Drift
from pagetrail.templates.learn.writing import empty_element
from pagetrail.templates.read.document import decoded, parse_document
from pagetrail.templates.read.elements import XPATH_ATTRIBUTES, line_of, tag_of
from pagetrail.templates.read.model import TemplateFile

_RULE_TAGS = tuple(XPATH_ATTRIBUTES)
_ATTRIBUTES = r"""(?:[^>"']|"[^"]*"|'[^']*')*"""
_MARKUP = re.compile(rf"<!--.*?-->|<!\[CDATA\[.*?]]>|<(?:\w+:)?({'|'.join(_RULE_TAGS)})\b{_ATTRIBUTES}>", re.DOTALL)
_ATTRIBUTE = re.compile(r"""([\w:]+)\s*=\s*("[^"]*"|'[^']*')""")
_EVIDENCE = re.compile(rf"(\s*)<evidence\b{_ATTRIBUTES}/>")


def patched(data: bytes, drift: Drift) -> bytes:
    """The file with the drift's selector and evidence in place of the old ones."""
    root = parse_document(TemplateFile(drift.file), data)
    text, encoding = decoded(data, root)
    # The parser knows what each rule says, and the text where it stands. They are paired by their order.
    rules = [] if root is None else list(root.iter(*(f"{{*}}{tag}" for tag in _RULE_TAGS)))
    tags = [tag for tag in _MARKUP.finditer(text) if tag[1]]
    with_old_selector = [
        (abs(line_of(rule) - drift.line), position, name)
        for position, rule in enumerate(rules)
        for name, value in rule.items()
        if name.endswith(("xpath", "css", "tagid")) and value.strip() == drift.selector
    ]
    if not with_old_selector or len(tags) != len(rules):
        raise PagetrailError(f"{drift.file} has changed since this was proposed; mend it by hand")
    _, nearest, name = min(with_old_selector)
    tag = tags[nearest]
    selector = f"{XPATH_ATTRIBUTES[tag_of(rules[nearest])]}={quoteattr(drift.xpath)}"
    start_tag = _ATTRIBUTE.sub(lambda attribute: selector if attribute[1] == name else attribute[0], tag[0])
    rest = text[tag.end() :]
    if drift.evidence and (old := _EVIDENCE.match(rest)):
        rest = old[1] + empty_element("evidence", drift.evidence) + rest[old.end() :]
    return (text[: tag.start()] + start_tag + rest).encode(encoding, "xmlcharrefreplace")
