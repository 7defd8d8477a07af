"""The address of the picture that an element shows, which is the same before and after a script loads it."""

import re
from collections.abc import Iterator

from pagetrail.page.links import absolute
from pagetrail.page.tree import Element, PageTree

# Where lazy loaders keep the address. They leave it there or move it to `src`, so these come first.
_LAZY_SOURCES = (
    *("data-src", "data-lazy-src", "data-original", "data-lazy", "data-lazyload", "data-original-src"),
    *("data-orig-src", "data-echo", "data-cfsrc", "data-delayed-url", "data-defer-src", "nitro-lazy-src"),
)
_LAZY_SETS = ("data-srcset", "data-lazy-srcset", "data-original-set")
# On an image that has loaded, these often name a larger one or a link.
_LAST_RESORTS = ("data-image", "data-img", "data-image-src", "data-url")
_LAZY_BACKGROUNDS = ("data-bg", "data-background", "data-background-image", "data-bg-image", "data-bg-src")
_PLACEHOLDER = re.compile(
    r"""^(?:data|blob|about): | ^\#?$ | (?:^|/) (?:
        (?:[\w-]{0,30}[-_])? (?:placeholder|lazy-?load(?:ing)?) (?:[-_](?:image|img|\d+x\d+))? \.\w+
        | (?:blank|spacer|lazy|1x1|1px|transparent|(?:ajax-)?loader|loading|spinner) \.(?:gif|png|svg)
        | (?:(?:gr[ae]y|clear|empty|white|transparent)(?:[-_]pixel)?|pixel|px|dot) \.gif
    ) (?:\?|$)""",
    re.IGNORECASE | re.VERBOSE,
)
# An address may hold commas, so a candidate ends only at one that follows a space or a descriptor.
_CANDIDATE = re.compile(r"([^\s,]\S*?)(?:,*$|,+\s|\s+(?:(\d+(?:\.\d+)?)[wx])?[^,]*)")
_CSS_ADDRESS = re.compile(r"""url\(\s*+(?:"([^"]*+)"|'([^']*+)'|([^()]*+))""", re.IGNORECASE)
_BACKGROUND = re.compile(r"(?:^|;)\s*+(?:background(?:-image)?|--[\w-]++)\s*+:((?:\([^()]*+\)|[^;])*+)", re.IGNORECASE)


def picture_of(page: PageTree, element: Element) -> str:
    """The absolute address of an image or a background, or of the one picture within. Empty if there is none."""
    if element.tag == "img":
        return image_address(page, element)
    within = {image_address(page, image) for image in element.iter("img")} - {""}
    if len(within) != 1 and (own := background_address(page, element)):
        return own
    within = within or {background_address(page, inner) for inner in element.iterdescendants()} - {""}
    return within.pop() if len(within) == 1 else ""


def image_address(page: PageTree, image: Element) -> str:
    """A stand-in is never given: an image that has nothing else has no address."""
    return absolute(page, image, _first_real(_sources(_stood_in_for(image))) or _first_real(_fallbacks(image)))


def background_address(page: PageTree, element: Element) -> str:
    waiting = (css_address(value) or value for name in _LAZY_BACKGROUNDS if "/" in (value := element.get(name, "")))
    declared = map(css_address, reversed(_BACKGROUND.findall(element.get("style", ""))))
    address = _first_real(waiting) or _first_real(declared)
    if not address and element in page.numbers:
        address = _first_real(iter([page.style(page.numbers[element]).picture]))
    return absolute(page, element, address)


def css_address(value: str) -> str:
    """The first `url()` in a CSS value."""
    found = _CSS_ADDRESS.search(value)
    return "".join(found.groups("")).strip() if found else ""


def _first_real(addresses: Iterator[str]) -> str:
    return next((address for address in addresses if not _PLACEHOLDER.search(address.strip())), "")


def _sources(image: Element) -> Iterator[str]:
    for name in _LAZY_SOURCES:
        if "." in (address := image.get(name, "")) or "/" in address:
            # The loader fills in one of the widths that are on offer.
            widths = re.findall(r"\d{1,5}", image.get("data-widths", "")) if "{width}" in address else []
            address = address.replace("{width}", max(widths, key=int, default="{width}"))
            if "{width}" not in address:
                yield address
    yield from (_largest(image.get(name, "")) for name in _LAZY_SETS)
    yield image.get("src", "")
    yield _largest(image.get("srcset", ""))
    for picture in image.iterancestors("picture"):
        for source in picture.iter("source"):
            yield from (_largest(source.get(name, "")) for name in (*_LAZY_SETS, "srcset"))
    yield from (address for name in _LAST_RESORTS if "/" in (address := image.get(name, "")))


def _stood_in_for(image: Element) -> Element:
    """An image in a `<noscript>` is a copy of the lazy one beside it, which is all that a browser has."""
    if (parent := image.getparent()) is not None and parent.tag == "noscript":
        for beside in (parent.getprevious(), parent.getnext()):
            if beside is not None and beside.tag == "img" and any(map(beside.get, _LAZY_SOURCES + _LAZY_SETS)):
                return beside
    return image


def _fallbacks(image: Element) -> Iterator[str]:
    for beside in (image.getnext(), image.getprevious()):
        if beside is not None and beside.tag == "noscript":
            yield from (source for copy in beside.iter("img") for source in _sources(copy))
    yield from _sources(image)


def _largest(srcset: str) -> str:
    candidates = _CANDIDATE.findall(srcset)
    return str(max(candidates, key=lambda each: float(each[1] or 1))[0]) if candidates else ""
