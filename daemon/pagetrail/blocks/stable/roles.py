"""The roles that show in a span itself."""

import re
from urllib.parse import urlsplit

from pagetrail.blocks.model import Role
from pagetrail.blocks.stable.spans import Span
from pagetrail.blocks.stable.survey import LANDMARK_ROLES, Survey, count, within

_ADVERTISEMENT = re.compile(r"(?<![a-z])(ads?|advert\w*|adsbygoogle|sponsor\w*)(?![a-z])", re.IGNORECASE)
_LONGEST_MENU_ITEM = 22


def role_by_shape(survey: Survey, span: Span, around: Role) -> Role:
    """A part of a header, a footer or a sidebar is one too, unless it is something more particular."""
    start, end = span.start, span.end
    if (role := LANDMARK_ROLES.get(survey.landmark_of(span.chain), "Content")) != "Content":
        return role
    elements = [survey.outline.elements[node] for node in span.chain[:3]]
    names = " ".join(element.get(name, "") for element in elements for name in ("id", "class", "aria-label"))
    if survey.length(start, end) < 600 and span.box[3] < 700 and _ADVERTISEMENT.search(names):
        return "Advertisement"
    if is_menu(survey, start, end):
        return "External Link" if _leads_away(survey, start, end) else "Menu"
    return around if around in ("Header", "Footer", "Sidebar") else "Content"


def is_menu(survey: Survey, start: int, end: int, height: int = 0) -> bool:
    """Short links and little else. With a `height`, only a single bar or list of them counts."""
    links, length = count(survey.links, start, end), survey.length(start, end)
    if links < 2 or length > links * _LONGEST_MENU_ITEM or survey.link_text(start, end) < 0.7 * length:
        return False
    return height < 60 and count(survey.headings, start, end) < 2


def _leads_away(survey: Survey, start: int, end: int) -> bool:
    site = (urlsplit(survey.outline.page.url).hostname or "").split(".")[-2:]
    for link in within(survey.links, start, end):
        host = re.match(r"https?://([\w.-]+)", survey.outline.elements[link].get("href", ""))
        if not host or len(site) < 2 or host[1].split(".")[-2:] == site:
            return False
    return True
