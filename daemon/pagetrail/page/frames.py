"""Finds the frames in a page, and takes chosen ones out of it. Every element stays, and keeps its number."""

from collections.abc import Callable, Collection
from typing import NamedTuple
from urllib.parse import urljoin

from lxml import etree
from msgspec.structs import replace

from pagetrail.errors import PagetrailError
from pagetrail.page.tree import Element, PageTree, decode_snapshot
from pagetrail.protocol.messages import Snapshot
from pagetrail.sites import site_of

FRAME_TAGS = ("iframe", "frame", "embed", "object")
_ADDRESS_ATTRIBUTES = ("src", "data-src", "data")
# What a page calls its own frame element, by which its blocks and templates know it.
_KEPT_ATTRIBUTES = ("id", "class")


class Frame(NamedTuple):
    """The elements from `start` up to `end` show `site`, or are the frame element that leads to it."""

    site: str
    start: int
    end: int


def frames_in(data: bytes) -> list[Frame]:
    """Those of a snapshot's JSON, which is parsed only if it may have any."""
    may_have_any = any(f"<{tag}".encode() in data for tag in FRAME_TAGS) or b'"frame"' in data
    return frames_of(PageTree(decode_snapshot(data))) if may_have_any else []


def frames_of(page: PageTree) -> list[Frame]:
    """A frame counts for the site that its element names, for the one that it shows, and for those around it."""
    named = {
        element: _sites_at(page.base_url(element), [element.get(name, "") for name in _ADDRESS_ATTRIBUTES])
        for root in (page.root, *page.inner_roots)
        for element in root.iter(*FRAME_TAGS)
    }
    frames: list[Frame] = []
    sites_by_root: dict[Element, set[str]] = {}
    for tree, root in zip(page.snapshot.inner, page.inner_roots, strict=True):
        host = page.elements[tree.host]
        named[host] = named.get(host, set()) | _sites_at("", [tree.url.removeprefix("blob:")])
        sites_by_root[root] = named[host] | sites_by_root.get(host.getroottree().getroot(), set())
        if numbers := _numbers(page, root):
            frames += [Frame(site, numbers[0], numbers[-1] + 1) for site in sites_by_root[root]]
    for element, sites in named.items():
        frames += [Frame(site, number := page.number_of(element), number + 1) for site in sites]
    return sorted(set(frames))


def empty_frames(page: PageTree, is_chosen: Callable[[str], bool]) -> tuple[Snapshot, set[int]]:
    """The page without the frames of chosen sites, and the elements that were emptied. It is changed in place.

    A frame element's own address and title go too.
    """
    emptied = {n for frame in frames_of(page) if is_chosen(frame.site) for n in range(frame.start, frame.end)}
    inner, inside = [], set[int]()
    for tree, root in zip(page.snapshot.inner, page.inner_roots, strict=True):
        if is_emptied := tree.host in emptied:
            inside.update(_numbers(page, root))
            _empty_tree(root)
        inner.append(replace(tree, url="") if is_emptied else tree)
    for number in emptied - inside:
        _drop_attributes(page.elements[number], but=_KEPT_ATTRIBUTES)
    inner = [replace(tree, xml=_xml(root)) for tree, root in zip(inner, page.inner_roots, strict=True)]
    return _without_pictures(replace(page.snapshot, xml=_xml(page.root), inner=inner), emptied), emptied


def _without_pictures(snapshot: Snapshot, elements: Collection[int]) -> Snapshot:
    """A style that none of the other elements has loses its picture."""
    kept = {style for number, style in enumerate(snapshot.style) if number not in elements}
    styles = [style if place in kept else replace(style, picture="") for place, style in enumerate(snapshot.styles)]
    return replace(snapshot, styles=styles)


def _sites_at(base: str, addresses: list[str]) -> set[str]:
    sites = set()
    for address in filter(None, map(str.strip, addresses)):
        try:
            sites.add(site_of(urljoin(base, address)))
        except PagetrailError, ValueError:
            continue  # Such as about:blank, which has no site.
    return sites


def _numbers(page: PageTree, root: Element) -> list[int]:
    return [page.numbers[element] for element in root.iter() if element in page.numbers]


def _empty_tree(root: Element) -> None:
    for element in root.iter():
        element.text = element.tail = None
        element.attrib.clear()
        # A custom element is often named after its site.
        if element is not root and not str(element.tag).isalnum():
            element.tag = "span"


def _drop_attributes(element: Element, but: Collection[str]) -> None:
    for name in set(element.attrib).difference(but):
        del element.attrib[name]


def _xml(root: Element) -> str:
    return etree.tostring(root, encoding="unicode")
