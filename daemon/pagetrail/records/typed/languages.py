"""How a language writes numbers and dates, from Babel's copy of the Unicode CLDR."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

lazy from babel import Locale, UnknownLocaleError

_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2})\b)?")
_COMPACT_PATTERN = re.compile(r"(0+)\s*([^\d;]+)")


@lru_cache(maxsize=256)
def locale_of(language: str) -> Locale | None:
    """None for a tag that names no known language. An unknown region is left out."""
    if tag := _TAG.match(language.strip().lower()):
        for region in (tag[2] and tag[2].upper(), None):
            with suppress(UnknownLocaleError, ValueError):
                return Locale(tag[1], region)
    return None


def is_english(language: str) -> bool:
    """A page that names no language is taken for English where words are read, though never to settle a doubt."""
    return not language or language[:3].lower() in ("en", "en-", "en_")


@lru_cache(maxsize=256)
def separator(language: str, role: str) -> str:
    """The `decimal` or the `group` separator, or nothing if the language is unknown."""
    locale = locale_of(language)
    return str(locale.number_symbols["latn"][role]) if locale else ""


@lru_cache(maxsize=256)
def date_order(language: str) -> str:
    """`dmy`, `mdy` or `ymd`. Plain English has none, since Britain and America differ."""
    locale = locale_of(language)
    if locale is None or (locale.language == "en" and not locale.territory):
        return ""
    return "".join(dict.fromkeys(re.findall("[dmy]", locale.date_formats["short"].pattern.lower())))


@lru_cache(maxsize=256)
def month_numbers(language: str) -> dict[str, int]:
    """By each `folded` name and abbreviation."""
    locale = locale_of(language)
    forms = (
        [locale.months[use][width] for use in ("format", "stand-alone") for width in ("wide", "abbreviated")]
        if locale
        else []
    )
    return {folded(name.split()[-1]): number for names in forms for number, name in names.items()}


@lru_cache(maxsize=256)
def scale_words(language: str) -> dict[str, int]:
    """The power of ten that each `folded` word stands for, such as 6 for German `mio`."""
    locale, powers = locale_of(language), {}
    for by_plural in locale.compact_decimal_formats.values() if locale else ():
        for patterns in by_plural.values():
            for size, pattern in patterns.items():
                if parts := _COMPACT_PATTERN.fullmatch(pattern.pattern.replace("'", "")):
                    powers[folded(parts[2])] = len(size) - len(parts[1])
    return powers


@lru_cache(maxsize=256)
def half_days(language: str) -> dict[str, str]:
    """`am` or `pm`, by each of the language's own words for them."""
    locale = locale_of(language)
    contexts = list(locale.day_periods.values()) if locale else []
    names = (by_width[width] for by_width in contexts for width in ("abbreviated", "wide"))
    return {unicodedata.normalize("NFKC", each[half]): half for each in names for half in ("am", "pm") if half in each}


def folded(word: str) -> str:
    """In lower case, and without points or Latin accents, which pages often leave out."""
    return re.sub("[.\u0300-\u036f]", "", unicodedata.normalize("NFKD", word.casefold()))
