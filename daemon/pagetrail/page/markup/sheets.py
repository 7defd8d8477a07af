"""Reads style sheets, for the few properties that say whether and roughly where an element is drawn."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pagetrail.page.markup.media import media_matches
from pagetrail.page.pictures import css_address

_PROPERTIES = (
    "display|visibility|opacity|animation(?:-name)?|content-visibility|position|float|left|top|clip|overflow(?:-[xy])?"
    "|(?:max-)?(?:width|height)|font(?:-size|-weight)?|flex-direction|flex-wrap|grid-template-columns"
    "|text-decoration(?:-line)?|vertical-align"
)
_DECLARATION = re.compile(rf";\s*+({_PROPERTIES})\s*+:([^;]*+)")
_BACKGROUND = re.compile(r";\s*+background(?:-image)?\s*+:([^;]*+)", re.IGNORECASE)
_PADDING = re.compile(r";\s*+padding(?:-top|-bottom)?\s*+:[^;1-9]*+[1-9]")
_STRING = r""" "(?:[^"\\\n]++|\\.)*+"? | '(?:[^'\\\n]++|\\.)*+'? """
_COMMENT_OR_LITERAL = re.compile(rf"/\*.*?(?:\*/|\Z) | \\. | {_STRING} | url\([^)\"']*+", re.DOTALL | re.VERBOSE)
_WITHOUT_PUNCTUATION = str.maketrans("{};", "   ")
# What comes before a brace, and the declarations after it if the block holds no other.
_BLOCK = re.compile(r"([^{}]*+)(?:\{([^{}]*+)\}|([{}])|\Z)")

_NAME = r"(?:[\w-]++|\\[^0-9a-fA-F]|\\[0-9a-fA-F]{1,6}\ ?)++"
_SELECTOR_PART = re.compile(rf"[.#]{_NAME} | ::?[\w-]++\(? | \[[^\]]*+\]? | {_NAME} | [(),]", re.VERBOSE)
_ESCAPE = re.compile(r"\\(\W)")
_NO_SPECIFICITY = frozenset({":not(", ":is(", ":has(", ":where("})
# A page is captured with no pointer over it and nothing focused, and generated content is no element.
_NEVER_MATCHES = re.compile(r"::|:(?:before|after|first-l|hover|focus|active|visited|target)")
_NOT_A_STATE = re.compile(r":not\(:(?:hover|focus[\w-]*|active|visited|target|defined)\)")
_ID, _CLASS, _TAG = 1 << 20, 1 << 10, 1
_LONGEST_SELECTOR = 1000


class StyleRule(NamedTuple):
    """One selector of a rule. It matches nothing unless the page has every `.class`, `#id` and tag in `needs`."""

    is_unlayered: bool
    specificity: int
    selector: str
    needs: frozenset[str]
    declarations: str


def rules_of(sheet: str) -> list[StyleRule]:
    """The rules that may apply in the window, in the sheet's order."""
    rules = []
    for selectors, body, is_layered in _style_blocks(_COMMENT_OR_LITERAL.sub(_harmless, sheet)):
        if declarations := known_declarations(body):
            for selector in _split_selectors(selectors):
                if not _NEVER_MATCHES.search(selector) and len(selector) < _LONGEST_SELECTOR:
                    specificity, needs = _weigh(selector)
                    rules.append(StyleRule(not is_layered, specificity, selector, needs, declarations))
    return rules


def known_declarations(body: str) -> str:
    """The declarations of the properties that matter here, each written `name:value;`."""
    written, body = f";{body}", f";{body.lower()}"
    declarations = "".join([f"{name}:{value.strip()};" for name, value in _DECLARATION.findall(body)])
    if "url(" in body:
        addresses = map(css_address, _BACKGROUND.findall(written))
        declarations += "".join(f"background-image:{each};" for each in addresses if not each.startswith("data:"))
    # A box of no height is not collapsed if its padding holds it open, as is common around videos and icons.
    if "height:0" in declarations and _PADDING.search(body):
        declarations += "height:auto;"
    return declarations


def inline_declarations(style: str) -> str:
    """The same for a `style` attribute."""
    return known_declarations(_COMMENT_OR_LITERAL.sub(_harmless, style))


