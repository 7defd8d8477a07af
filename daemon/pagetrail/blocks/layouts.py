"""Tells which pages of a site share a layout."""

from urllib.parse import urlsplit

from pagetrail.blocks.places import digest, first_class
from pagetrail.page.tree import PageTree

# A page without a title is known by this many of its body's first containers.
_CONTAINERS_READ = 3


def layout_key(page: PageTree) -> str:
    """A key that pages of one layout share, whatever the window: from the markup around the title, and the address."""
    title, body = next(page.root.iter("h1"), None), next(page.root.iter("body"), page.root)
    if title is None:
        frame = [child for child in body if len(child)][:_CONTAINERS_READ]
    else:
        # The last two are `body` and `html`, whose classes tell of state more than of layout.
        frame = [title, *title.iterancestors()][:-2]
    steps = urlsplit(page.url).path.strip("/").split("/")
    section = steps[0] if steps[1:] and steps[0].isalpha() else ""
    return digest(" ".join([section, *(f"{each.tag!s}.{first_class(each.get('class', ''))}" for each in frame)]))
