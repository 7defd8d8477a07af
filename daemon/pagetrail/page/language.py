"""The language in which a part of a page is written."""

from pagetrail.page.tree import Element, PageTree

_LONGEST_TAG = 35


def language_of(page: PageTree, element: Element | None) -> str:
    """The nearest `lang`, such as `de-CH`. It is empty if the page names none."""
    element = page.root if element is None else element
    while element is not None:
        if (tag := element.get("lang", element.get("xml_x003A_lang"))) is not None:
            return tag.strip()[:_LONGEST_TAG]
        parent = element.getparent()
        element = page.host_of(element) if parent is None else parent
    return ""