def _harmless(found: re.Match[str]) -> str:
    """Drops a comment, and takes out of a string or an address what would end a declaration or a block."""
    return "" if found[0].startswith("/*") else found[0].translate(_WITHOUT_PUNCTUATION)


def _style_blocks(sheet: str) -> Iterator[tuple[str, str, bool]]:
    """The selectors and declarations of each rule whose conditions hold, and whether it is in a `@layer`."""
    around = [_Group("", applies=True, is_layered=False)]
    for before, body, brace in _BLOCK.findall(sheet.replace("<!--", "").replace("-->", "")):
        group = around[-1]
        statements, _, prelude = before.rpartition(";")
        if group.selectors and group.applies:
            # The declarations among a rule's nested rules.
            yield group.selectors, before if brace == "}" else statements, group.is_layered
        if brace == "}":
            if len(around) > 1:
                around.pop()
        elif brace:
            around.append(_nested_group(prelude.strip(), group))
        elif body and (inner := _nested_group(prelude.strip(), group)).applies and inner.selectors:
            yield inner.selectors, body, inner.is_layered


class _Group(NamedTuple):
    """A block of declarations, of other blocks, or of both. `applies` is whether its conditions hold."""

    selectors: str
    applies: bool
    is_layered: bool


def _nested_group(prelude: str, outer: _Group) -> _Group:
    if not outer.applies:
        return _Group("", applies=False, is_layered=False)
    if not prelude.startswith("@"):
        selectors = _within(outer.selectors, prelude) if outer.selectors else prelude
        # Nesting can double a selector's length at each level.
        return _Group(selectors, not outer.selectors or len(selectors) < _LONGEST_SELECTOR, outer.is_layered)
    prelude = prelude.lower()
    if prelude.startswith("@media"):
        applies = media_matches(prelude.removeprefix("@media"))
    elif prelude.startswith("@supports"):
        applies = not re.match(r"@supports\W*not\b", prelude) and "(-moz-" not in prelude and "(-ms-" not in prelude
    else:
        applies = prelude.startswith("@layer")
    return _Group(outer.selectors, applies, outer.is_layered or prelude.startswith("@layer"))


def _within(outer: str, nested: str) -> str:
    """A nested rule's selectors, written out."""
    parent = f":is({outer[:_LONGEST_SELECTOR]})"
    selectors = _split_selectors(nested[:_LONGEST_SELECTOR])
    return ",".join(each.replace("&", parent) if "&" in each else f"{parent} {each}" for each in selectors)


def _split_selectors(selectors: str) -> list[str]:
    if "(" not in selectors and "[" not in selectors and "\\" not in selectors:
        return [selector.strip() for selector in selectors.split(",")]
    selectors = _NOT_A_STATE.sub(":not(:not(*))", selectors)
    found = []
    depth = start = 0
    for part in _SELECTOR_PART.finditer(selectors):
        if part[0].endswith("(") and not part[0].endswith("\\("):
            depth += 1
        elif part[0] == ")":
            depth -= 1
        elif part[0] == "," and depth == 0:
            found.append(selectors[start : part.start()].strip())
            start = part.end()
    return [*found, selectors[start:].strip()]


@lru_cache(maxsize=16_384)
def _weigh(selector: str) -> tuple[int, frozenset[str]]:
    """A selector's specificity, and what it needs of a page. Of a list in parentheses, the first stands for all."""
    specificity = 0
    needs = set()
    counts_at_depth = [True]
    for part in _SELECTOR_PART.findall(selector):
        counts = counts_at_depth[-1]
        if part == ",":
            counts_at_depth[-1] = False
        elif part == ")":
            counts_at_depth = counts_at_depth[:-1] or [True]
        elif part[0] in ":[(":
            if counts and part not in _NO_SPECIFICITY:
                specificity += _CLASS
            if part.endswith("("):
                counts_at_depth.append(counts and part in _NO_SPECIFICITY and part != ":where(")
        else:
            if counts:
                specificity += {"#": _ID, ".": _CLASS}.get(part[0], _TAG)
            name = _ESCAPE.sub(r"\1", part) if "\\" in part else part
            if len(counts_at_depth) == 1 and "\\" not in name:
                needs.add(name if part[0] in ".#" else name.lower())
    return specificity, frozenset(needs)
