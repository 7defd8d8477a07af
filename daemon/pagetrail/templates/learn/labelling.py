"""Writes the template that gives one block a name of the user's choosing."""

from collections.abc import Iterator, Sequence
from functools import partial
from xml.sax.saxutils import quoteattr

from pagetrail.addresses import split_address
from pagetrail.page.text import single_spaced
from pagetrail.page.tree import Element, PageTree
from pagetrail.templates.edit.tags import empty_element
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.evidence.personal import names_someone
from pagetrail.templates.learn.addresses import infer_patterns
from pagetrail.templates.learn.index_files import with_any_index_file, without_index_file
from pagetrail.templates.learn.listing import rows_path
from pagetrail.templates.learn.running import nodes_of

_HEADINGS = ("h2", "h3", "h4", "h5", "h6")
_FEWEST_FELLOWS = 2


def label_file(page: PageTree, element: Element, label: str, template: str, addresses: Sequence[str]) -> bytes:
    """`element` begins the block, and `addresses` are the other pages that are known to show it."""
    outline = TextOutline(page)
    xpath = _path_by_content(outline, element) or rows_path(outline, page.root, [element])
    known = [page.url, *addresses]
    inferred = infer_patterns([*known, *map(without_index_file, known)], None, partial(names_someone, outline))
    patterns = map(with_any_index_file, inferred)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f"<icdl host={quoteattr(split_address(page.url)[0])}>",
        f"  <template name={quoteattr(template)}>",
        f"    {empty_element('html_tag', {'label': label, 'xpath': xpath})}",
        "  </template>",
        f"  <urls template={quoteattr(template)}>",
        *(f"    {empty_element('url', {'url': pattern})}" for pattern in patterns),
        "  </urls>",
        "</icdl>\n",
    ]
    return "\n".join(lines).encode()


def _path_by_content(outline: TextOutline, element: Element) -> str | None:
    """One of many like it, such as a card or a section, is known by its heading or link wherever it moves."""
    page, siblings = outline.page, element.xpath("../*")
    fellows = [each for each in siblings if (each.tag, each.get("class")) == (element.tag, element.get("class"))]
    if len(fellows) < _FEWEST_FELLOWS or element.get("id"):
        return None
    among = rows_path(outline, page.root, fellows)
    paths = (f"({among})[{test}]" for test in _tests_of_content(element))
    return next((path for path in paths if list(nodes_of(page, page.root, path)) == [element]), None)


def _tests_of_content(element: Element) -> Iterator[str]:
    if (heading := next(element.iter(*_HEADINGS), None)) is not None:
        yield f"descendant-or-self::{heading.tag!s}[normalize-space()={_literal(_text(heading))}]"
    if (link := max(element.iter("a"), key=lambda link: len(_text(link)), default=None)) is not None:
        yield f"descendant-or-self::a[@href={_literal(link.get('href', ''))}]"


def _text(element: Element) -> str:
    return single_spaced("".join(element.itertext()))


def _literal(text: str) -> str:
    """XPath has no escapes."""
    if "'" not in text:
        return f"'{text}'"
    return "concat('" + "', \"'\", '".join(text.split("'")) + "')"
