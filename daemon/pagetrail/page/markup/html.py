"""Parses HTML with Lexbor, which follows the standard as browsers do, and copies the result into lxml."""

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from pagetrail.page.markup.blanking import blank
from pagetrail.page.markup.document import SHADOW_WRAPPER, Document
from pagetrail.page.markup.limits import MAX_NODE_LENGTH, affordable_length
from pagetrail.page.markup.names import fit_text
from pagetrail.page.markup.xml import parse_written

# Lexbor writes the text of all but `noscript` unescaped, so it is taken out first.
_RAW_TEXT_TAGS = "script, style, iframe, noembed, noframes, xmp, plaintext, noscript"
_LINKED_SHEET = "link[rel~=stylesheet i][href]:not([rel~=alternate i], [disabled])"
_SHADOW_HOSTS = {
    "article", "aside", "blockquote", "body", "div", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "main",
    "nav", "p", "section", "span",
}  # fmt: skip


def parse_html(html: str) -> Document:
    length = affordable_length(html)
    root = new_parser(html[:length]).root
    assert root is not None
    document = document_of(root)
    document.trimmed |= length < len(html)
    return document


def new_parser(html: str) -> LexborHTMLParser:
    # Lexbor's events take quadratic time over a long list of options.
    return LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS)


def document_of(source: LexborNode, *, is_shadow: bool = False) -> Document:
    """The document under a root element, or the shadow root that a template holds."""
    shadows = _take_templates(source)
    sheets, kept_texts = _take_raw_texts(source)
    written = source.html or ""
    root, trimmed = parse_written(f"<{SHADOW_WRAPPER}>{written}</{SHADOW_WRAPPER}>" if is_shadow else written)
    document = Document(root, source, sheets, shadows, is_shadow=is_shadow, trimmed=trimmed)
    for node_id, text in kept_texts.items():
        if (place := document.places.get(node_id)) is not None:
            document.elements[place].text = fit_text(text[:MAX_NODE_LENGTH]) or None
            document.trimmed |= len(text) > MAX_NODE_LENGTH
    blank(document)
    return document


def _take_templates(source: LexborNode) -> dict[int, LexborNode]:
    """Empties the templates, whose content is no part of the page, and returns the open shadow roots by host."""
    shadows: dict[int, LexborNode] = {}
    hosts: set[int] = set()
    for template in source.css("template"):
        # In SVG, it is an ordinary element.
        if template.first_child is not None or not (contents := template.template_fragments()):
            continue
        host, mode = template.parent, template.attrs.sget("shadowrootmode").lower()
        if host is not None and mode in ("open", "closed") and _may_host(host) and host.mem_id not in hosts:
            hosts.add(host.mem_id)
            template.decompose(recursive=False)
            # The capture of a saved file cannot see into a closed root either.
            if mode == "open":
                shadows[host.mem_id] = contents[0]
        else:
            for child in list(contents[0].iter(include_text=True)):
                child.decompose(recursive=False)
    return shadows


def _may_host(node: LexborNode) -> bool:
    return node.tag in _SHADOW_HOSTS or "-" in (node.tag or "")


def _take_raw_texts(source: LexborNode) -> tuple[list[tuple[LexborNode, str]], dict[int, str]]:
    """Removes scripts, styles and the like. Returns the style sheets, and by node the texts that are kept."""
    sheets, kept = [], {}
    for node in source.css(f"{_RAW_TEXT_TAGS}, {_LINKED_SHEET}"):
        children = list(node.iter(include_text=True))
        tag = node.tag
        if tag == "noscript" and any(child.is_element_node for child in children):
            continue
        if tag in ("style", "link"):
            sheets.append((node, node.text(deep=False)))
        elif tag in ("xmp", "plaintext") or (tag == "script" and "ld+json" in node.attrs.sget("type").lower()):
            kept[node.mem_id] = node.text(deep=False)
        for child in children:
            if child.is_text_node:
                child.decompose()
    return sheets, kept
