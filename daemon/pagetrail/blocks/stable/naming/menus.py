"""Says which menu a menu is."""

import re
from collections.abc import Iterator

from pagetrail.blocks.stable.naming.subject import Subject
from pagetrail.blocks.stable.naming.texts import has_a_word, is_telling, listing
from pagetrail.blocks.stable.survey import count, within

_NETWORKS = (
    "facebook|twitter|x|instagram|linkedin|youtube|tiktok|pinterest|threads|bsky|bluesky|mastodon|github|discord"
    "|reddit|whatsapp|telegram|vk|weibo|twitch|vimeo"
)
_NETWORK = re.compile(rf"//(?:[\w-]+\.)*({_NETWORKS})\.[a-z]+(?:/|$)")
_NETWORK_NAME = re.compile(rf"\b({_NETWORKS})\b", re.IGNORECASE)
_SHARING = re.compile(r"share|intent/|/pin/create|submit\?|send\?|^mailto:")
_PAGE_STEP = re.compile(r"\W*(\d{1,4}|(first|last|next|prev|previous|older|newer)( page| posts| \d+)?)?\W*", re.I)
_LEGAL = re.compile(r"privacy|terms|cookie|legal|imprint|impressum|disclaimer|accessibility|licen[sc]e|polic", re.I)
_ACCOUNT = re.compile(r"(sign|log) ?(in|out|up)|register|account|profile", re.IGNORECASE)
_TRAIL_MARK = re.compile(r"[›»>/→]")
_TABS = re.compile(r"\b(tabs|tablist|tabular|pills|tab (?:bar|list|nav|group))\b")
_TOOLBAR = re.compile(r"\b(toolbar|actions|buttons|btn group)\b")
# Nearly all of a menu's items must be of a kind for the menu to be.
_MOST = 0.66
_LONGEST_TITLE = 30
_FEWEST_WORDED_ITEMS = 3
_LABELS_READ = 12
# An item without a word that is longer than this may be a phone number or a date.
_LONGEST_COUNT = 6
# A menu that is this many times as wide as it is high is a bar.
_BAR_SHAPE = 6


def menu_kinds(subject: Subject) -> Iterator[str]:
    """What its items show it to be."""
    elements = [subject.outline.elements[control] for control in subject.controls]
    if len(elements) < 2:
        return
    addresses = [element.get("href", "") for element in elements]

    def mostly(pattern: re.Pattern[str], texts: list[str]) -> bool:
        return len(list(filter(pattern.search, texts))) >= _MOST * len(texts)

    if mostly(_NETWORK, addresses) and len({found[1] for found in map(_NETWORK.search, addresses) if found}) > 1:
        yield "Share buttons" if mostly(_SHARING, addresses) else "Social links"
    labels = subject.labels
    if len(labels) < 2:
        return
    if all(map(_PAGE_STEP.fullmatch, labels)) and any(map(_is_page_turn, labels)):
        yield "Pagination"
    if mostly(_NETWORK_NAME, labels):
        yield "Social links"
    if mostly(_LEGAL, labels):
        yield "Legal links"
    if mostly(_ACCOUNT, labels):
        yield "Account links"
    if _is_trail(subject):
        yield "Breadcrumbs"
    is_a_bar = subject.outline.widths[subject.start] > _BAR_SHAPE * subject.outline.heights[subject.start] > 0
    if (
        not is_a_bar
        and not _TABS.search(subject.marks)
        and len(set(addresses)) > 2
        and all(map(_leads_down_the_page, addresses))
    ):
        yield "Table of contents"


def opener_name(subject: Subject) -> str:
    """For an item of a menu that opens a list of its own: "About menu"."""
    outline, item = subject.outline, subject.wrappers[-1] if subject.wrappers else 0
    children = subject.survey.content(item) if outline.tags[item] == "li" else []
    if len(children) < 2 or outline.tags[children[0]] not in ("a", "button"):
        return ""
    has_a_list = count(subject.survey.links, children[-1], outline.ends[children[-1]]) > 1
    label = subject.label_of(children[0])
    return f"{label} menu" if has_a_list and is_telling(label) and len(label) <= _LONGEST_TITLE else ""


def menu_title(subject: Subject) -> str:
    """The short label that stands above its links and is no link itself."""
    links = within(subject.survey.links, subject.start, subject.end)
    has_title = len(links) > 1 and 0 < subject.survey.length(subject.start, links[0]) <= _LONGEST_TITLE
    title = next(subject.lines(), "") if has_title else ""
    return title if len(title) <= _LONGEST_TITLE and subject.controls[:1] == links[:1] else ""


def menu_listing(subject: Subject) -> str:
    """A name from its first items."""
    elements = [subject.outline.elements[control] for control in subject.controls]
    are_buttons = all(each.tag == "button" or "btn" in each.get("class", "").split() for each in elements)
    if subject.part.role == "External Link":
        kind = "Links"
    elif _TABS.search(subject.marks):
        kind = "Tabs"
    else:
        kind = "Buttons" if (elements and are_buttons) or _TOOLBAR.search(subject.marks) else "Menu"
    labels = list(dict.fromkeys(_worded_labels(subject) or subject.labels)) or list(subject.lines())
    if len(labels) == 1 and kind == "Menu" and has_a_word(labels[0]):
        return f"{labels[0]} menu"
    return listing(kind, (label for label in labels if has_a_word(label) or len(label) > _LONGEST_COUNT))


def _worded_labels(subject: Subject) -> list[str]:
    """Those of its controls that show words, if enough do. The icons between them only fold or edit an item."""
    worded = [control for control in subject.controls if subject.outline.length(control)]
    return list(map(subject.label_of, worded[:_LABELS_READ])) if len(worded) >= _FEWEST_WORDED_ITEMS else []


def _is_page_turn(label: str) -> bool:
    return label.strip() == "2" or any(map(str.isalpha, label))


def _leads_down_the_page(address: str) -> bool:
    return len(address) > 1 and address[0] == "#" and address[1] not in "/!"


def _is_trail(subject: Subject) -> bool:
    """It begins at home, and has an arrow or a slash after that."""
    first_words = " ".join(subject.lines())[:12]
    return first_words.lower().startswith("home") and _TRAIL_MARK.search(first_words) is not None
