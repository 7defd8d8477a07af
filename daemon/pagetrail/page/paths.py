"""Absolute XPaths of elements."""

from collections import Counter

from pagetrail.page.tree import Element, PageTree


class Paths:
    """Counts each parent's children once, where lxml's `getpath` counts them again for every element."""

    def __init__(self, page: PageTree) -> None:
        self._page = page
        self._paths: dict[Element, str] = {page.root: f"/{page.root.tag!s}"}

    def of(self, elements: list[int]) -> str:
        """The union of the elements' paths. What is in a shadow root or frame goes by its outermost host."""
        return " | ".join(dict.fromkeys(self._path(self._outermost(element)) for element in elements))

    def _outermost(self, number: int) -> Element:
        element = self._page.elements[number]
        while self._page.inner_roots and (host := self._page.host_of(element)) is not None:
            element = host
        return element

    def _path(self, element: Element) -> str:
        unknown = []
        if element not in self._paths:
            for ancestor in element.iterancestors():
                unknown.append(ancestor)
                if ancestor in self._paths:
                    break
        for parent in reversed(unknown):
            seen: Counter[object] = Counter()
            for child in parent:
                tag = child.tag
                seen[tag] += 1
                self._paths[child] = f"{self._paths[parent]}/{tag!s}[{seen[tag]}]"
        return self._paths[element]
