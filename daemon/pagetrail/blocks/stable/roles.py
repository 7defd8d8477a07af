"""The roles that show in a span itself."""

import re
from urllib.parse import urlsplit

from pagetrail.blocks.model import Role
from pagetrail.blocks.stable.spans import Span
from pagetrail.blocks.stable.survey import LANDMARK_ROLES, Survey, count, within

_ADVERTISEMENT = re.compile(r"(?<![a-z])(ads?|advert\w*|adsbygoogle|sponsor\w*)(?![a-z])", re.IGNORECASE)
_WEB_HOST = re.compile(r"https?://([\w.-]+)")
_WRAPPERS_READ = 3
# What has this many characters, or is this many pixels high, is no advertisement whatever it is called.
_TOO_LONG_TO_ADVERTISE = 600
_TOO_TALL_TO_ADVERTISE = 700
_FEWEST_MENU_LINKS = 2
_LONGEST_MENU_ITEM = 22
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
    return is_mostly_links and height < _MENU_BAR_HEIGHT and count(survey.headings, start, end) < 2


def _leads_away(survey: Survey, start: int, end: int) -> bool:
    """Whether every link goes to another domain, as told by the last two labels of its host."""
    site = (urlsplit(survey.outline.page.url).hostname or "").split(".")[-2:]
    for link in within(survey.links, start, end):
        host = _WEB_HOST.match(survey.outline.elements[link].get("href", ""))
        if not host or len(site) < 2 or host[1].split(".")[-2:] == site:
            return False
    return True
