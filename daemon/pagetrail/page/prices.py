"""Tells the price to be paid from the other amounts beside it: an old price, a saving, the postage."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from pagetrail.page.currencies import pattern_of
from pagetrail.page.marks import draws_line_through, is_struck
from pagetrail.page.text import collapse, is_unread
from pagetrail.page.tree import Element, PageTree

_CURRENCY = rf"(?:[A-Z]{{1,3}}[$£€¥]|{pattern_of()})"
_FIGURE = r"\d(?:[.,'’ ]?\d){0,14}(?:[.,][-–])?"
_AMOUNT = rf"(?:{_CURRENCY} ?{_FIGURE}|{_FIGURE} ?{_CURRENCY})"
_SOME_AMOUNT = re.compile(_AMOUNT)
_ONLY_AMOUNT = re.compile(rf"{_AMOUNT}(?: ?(?:[-–—]|to) ?{_AMOUNT})?(?: ?{_CURRENCY})?\*?")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")
_PRICE_WORDS = frozenset({"price", "prices", "pricing", "preis", "prix", "precio", "prezzo", "prijs", "pris", "cena"})
_LAYOUT = frozenset({"w-full", "h-full", "max-w-full", "rounded-full", "list-none"})
# What may stand beside a price without making it the price of something else.
_PLAIN_WORDING = re.compile(
    r"(from|starting|starts|at|now|only|just|our|your|the|is|for|on|sale|special|offer|deal|current|regular|list|retail"
    r"|online|buy|it|new|pay|you|cost|total|each|ea|per|item|piece|unit|to|incl?|including|excl?|ex|excluding|vat|gst"
    r"|tax|taxes|ab|nur|jetzt|inkl|mwst|à|partir|de|ttc|desde|iva|da|vanaf|btw|rs|kr|us)"
)
_LONGEST_LABEL = 30
_LONGEST_WORDED = 60


class Standing(IntEnum):
    """What an amount is, from the least likely to be paid. A `REGULAR` price is old only beside another."""

    FINANCING = -1
    EXTRA = 0
    OLD = 1
    RATE = 2
    REGULAR = 3
    UNNAMED = 4
    PRICE = 5
    SALE = 6


# What the words of a class, and the words beside an amount, say of it. The first that fits stands.
_NAMES = {
    Standing.OLD: re.compile(r"\b(compare|old|was|rrp|msrp|previous|crossed|strike\w*|struck|line through)\b"),
    Standing.EXTRA: re.compile(r"\b(save|savings?|saved|shipping|delivery|deposit|coupon)\b"),
    Standing.RATE: re.compile(r"\b(unit|per|instal+ments?|monthly|financ\w+|member|badge)\b"),
    Standing.SALE: re.compile(r"\b(sale|special|now|current|final|new|reduced|discounted|ins)\b"),
    Standing.REGULAR: re.compile(r"\b(regular|original|list|standard|retail|full|before)\b"),
}
_LABELS = {
    Standing.OLD: re.compile(
        r"(original price )?was|rrp|msrp|uvp|statt|compared? (at|to)( price)?|(old|previous) price"
    ),
    Standing.EXTRA: re.compile(
        r"(you )?save( up to)?|savings?|off|(plus |free )?(shipping|delivery|postage).*|deposit|approx\w*"
    ),
    Standing.RATE: re.compile(r"(per|a) \w+|mo|month|kg|g|l|ml|oz|lb|unit price|or .*|as low as"),
    Standing.SALE: re.compile(r"now|(sale|special|current|our) price( is)?"),
    Standing.REGULAR: re.compile(r"(reg|regular|original|list|retail)( price)?|originally|regularly"),
}
_LENDERS = "affirm|afterpay|clearpay|klarna|sezzle"
_FINANCING_NAME = re.compile(rf"(?<!has )(?<!with )(?<!no )\b(instal+ments?|financ(e|ing)|{_LENDERS})\b")
_FINANCING_LABEL = re.compile(
    rf".*\b(payments|instal+ments) (of|from)|(or )?financ(e|ing)( it)? (from|for)|(mo|month) with ({_LENDERS}).*"
)


class Amount(NamedTuple):
    """`node` is an element, or a text that shares its element with other amounts."""

    node: Element | str
    digits: str
    standing: Standing
    is_bare: bool


def is_amount(text: str) -> bool:
    """Whether the text is an amount of money, with a few words at most."""
    return len(text) <= _LONGEST_WORDED and bool(_SOME_AMOUNT.search(text))


def amount_in(text: str) -> str:
    """The text less the words around its amount. A range stays whole."""
    return found[0] if (found := _ONLY_AMOUNT.search(text)) else ""


def names_a_price(name: str) -> bool:
    return not _PRICE_WORDS.isdisjoint(_words(name).split())


def names_another_amount(name: str) -> bool:
    """Whether a field's name, such as `list price` or `sale price`, asks for other than what is paid on any day."""
    words = re.sub(r"\b(current|now|final)\b", "", _words(name))
    return any(pattern.search(words) for pattern in _NAMES.values())


