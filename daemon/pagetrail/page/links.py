"""Resolves the addresses that a page's elements give."""

from urllib.parse import urljoin

from pagetrail.page.tree import Element, PageTree


def absolute(page: PageTree, element: Element | None, address: str) -> str:
    """The address as a browser would follow it from the element. One that is malformed stays as it is."""
    if not (address := address.strip()):
        return ""
    try:
        return urljoin(page.base_url(page.root if element is None else element), address)
    except ValueError:
        return address
