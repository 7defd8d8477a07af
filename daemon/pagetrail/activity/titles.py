"""A page's title, without the name of its site."""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

_SEPARATOR = re.compile(r"( [-–—|·•»/] | :: |｜)")
_BRACKETED_END = re.compile(r"(?<=\S) \[([^\[\]]+)\]$")
_SHORTEST_NAME_IN_HOST = 4
# After a bar or in brackets, so few words are a site's name even where nothing else says so.
_MOST_WORDS_IN_A_NAME = 3


def own_title(title: str, url: str, other_titles: Collection[str] = ()) -> str:
    """A last part is the site's if it is like the host, or also ends one of the site's `other_titles`."""
    # The sign points from a page to what it is part of.
    title = title.partition(" ‹ ")[0]
    title = _without_bracketed_site(title, url, other_titles)
    *earlier, last = _SEPARATOR.split(title)
    if not earlier or not earlier[0].strip():
        return title
    is_shared = any(other != title and _SEPARATOR.split(other)[-1] == last for other in other_titles)
    follows_bar = earlier[-1] == " | " and len(last.split()) <= _MOST_WORDS_IN_A_NAME
    if is_shared or _names_host(last, url):
        return "".join(earlier[:-1])
    if _names_host(earlier[0], url):
        # The site's name comes first here, or this is its home page and the rest a motto.
        return title
    return "".join(earlier[:-1]) if follows_bar else title


def _without_bracketed_site(title: str, url: str, other_titles: Collection[str]) -> str:
    """A lone word in brackets, such as "[PDF]" or "[Solved]", is the page's own unless something says otherwise."""
    if not (found := _BRACKETED_END.search(title)):
        return title
    name = found[1]
    is_shared = any(other != title and other.endswith(found[0]) for other in other_titles)
    is_like_a_name = name[0].isupper() and 1 < len(name.split()) <= _MOST_WORDS_IN_A_NAME
    return title[: found.start()] if is_shared or is_like_a_name or _names_host(name, url) else title


def _names_host(part: str, url: str) -> bool:
    host = urlsplit(url).hostname or ""
    names = [name.replace("-", "") for name in host.removeprefix("www.").split(".")[:-1]]
    words = re.findall(r"[^\W_]+", part.lower())
    return any(name in words or (len(name) >= _SHORTEST_NAME_IN_HOST and name in "".join(words)) for name in names)