def changes_with_sales(label: str) -> bool:
    """Whether the label, as `Regular price` does, stands before the price to be paid on some days only."""
    return any(_LABELS[standing].fullmatch(_words(label)) for standing in (Standing.REGULAR, Standing.SALE))


def words_beside_amounts(text: str) -> list[str]:
    return [part.strip(" :") for part in _SOME_AMOUNT.split(text) if _WORD.search(part)]


def is_price_wording(text: str) -> bool:
    """Whether the words, such as `Now only` or `incl. VAT`, leave an amount beside them the price."""
    words = _words(re.sub(rf"(?<!\w){_CURRENCY}(?!\w)", "", text)).split()
    return all(word in _PRICE_WORDS or _PLAIN_WORDING.fullmatch(word) for word in words)


def is_side_amount(page: PageTree, element: Element) -> bool:
    """Whether the element's names or label make it a saving, a rate or an old price."""
    return _standing(page, element, element, _text(element)) <= Standing.RATE


def is_price_box(element: Element) -> bool:
    return names_a_price(_names(element))


def current_price(page: PageTree, boxes: Sequence[Element]) -> list[Element | str]:
    """The one amount in the boxes that is to be paid, or else words in its place, such as `Sold out`."""
    if _lie_apart(page, boxes):
        return []
    if not (amounts := _amounts(page, boxes)):
        return _stand_ins(page, boxes)
    best = max(amount.standing for amount in amounts)
    return _sole([amount for amount in amounts if amount.standing == best > Standing.OLD])


def old_price(page: PageTree, boxes: Sequence[Element]) -> list[Element | str]:
    """The one amount in the boxes that another has replaced. Themes fill an unused one with zero, or with the price."""
    amounts = [] if _lie_apart(page, boxes) else _amounts(page, boxes)
    best = max((amount.standing for amount in amounts), default=Standing.OLD)
    paid = {amount.digits for amount in amounts if amount.standing == best > Standing.OLD}
    olds = (amount for amount in amounts if amount.standing in (Standing.OLD, Standing.REGULAR))
    return _sole([amount for amount in olds if amount.digits not in paid and amount.digits.strip("0")])


def _lie_apart(page: PageTree, boxes: Sequence[Element]) -> bool:
    """Boxes that are not side by side may belong to different products."""
    shown = {box for box in boxes if _is_shown(page, box)} or set(boxes)
    return len({box.getparent() for box in shown if shown.isdisjoint(box.iterancestors())}) > 1


def _sole(amounts: list[Amount]) -> list[Element | str]:
    """An amount may be said twice, as for screen readers. Two that differ could be either, so give nothing."""
    amounts = [amount for amount in amounts if amount.is_bare] or amounts
    return [amounts[0].node] if len({amount.digits for amount in amounts}) == 1 else []


def _amounts(page: PageTree, boxes: Sequence[Element]) -> list[Amount]:
    found = [pair for box in boxes for pair in _holders(page, box)]
    if any(_is_shown(page, box) for box in boxes):
        found = [(node, element) for node, element in found if _is_shown(page, element)]
    amounts = [_amount(page, node, element) for node, element in found]
    # What is said of an amount in words holds for the same amount where it stands bare.
    said = {each.digits: each.standing for each in amounts if not each.is_bare and each.standing == Standing.SALE}
    amounts = [each for each in amounts if each.standing is not Standing.FINANCING]
    return [
        each._replace(standing=said.get(each.digits, each.standing)) if each.standing > Standing.OLD else each
        for each in amounts
    ]


def _holders(page: PageTree, box: Element) -> Iterator[tuple[Element | str, Element]]:
    """Each amount's node, and the element that says most about it: the innermost that holds all of it."""
    pending = [box]
    while pending:
        element = pending.pop()
        if page.inner_roots and element in page.hosted:
            pending += reversed(page.hosted[element])
        if is_unread(element) or not _SOME_AMOUNT.search(text := _text(element)):
            pending += reversed(element) if page.inner_roots and not is_unread(element) else ()
        elif _ONLY_AMOUNT.fullmatch(text) and not _is_partly_struck(page, element):
            yield element, _innermost(element, text)
        elif any(_SOME_AMOUNT.search(_text(child)) for child in element):
            yield from ((own, element) for own in element.xpath("text()") if is_amount(collapse(own)))
            pending += reversed(element)
        elif is_amount(text):
            yield element, element


