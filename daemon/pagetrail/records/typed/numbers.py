"""Finds the numbers in a text, and tells their separators apart."""

import re
from decimal import Decimal

from pagetrail.records.model import TypedValue, ValueType
from pagetrail.records.typed.languages import folded, is_english, scale_words, separator
from pagetrail.records.typed.refusal import TWO_WAYS, NotTyped

# After `^` comes what was raised: a note or a power.
NUMBER = re.compile(r"(?:(?<![\w.,])(?<!\d[$£€])[.,])?(?<![\d^])\d+(?:(?:[.,'’]|\ (?=\d{3}(?!\d)))\d+)*")
SCALED = "is scaled by a word or letter"
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,'’ ])(?:\d{2}\1)*\d{3}(?:\1\d{3})*)|\d*")
# Thai and the scripts of India write vowels as marks, which `\w` leaves out.
_WORD = r"[^\W\d](?:[^\W\d]|[\u0900-\u0e4e])*"
_WORDS_AFTER = re.compile(rf" ?(?:([万萬億亿千兆만억])|({_WORD})\.?(?: ({_WORD}))?)")
_MINUS = re.compile(r"(?<![\w-])-[^\w\s]{0,2}$")
_POWERS = {
    **dict.fromkeys(("k", "thousand", "tsd", "tkr", "千"), 3),
    **dict.fromkeys(("万", "萬", "만"), 4),
    **dict.fromkeys(("lakh", "lakhs", "lac", "lacs"), 5),
    **dict.fromkeys(("m", "mn", "mln", "mio", "mkr", "million", "millions", "milion", "millionen", "millones"), 6),
    **dict.fromkeys(("crore", "crores", "cr"), 7),
    **dict.fromkeys(("億", "亿", "억"), 8),
    **dict.fromkeys(("b", "bn", "mrd", "billion", "billions", "milliard", "milliards", "milliarden"), 9),
    **dict.fromkeys(("tn", "trillion"), 12),
}
# These are a thousand in one country and a million in another, or have other meanings still.
_UNSURE_SCALES = frozenset({"mil", "mill", "mm", "bil", "t", "l", "兆"})


def read_number(text: str, kind: ValueType, language: str) -> TypedValue:
    numbers = list(NUMBER.finditer(text))
    if len(numbers) != 1:
        raise NotTyped("holds several numbers" if numbers else "holds no number")
    [found] = numbers
    power, end = scale_after(found, language)
    # A small m is a metre.
    if (power and text[found.end() : end].strip(" .") not in ("m", "b")) or text.startswith("^", found.end()):
        raise NotTyped(SCALED)
    amounts = readings(found[0])
    if len(amounts) == 2:
        point = found[0][-4]
        if kind == "integer" or point == separator(language, "group"):
            del amounts[1]
        elif point == separator(language, "decimal"):
            del amounts[0]
    amount = only_reading(amounts)
    if kind == "integer" and amount != int(amount):
        raise NotTyped("is not a whole number")
    return TypedValue(
        kind, sign_before(text, found.start()) + (str(int(amount)) if kind == "integer" else f"{amount:f}")
    )


def readings(digits: str) -> list[Decimal]:
    """The amounts that the digits may mean: with every separator grouping, and with the last as the decimal point."""
    amounts = [Decimal(re.sub(r"\D", "", digits))] if _GROUPED.fullmatch(digits) else []
    if parts := re.fullmatch(r"(.*)([.,])(\d+)", digits):
        whole, point, fraction = parts.groups()
        if point not in whole and _GROUPED.fullmatch(whole):
            amounts.append(Decimal(re.sub(r"\D", "", f"0{whole}") + f".{fraction}"))
    return amounts


def only_reading(amounts: list[Decimal]) -> Decimal:
    if len(amounts) != 1:
        raise NotTyped(TWO_WAYS if amounts else "is not a number")
    return amounts[0]


def sign_before(text: str, start: int) -> str:
    return "-" if _MINUS.search(text, 0, start) else ""


def scale_after(number: re.Match[str], language: str) -> tuple[int | None, int]:
    """The power of ten that follows the number, and where it ends. It is 0 if none does, and None if it is in doubt."""
    if words := _WORDS_AFTER.match(number.string, number.end()):
        group = 1 if words[1] else 2
        own = {} if is_english(language) else scale_words(language)
        if words[3] and (power := own.get(folded(f"{words[2]} {words[3]}"))):
            return power, words.end()
        word = folded(words[group])
        if power := own.get(word) or _POWERS.get(word) or _POWERS.get(words[group]):
            return power, words.end(group) + number.string.startswith(".", words.end(group))
        if word in _UNSURE_SCALES:
            return None, words.end(group)
    return 0, number.end()
