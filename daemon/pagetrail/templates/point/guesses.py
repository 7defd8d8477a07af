"""The name and the type that a new field begins with."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count

from pagetrail.page.language import language_of
from pagetrail.page.tree import Element, PageTree
from pagetrail.records.model import ValueType
from pagetrail.records.names import name_key
from pagetrail.records.typed import NotTyped, typed
from pagetrail.selectors.paths.query import holder
from pagetrail.selectors.values import Value, read_values
from pagetrail.templates.apply.prices import as_drawn
from pagetrail.templates.apply.typed_values import stated_time
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.evidence.shapes import comparable
from pagetrail.templates.learn.sources import ADDRESS, CAPTIONS, PICTURE, TEXT, sources_of
from pagetrail.templates.learn.suggest import name_for
from pagetrail.templates.point.joining import Partner
from pagetrail.times import now

_SYNONYMS = (
    {"name", "title", "headline"},
    {"price", "cost", "amount"},
    {"image", "picture", "photo", "thumbnail"},
    {"link", "url"},
    {"description", "summary"},
)
# These are written in digits, but are no amounts.
_CODES = re.compile(r"(?:\b|_)(?:id|sku|isbn|ean|upc|gtin|mpn|code|zip|postcode|phone|model|ref|number|no|version)\b")
_NUMBER = re.compile(r"-?(?!0\d)\d{1,9}(?:[.,\s]\d+)*")
_MOST_WORDS_OF_A_PRICE, _MOST_WORDS_OF_A_DATE = 6, 8
_VALUES_TRIED = 20


def likely_name(
    outline: TextOutline, element: Element, source: str, partner: Partner | None, taken: Collection[str]
) -> str:
    """The partner's name for the same value comes first, then its word for the same thing."""
    texts = [value.text for value in read_values(outline.page, [sources_of(outline, element).get(source, element)])]
    own = _own_name(outline, element, source, texts)
    borrowed = _partners_names(partner, own, texts) if partner else ()
    names, used = chain(borrowed, [own], (f"{own} {number}" for number in count(2))), set(map(name_key, taken))
    return next(name for name in names if name_key(name) not in used)


def likely_type_of(page: PageTree, name: str, values: list[Value]) -> str:
    """Goes by prices as they are drawn, and by a `<time>` rather than its words."""
    language = language_of(page, holder(values[0].node)) if values else ""
    drawn = (each for value in values[:_VALUES_TRIED] for each in as_drawn(page, [value], None, language))
    return likely_type(name, [_time_or_text(page, value) for value in drawn], language)


def likely_type(name: str, texts: Sequence[str], language: str = "") -> str:
    """The type that most of the values plainly have, so that one "Sold out" among prices does not count."""
    types = [_plain_type(text, language) for text in texts[:_VALUES_TRIED]]
    for narrow, wide in (("integer", "decimal"), ("date", "datetime")):
        if wide in types:
            types = [wide if each == narrow else each for each in types]
    likeliest = max(types, key=types.count, default="text")
    if likeliest in ("integer", "decimal") and _CODES.search(name.casefold()):
        return "text"
    return likeliest if 2 * types.count(likeliest) > len(types) else "text"


def _own_name(outline: TextOutline, element: Element, source: str, texts: list[str]) -> str:
    if source not in (TEXT, *CAPTIONS):
        name = {ADDRESS: "link", PICTURE: "image"}.get(source) or re.sub(r"^@(?:data-)?|\.", "", source)
        return name[:40] if name[:1].isalpha() else "text"
    name = name_for(outline, outline.whole(element))
    return "price" if likely_type(name, texts) == "money" and " " not in name else name


def _partners_names(partner: Partner, own: str, texts: list[str]) -> Iterator[str]:
    values = set(map(comparable, texts))
    for record in partner.records:
        yield from (name for name, field in record.fields.items() if values & set(map(comparable, field.values)))
    yield from (name for name in partner.names if any({own, name.casefold()} <= words for words in _SYNONYMS))


def _time_or_text(page: PageTree, value: Value) -> str:
    if isinstance(value.node, str) or len(value.text.split()) > _MOST_WORDS_OF_A_DATE:
        return value.text
    stated = stated_time(page, value.node, "datetime")
    return stated.value if stated else value.text


def _plain_type(text: str, language: str) -> str:
    """The parsers find a number or a date in a whole sentence, which does not make the sentence one."""
    words = len(text.split())
    plausible: dict[ValueType, bool] = {
        "url": True,
        "integer": bool(_NUMBER.fullmatch(text)) and text.lstrip("-").isdigit(),
        "decimal": bool(_NUMBER.fullmatch(text)),
        "money": words <= _MOST_WORDS_OF_A_PRICE,
        "datetime": words <= _MOST_WORDS_OF_A_DATE,
        "date": words <= _MOST_WORDS_OF_A_DATE,
    }
    return next((kind for kind, may_be in plausible.items() if may_be and _reads_as(text, kind, language)), "text")


def _reads_as(text: str, kind: ValueType, language: str) -> bool:
    try:
        value = typed(text, kind, language, now())
    except NotTyped:
        return False
    return value.type == kind and (bool(value.currency) or kind != "money")