def _is_partly_struck(page: PageTree, element: Element) -> bool:
    """`<s>$12</s> - $10` reads as a range."""
    struck = (part for part in element.iterdescendants() if draws_line_through(page, part))
    return any(_text(part) not in ("", _text(element)) for part in struck)


def _innermost(element: Element, text: str) -> Element:
    while (inner := next((child for child in element if _text(child) == text), None)) is not None:
        element = inner
    return element


def _amount(page: PageTree, node: Element | str, element: Element) -> Amount:
    text = collapse(node) if isinstance(node, str) else _text(node)
    digits = "".join(filter(str.isdigit, "".join(_SOME_AMOUNT.findall(text))))
    return Amount(node, digits, _standing(page, node, element, text), bool(_ONLY_AMOUNT.fullmatch(text)))


def _standing(page: PageTree, node: Element | str, element: Element, text: str) -> Standing:
    if is_struck(page, element):
        return Standing.OLD
    wrappers = [] if isinstance(node, str) else list(_wrappers(element, text))
    names = _words(" ".join(map(_names, wrappers)))
    labels = [_words(part) for part in (*_SOME_AMOUNT.split(text), *_neighbours(node, wrappers))]
    if text.startswith(("-", "−", "+")):
        return Standing.EXTRA
    is_financing = _FINANCING_NAME.search(names) or any(map(_FINANCING_LABEL.fullmatch, labels))
    if is_financing and len(_SOME_AMOUNT.findall(text)) == 1:
        return Standing.FINANCING
    for standing, pattern in _NAMES.items():
        if pattern.search(names) or any(map(_LABELS[standing].fullmatch, labels)):
            return standing
    if names_a_price(names) or is_price_box(element):
        return Standing.PRICE
    # A sentence that mentions money, such as an offer, is no price.
    return Standing.UNNAMED if len(_WORD.findall(text)) < 4 else Standing.EXTRA


def _wrappers(element: Element, text: str) -> Iterator[Element]:
    """The element and those around it that add no more than a label. A card, with its link or picture, is more."""
    yield element
    for outer in element.iterancestors():
        more = _text(outer).replace(text, "", 1)
        if len(more) > _LONGEST_LABEL or _SOME_AMOUNT.search(more) or (more and not _is_label(more)):
            return
        yield outer


def _is_label(text: str) -> bool:
    words = _words(text)
    return not words or names_a_price(words) or any(pattern.fullmatch(words) for pattern in _LABELS.values())


def _neighbours(node: Element | str, wrappers: list[Element]) -> Iterator[str]:
    """The words that share a wrapper with the amount, and the text just before it."""
    if isinstance(node, str):
        return
    outer = wrappers[-1]
    yield from _SOME_AMOUNT.split(_text(outer))
    before, parent = outer.getprevious(), outer.getparent()
    if before is not None:
        yield collapse(before.tail or "") or ("" if _SOME_AMOUNT.search(text := _text(before)) else text)
    elif parent is not None:
        yield parent.text or ""


def _stand_ins(page: PageTree, boxes: Sequence[Element]) -> list[Element | str]:
    parts = (part for box in boxes for part in box.iter() if not len(part) and _text(part) and _is_shown(page, part))
    named = [part for part in parts if any(_words(name).endswith("price") for name in _names(part).split())]
    plain = [part for part in named if _standing(page, part, part, _text(part)) > Standing.RATE]
    plain = [part for part in plain if part.tag not in ("a", "button", "label")]
    return [*plain] if len(plain) == 1 else []


def _is_shown(page: PageTree, element: Element) -> bool:
    return element not in page.numbers or page.style(page.numbers[element]).shown


def _text(element: Element) -> str:
    return collapse("".join(element.itertext()))


def _names(element: Element) -> str:
    """A class behind a Tailwind condition, such as `hover:line-through`, says nothing of now."""
    names = " ".join(element.get(name, "") for name in ("class", "id", "itemprop", "data-testid", "data-price-type"))
    return " ".join([*(name for name in names.split() if ":" not in name and name not in _LAYOUT), str(element.tag)])


def _words(text: str) -> str:
    return " ".join(_WORD.findall(text)).casefold()
