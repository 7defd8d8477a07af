"""Finds the declarations that apply to each element of a document, weakest first."""

import re
from collections import defaultdict
from functools import cached_property, lru_cache
from operator import attrgetter

from selectolax.lexbor import LexborNode, SelectolaxError

from pagetrail.page.markup import defaults
from pagetrail.page.markup.document import Document
from pagetrail.page.markup.media import media_matches
from pagetrail.page.markup.sheets import StyleRule, inline_declarations, rules_of

# A selector is tried on every element. Past this many tries, about a second's worth, the rest are left out.
_MOST_TRIES = 40_000_000
_TRIES_PER_MATCH = 10
# These look at an element's siblings or descendants too, which takes quadratic time in a huge page.
_LOOKS_AROUND = re.compile(r"~(?!=)|:has\(|:nth-|-of-type")
_MOST_ELEMENTS_TO_LOOK_AROUND = 20_000
_LONGEST_SHEET_TO_KEEP = 500_000
_SIZED_BY_ATTRIBUTES = frozenset({"table", "td", "th", "img", "svg", "video", "canvas", "iframe", "embed", "object"})
_HTML_LENGTH = re.compile(r"\s*(\d+)[\d.]*(%?)")
_HTML_FONT_SIZE = re.compile(r"\s*([+-]?)(\d{1,2})")
_HTML_FONT_SIZES = {1: "x-small", 2: "small", 3: "medium", 4: "large", 5: "x-large", 6: "xx-large", 7: "xxx-large"}

# A site's pages share their sheets.
_kept_rules_of = lru_cache(maxsize=64)(rules_of)


class Cascade:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._tags = [str(element.tag) for element in document.elements]
        self._rules = sorted(self._sheet_rules(), key=attrgetter("is_unlayered", "specificity"))
        self._found: defaultdict[int, list[str]] = defaultdict(list)

    def for_elements(self) -> list[str]:
        """Each element's declarations as one text, in which a later one overrides an earlier."""
        self._add_defaults()
        self._add_attributes()
        self._add_rules()
        for place, node in self._document.find("[style]"):
            self._found[place].append(inline_declarations(node.attrs.sget("style")))
        by_tag = defaults.BY_TAG
        if self._document.has_quirks:
            by_tag = by_tag | {"table": by_tag["table"] + defaults.TABLE_WITH_QUIRKS}
        declared = [by_tag.get(tag, "") for tag in self._tags]
        for place, declarations in self._found.items():
            declared[place] += "".join(declarations)
        return declared

    def for_host(self) -> str:
        """What a shadow root declares of its host."""
        return "".join(rule.declarations for rule in self._rules if rule.selector == ":host")

    def _sheet_rules(self) -> list[StyleRule]:
        rules = []
        for node, sheet in self._document.sheets:
            if node.attrs.sget("type").lower() in ("", "text/css") and media_matches(node.attrs.sget("media")):
                rules += _kept_rules_of(sheet) if len(sheet) < _LONGEST_SHEET_TO_KEEP else rules_of(sheet)
        return rules

    def _add_defaults(self) -> None:
        tags = {"", *self._tags}
        for tag, selector, declarations in defaults.BY_SELECTOR:
            if tag in tags:
                for place, _ in self._document.find(selector):
                    self._found[place].append(declarations)

    def _add_attributes(self) -> None:
        for place, node in self._document.find("[width], [height], [align], font[size]"):
            self._found[place].append(_presentation(node))

    def _add_rules(self) -> None:
        if not self._rules:
            return
        names, found = self._places_by_name.keys(), self._found
        tries = 0
        for rule in self._rules:
            needs = {name.lower() for name in rule.needs} if self._document.has_quirks else rule.needs
            if names >= needs:
                if rule.selector in names:
                    places = self._places_by_name[rule.selector]
                else:
                    places = self._matching(rule.selector)
                    tries += len(self._tags)
                for place in places:
                    found[place].append(rule.declarations)
                tries += _TRIES_PER_MATCH * len(places)
                if tries > _MOST_TRIES:
                    break

    def _matching(self, selector: str) -> list[int]:
        if len(self._tags) > _MOST_ELEMENTS_TO_LOOK_AROUND and _LOOKS_AROUND.search(selector):
            return []
        try:
            return [place for place, _ in self._document.find(selector)]
        except SelectolaxError:
            return []  # A browser too passes over a selector that it does not know.

    @cached_property
    def _places_by_name(self) -> dict[str, list[int]]:
        """The elements of each tag, `.class` and `#id`. Most selectors are one of these, or need one that is absent."""
        places: defaultdict[str, list[int]] = defaultdict(list)
        by_classes: defaultdict[str, list[int]] = defaultdict(list)
        for place, tag in enumerate(self._tags):
            places[tag.lower()].append(place)
        for place, node in self._document.find("[class]"):
            by_classes[node.attrs.sget("class")].append(place)
        # Without a doctype, classes and ids match in any case.
        as_matched = str.lower if self._document.has_quirks else str
        for classes, holders in by_classes.items():
            for name in as_matched(classes).split():
                places[f".{name}"] += holders
        for place, node in self._document.find("[id]"):
            places[as_matched(f"#{node.id}")].append(place)
        return places


def _presentation(node: LexborNode) -> str:
    """What attributes from before CSS declare."""
    tag, attributes = node.tag, node.attrs
    declarations = ""
    if tag in _SIZED_BY_ATTRIBUTES:
        for name in ("width", "height"):
            if length := _HTML_LENGTH.match(attributes.sget(name)):
                declarations += f"{name}:{length[1]}{length[2] or 'px'};"
        if tag not in ("td", "th") and (side := attributes.sget("align").lower()) in ("left", "right"):
            declarations += f"float:{side};"
    elif tag == "font" and (size := _HTML_FONT_SIZE.match(attributes.sget("size"))):
        step = 3 + int(size[0]) if size[1] else int(size[2])
        declarations += f"font-size:{_HTML_FONT_SIZES[min(max(step, 1), 7)]};"
    return declarations
