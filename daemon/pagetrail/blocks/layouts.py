"""Tells which pages of a site share a layout."""

from urllib.parse import urlsplit

from pagetrail.blocks.identity import digest, first_class
from pagetrail.page.tree import PageTree


def layout_key(page: PageTree) -> str:
    """From the markup around the page's heading, and its section of the site. Neither depends on the window."""
    title, body = next(page.root.iter("h1"), None), next(page.root.iter("body"), page.root)
    frame = [child for child in body if len(child)][:3] if title is None else [title, *title.iterancestors()][:-2]
    steps = urlsplit(page.url).path.strip("/").split("/")
    section = steps[0] if steps[1:] and steps[0].isalpha() else ""
    return digest(" ".join([section, *(f"{each.tag!s}.{first_class(each.get('class', ''))}" for each in frame)]))
