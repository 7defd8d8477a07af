"""Takes one change out of a template file that may have been edited since."""

import re
from difflib import SequenceMatcher

# Tags are compared whole, so that no two selectors are ever blended, however the file is broken into lines.
_PIECE_BOUNDS = re.compile(rb"(?=<)|(?<=>)")


def reverted(current: bytes, before: bytes, after: bytes) -> bytes | None:
    """`current` less the change from `before` to `after`. None if a tag that it changed has been edited again."""
    if current == after:
        return before
    pieces, old, new = (_PIECE_BOUNDS.split(content) for content in (current, before, after))
    places = {
        block.a + step: block.b + step
        for block in SequenceMatcher(None, new, pieces).get_matching_blocks()
        for step in range(block.size)
    }
    for kind, start, end, old_start, old_end in reversed(SequenceMatcher(None, new, old).get_opcodes()):
        if kind == "equal":
            continue
        place = places.get(start)
        if place is None or pieces[place : place + end - start] != new[start:end]:
            return None
        pieces[place : place + end - start] = old[old_start:old_end]
    return b"".join(pieces)
