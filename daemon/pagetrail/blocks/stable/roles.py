"""The roles that show in a span itself."""

import re
from urllib.parse import urlsplit

from pagetrail.blocks.model import Role
from pagetrail.blocks.stable.spans import Span
from pagetrail.blocks.stable.survey import LANDMARK_ROLES, Survey, count, within
from pagetrail.sites import is_same_site

_ADVERTISEMENT = re.compile(r"(?<![a-z])(ads?|advert\w*|adsbygoogle|sponsor\w*)(?![a-z])", re.IGNORECASE)
_WEB_HOST = re.compile(r"https?://([\w.-]+)")
_WRAPPERS_READ = 3
# What has this many characters, or is this many pixels high, is no advertisement whatever it is called.
_TOO_LONG_TO_ADVERTISE = 600
_TOO_TALL_TO_ADVERTISE = 700
_FEWEST_MENU_LINKS = 2
_LONGEST_MENU_ITEM = 22
_LONGEST_MENU_LINK = 35
_TITLES_SHARE = 0.4
_LEAST_MENU_LINK_SHARE = 0.7
_MENU_BAR_HEIGHT = 60


def role_by_shape(survey: Survey, span: Span, around: Role) -> Role:
    """The role of a span inside a block whose role is `around`.

    A part of a header, a footer or a sidebar is one too, unless it is something more particular.
    """
    start, end = span.start, span.end
    if (role := LANDMARK_ROLES.get(survey.landmark_of(span.chain), "Content")) != "Content":
        return role
    elements = [survey.outline.elements[node] for node in span.chain[:_WRAPPERS_READ]]
    names = " ".join(element.get(name, "") for element in elements for name in ("id", "class", "aria-label"))
    is_small = survey.length(start, end) < _TOO_LONG_TO_ADVERTISE and span.height < _TOO_TALL_TO_ADVERTISE
    if is_small and _ADVERTISEMENT.search(names):
        return "Advertisement"
    if is_menu(survey, start, end):
        return "External Link" if _leads_away(survey, start, end) else "Menu"
    return around if around in ("Header", "Footer", "Sidebar") else "Content"


def is_menu(survey: Survey, start: int, end: int, height: int = 0) -> bool:
    """Whether the nodes show short links and little else. With a `height`, only a single bar of them counts."""
    links, length = count(survey.links, start, end), survey.length(start, end)
    if links < _FEWEST_MENU_LINKS or length > links * _LONGEST_MENU_ITEM:
        return False
    is_mostly_links = survey.link_text(start, end) >= _LEAST_MENU_LINK_SHARE * length
    if not is_mostly_links or height >= _MENU_BAR_HEIGHT or count(survey.headings, start, end) > 1:
        return False
    is_tabular = survey.is_in_data_table(start) or count(survey.data_tables, start, end) > 0
    return not is_tabular and not has_titles(survey, start, end)


def has_titles(survey: Survey, start: int, end: int) -> bool:
    """Whether much of the text is in links as long as a listing's titles."""
    lengths = map(survey.outline.length, within(survey.links, start, end))
    return sum(length for length in lengths if length > _LONGEST_MENU_LINK) > _TITLES_SHARE * survey.length(start, end)


def _leads_away(survey: Survey, start: int, end: int) -> bool:
    """Whether every link goes to another site."""
    own = urlsplit(survey.outline.page.url).hostname or ""
    for link in within(survey.links, start, end):
        host = _WEB_HOST.match(survey.outline.elements[link].get("href", ""))
        if not host or "." not in own or is_same_site(host[1].lower(), own):
            return False
    return True
