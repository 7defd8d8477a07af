"""Which of a page's texts can be a name, and in what form."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

from pagetrail.blocks.wording import MAX_NAME_LENGTH, shorten
from pagetrail.page.text import collapse

_STOCK_PHRASE = re.compile(
    r"(read|learn|see|view|show|load|find out) (more|all|less)|more( info)?|click here|here|continue( reading)?"
    r"|skip to .*|add to (cart|basket|bag)|buy now|next|previous|close|back|new|sale|featured"
    r"|toggle .*|(open|close) (.* )?(menu|navigation|search|caption|dialog|window|dropdown|sidebar|popover)"
    r"|(from |only |now )?[a-z]{0,3}\W{0,2}\d[\d\s.,]*\W?([a-z]{2,3}|zł|kč|円|元)?"
    r"|translation missing.*|.*\{\w+\}+"
    r"|this field is .*|https?://\S+|\S+\.(jpe?g|png|gif|svg|webp)"
    # These say only what kind of thing a block is.
    r"|menu|content|form|list|table|block|section|dialog|picture|image|photo|icon|loading",
    re.IGNORECASE,
)
_DECORATION = re.compile(
    "[\ue000-\uf8ff\u200b\u00ad\ufffd¶]|\\s#$|^[\\s»›>•·|/]+|[\\s»›>|:：→*▼▾·•]+$"
    r"|\s?\([Rr]equired\)$|,$"
    # A wiki's link to edit a section.
    r"|\s?\[\s?[^\W\d_][^\[\]]{1,30}\]$"
)
# It would rename the block every minute.
_TIME_AGO = re.compile(
    r"\b(?:(?:about |over |almost )?(?:\d+|an?) ?"
    r"(?:sec|min|hour|hr|day|week|month|year|[smhdw]\b)[a-z]* ago|just now)\b"
)
# A label beside its copy for screen readers or for narrow windows. A short one may be a name, such as "Bora Bora".
_SAID_TWICE = re.compile(r"(\w.{5,60}?)(?: ?\1)+", re.IGNORECASE)
_LISTING = re.compile(r"(Menu|Tabs|Buttons|Toolbar|Links|List|Form): .*, ")
_VERSION = re.compile(r"v\d+(\.\d+)+")
_LONGEST_ITEM = 24
_MOST_ITEMS = 3


def tidy(text: str) -> str:
    if " ago" in text or "just now" in text:
        text = _TIME_AGO.sub("", text)
    if not text:
        return ""
    text = _DECORATION.sub("", collapse(text)).strip()
    twice = _SAID_TWICE.fullmatch(text)
    return twice[1] if twice else text


def is_telling(name: str) -> bool:
    """Whether a name has a word or a version, and is not a price or a stock phrase such as "Read more"."""
    return (has_a_word(name) and not _STOCK_PHRASE.fullmatch(name.rstrip(".…!"))) or bool(_VERSION.fullmatch(name))


def has_a_word(text: str) -> bool:
    """Two letters, or one where that is a word, as in Chinese."""
    letters = list(islice(filter(str.isalpha, text), 2))
    return len(letters) == 2 or any(unicodedata.east_asian_width(letter) == "W" for letter in letters)


def listing(kind: str, items: Iterable[str]) -> str:
    """A name such as "Tabs: Code, Issues, Wiki…", or nothing if there are no items."""
    shown: list[str] = []
    items = list(islice(filter(None, map(tidy, items)), _MOST_ITEMS + 1))
    for item in items[:_MOST_ITEMS]:
        item = shorten(item, _LONGEST_ITEM if shown else MAX_NAME_LENGTH - len(kind) - len(": …"))
        if shown and (shown[-1].endswith("…") or len(f"{kind}: {', '.join([*shown, item])}…") > MAX_NAME_LENGTH):
            break
        shown.append(item)
    name = f"{kind}: {', '.join(shown)}" if shown else ""
    return f"{name.rstrip('…')}…" if len(shown) < len(items) else name


def is_listing(name: str) -> bool:
    return bool(_LISTING.match(name))


def capitalised(text: str) -> str:
    """A name such as `ana/notes` stays as it is."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].isalpha() else text
