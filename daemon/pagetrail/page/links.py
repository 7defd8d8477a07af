"""Resolves the addresses that a page's elements give."""

import re
from contextlib import suppress
from urllib.parse import urljoin

from msgspec.structs import replace

from pagetrail.page.tree import Element, PageTree
from pagetrail.protocol.messages import MAX_URL_LENGTH

_WEB_PATH = re.compile(r"^(?:https?:|(?![a-z][a-z0-9+.-]*:))[^?#]*", re.IGNORECASE)


def absolute(page: PageTree, element: Element | None, address: str) -> str:
    """The address as a browser would follow it from the element. One that is malformed stays as it is."""
    if not (address := address.strip()):
        return ""
    try:
        return resolved(page.base_url(page.root if element is None else element), address)
    except ValueError:
        return address


def base_address(root: Element, url: str) -> str:
    """What the links of a document at `url` resolve against."""
    address = next((base.get("href", "") for base in root.iter("base") if "href" in base.attrib), "").strip()
    if address and not address.startswith(("data:", "javascript:")):
        with suppress(ValueError):
            return resolved(url, address)[:MAX_URL_LENGTH]
    return url[:MAX_URL_LENGTH]


def at_address(page: PageTree, url: str) -> PageTree:
    """The same page as if it had come from there. A relative `<base>`, and that of its inline frames, moves with it."""
    if url == page.url:
        return page
    old_base, base = page.base_url(page.root), base_address(page.root, url)
    inner = [replace(tree, url=base) if tree.url == old_base else tree for tree in page.inner]
    snapshot = replace(page.snapshot, url=url[:MAX_URL_LENGTH], base_url="" if base == url else base, inner=inner)
    moved = PageTree(snapshot)
    moved.seen = page.seen
    return moved


def resolved(base: str, address: str) -> str:
    """Browsers read a backslash in a web address's path as a slash."""
    return urljoin(base, _WEB_PATH.sub(lambda path: path[0].replace("\\", "/"), address, count=1))
