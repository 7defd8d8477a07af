"""Keeps a page within a snapshot's limits, and away from the few inputs that take the parser quadratic time."""

import re
from collections import Counter

from pagetrail.errors import PagetrailError
from pagetrail.protocol.messages import MAX_ELEMENTS, MAX_SNAPSHOT_BYTES

# As in the extension's capture/tags.js.
MAX_NODE_LENGTH = 1_000_000
MAX_ATTRIBUTES = 256
# Chromium's parser makes siblings of elements that are nested deeper.
MAX_NESTING = 513
VOID_TAGS = {
    "area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "img", "input", "keygen", "link",
    "meta", "param", "source", "track", "wbr",
}  # fmt: skip

# A page with fewer tags, none of them this long, is quick to parse whatever it holds.
_FEW_TAGS = 20_000
_LONG_TAG = 50_000
# For each tag the parser may search the open elements, and for each attribute those before it. This is a few seconds.
_MOST_STEPS = 300_000_000
# Some start tags, such as those in templates, make no element.
_MOST_START_TAGS = 2 * MAX_ELEMENTS
_TOKEN = re.compile(
    r"""<(?: !--.*?(?:-->|\Z)
           | (?P<raw>script|style)[\s>].*?(?:</(?P=raw)|\Z)
           | (?P<slash>/?) (?P<name>[a-z][^\s/>]*+) (?P<attributes>(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+) )""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""[^\s/=]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|\S*+))?""")
_NEVER_NESTED = VOID_TAGS | {
    "p", "li", "dd", "dt", "option", "optgroup", "td", "th", "tr", "tbody", "a", "nobr", "form", "html", "head", "body",
}  # fmt: skip
_CLOSES_ALL_INSIDE = {
    "table", "ul", "ol", "dl", "div", "section", "article", "select", "svg", "math", "template",
}  # fmt: skip


def check_size(markup: str | bytes) -> None:
    if len(markup) > MAX_SNAPSHOT_BYTES:
        raise PagetrailError(f"the page is larger than the limit of {MAX_SNAPSHOT_BYTES >> 20} MB")


def affordable_length(html: str) -> int:
    """How much of the HTML is worth parsing. Refuses what would keep the parser busy for long."""
    if html.count("<") < _FEW_TAGS and not _has_crowded_tag(html):
        return len(html)
    open_tags = _OpenTags()
    steps = start_tags = 0
    for token in _TOKEN.finditer(html):
        _, slash, name, attributes = token.groups()
        if not name:
            continue
        if slash:
            open_tags.close(name.lower())
        else:
            start_tags += 1
            if not (attributes.endswith("/") and open_tags.in_drawing()):
                open_tags.open(name.lower())
        steps += len(open_tags.names)
        if len(attributes) > 2 * MAX_ATTRIBUTES:
            steps += len(_ATTRIBUTE.findall(attributes)) ** 2
        if steps > _MOST_STEPS:
            raise PagetrailError("the page is nested too deeply, or has too many attributes in a tag, to be parsed")
        if start_tags > _MOST_START_TAGS:
            return token.start()
    return len(html)


def _has_crowded_tag(html: str) -> bool:
    """Whether a tag has very many attributes. Being long, it is the last to start before one of these places."""
    for place in range(_LONG_TAG, len(html), _LONG_TAG):
        start = html.rfind("<", place - _LONG_TAG, place)
        token = _TOKEN.match(html, start, start + 2 * _LONG_TAG) if start >= 0 else None
        if token and len(_ATTRIBUTE.findall(token["attributes"] or "")) > MAX_ATTRIBUTES:
            return True
    return False


class _OpenTags:
    """Roughly the parser's stack of open elements."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._counts: Counter[str] = Counter()

    def in_drawing(self) -> bool:
        """Whether `/>` closes a tag here."""
        return self._counts["svg"] + self._counts["math"] > 0

    def open(self, name: str) -> None:
        if name not in _NEVER_NESTED:
            self.names.append(name)
            self._counts[name] += 1

    def close(self, name: str) -> None:
        if self._counts[name] and (name in _CLOSES_ALL_INSIDE or name == self.names[-1]):
            closed = None
            while closed != name:
                closed = self.names.pop()
                self._counts[closed] -= 1
