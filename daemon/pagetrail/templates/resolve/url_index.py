"""Finds the patterns that match an address in one pass, however many there are."""

import re2

from pagetrail.addresses import split_address
from pagetrail.protocol.messages import MAX_URL_LENGTH
from pagetrail.selectors.urls.pattern import RE2_OPTIONS, UrlCapture
from pagetrail.sites import covers
from pagetrail.templates.read.model import UrlRule

# Escaping a character makes it three times as long.
_LONGEST_ESCAPED = 3 * MAX_URL_LENGTH


class UrlIndex:
    def __init__(self, rules: list[UrlRule]) -> None:
        self._rules = rules
        self._set = re2.Set.FullMatchSet(RE2_OPTIONS)
        for rule in rules:
            self._set.Add(rule.pattern.source.encode())
        self._set.Compile()

    def match(self, url: str) -> dict[UrlRule, list[UrlCapture]]:
        """The matching rules in the order of their files and lines, each with what it captures."""
        site, rest = split_address(url)
        if not site or len(rest) > _LONGEST_ESCAPED:
            return {}
        rules = (self._rules[number] for number in sorted(self._set.Match(rest.encode()) or ()))
        return {
            rule: rule.pattern.capture(rest)
            for rule in rules
            if rule.pattern.site == site or covers(rule.pattern.site, site, subdomains=False)
        }
