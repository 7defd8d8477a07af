"""Ids."""

from collections import Counter
from hashlib import blake2b

from pagetrail.blocks.outline import Outline
from pagetrail.blocks.parts import Part


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=6).hexdigest()


def identify(outline: Outline, parts: list[Part]) -> None:
    seen: Counter[str] = Counter()
    for part in parts:
        key = f"{part.parent.id if part.parent else ''}/{outline.tags[part.start]}"
        seen[key] += 1
        part.id = digest(f"{key}#{seen[key]}")
