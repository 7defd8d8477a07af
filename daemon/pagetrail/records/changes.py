"""Tells a change of a field from another way of saying the same."""

from msgspec.structs import replace

from pagetrail.records.model import Field, TypedValue
from pagetrail.records.table import embedded_number
from pagetrail.records.typed.comparing import doubt, is_same, lone_price


def has_changed(name: str, before: Field, after: Field) -> bool:
    """`£120` to `£120.00` is no change, nor is "3 hours ago" to "5 hours ago" two hours later."""
    if before.values == after.values and not any(map(doubt, after.typed)):
        # The same words may name another day, as "today" does.
        pairs = zip(before.typed, after.typed, strict=False)
        return any(old and new and new.type in ("date", "datetime") and not is_same(old, new) for old, new in pairs)
    if len(before.values) != len(after.values):
        return True
    for place, (old_text, new_text) in enumerate(zip(before.values, after.values, strict=True)):
        old = _meaning(name, before, place)
        new = old and _meaning(name, after, place)
        if not (is_same(old, new) if old and new else old_text == new_text):
            return True
    return False


def restated(before: Field, after: Field) -> Field:
    """The later words for an unchanged field, with whichever times are known more exactly."""
    if len(before.typed) != len(after.typed) or not any(map(doubt, after.typed)):
        return after
    pairs = zip(before.typed, after.typed, strict=True)
    return replace(after, typed=[old if old and doubt(old) <= doubt(new) else new for old, new in pairs])


def holds_money(field: Field) -> bool:
    if field.typed:
        return any(value and value.type == "money" for value in field.typed)
    return any(map(lone_price, field.values))


def _meaning(name: str, field: Field, place: int) -> TypedValue | None:
    if field.typed:
        return field.typed[place]
    return lone_price(field.values[place]) or embedded_number(name, field.values[place])
