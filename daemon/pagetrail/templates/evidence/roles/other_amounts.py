"""An amount under another label, or in a sentence, is not a page's price: `Gift wrap $4.00`."""

import re
from itertools import islice

from pagetrail.page.prices import is_price_wording, is_side_amount, words_beside_amounts
from pagetrail.templates.evidence import labels
from pagetrail.templates.evidence.outline import Spot, TextOutline

_LEVELS, _MOST_PIECES = 4, 5
_FIGURE = re.compile(r"\d")


def is_other_amount(outline: TextOutline, spot: Spot) -> bool:
    """Whether the words on the spot's line, or its label, say that it is something else."""
    if not spot.size:
        return False
    label, is_marked = labels.label_of(outline, spot)
    before = [*_line_before(outline, spot), *([label] if is_marked else [])]
    said = (words for text in (*before, spot.text) for words in words_beside_amounts(text))
    title = outline.page.title.casefold()
    is_worded_otherwise = any(not is_price_wording(words) and words.casefold() not in title for words in said)
    return is_worded_otherwise or (not spot.part and is_side_amount(outline.page, spot.element))


def _line_before(outline: TextOutline, spot: Spot) -> list[str]:
    """The words that lead up to the spot in its line, list item or table row."""
    start = spot.start
    for element in islice(outline.lineage(spot.element), _LEVELS):
        if outline.size(element) > _MOST_PIECES or element.find(".//h1") is not None:
            break
        start = outline.start(element)
        number = outline.page.numbers.get(element)
        is_inline = number is not None and outline.page.style(number).display.startswith(("inline", "table-cell"))
        if not is_inline:
            break
    indexes = (index for index in range(start, spot.start) if outline.shown(outline.owners[index]))
    texts = [outline.texts[index] for index in indexes]
    # Words before another figure are that one's.
    return texts[max((place + 1 for place, text in enumerate(texts) if _FIGURE.search(text)), default=0) :]
