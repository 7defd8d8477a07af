"""Stores a visit's tallies, writing only those that changed."""

from pagetrail.activity.tallies import Tally, TallyItem
from pagetrail.storage.sqlite import Database, scalar

_STORED = f"""
    SELECT item, site, page_group, time, kind, place, text, {", ".join(Tally._fields)}
    FROM tallies JOIN items ON number = item WHERE visit = ?"""
_FIND_ITEM = "SELECT number FROM items WHERE (site, page_group, kind, place, text) = (?, ?, ?, ?, ?)"


def replace_tallies(
    views: Database, visit: int, visitor: str, site: str, group: str, time: int, tallies: dict[TallyItem, Tally]
) -> None:
    new, outdated = dict(tallies), []
    for number, its_site, its_group, its_time, kind, place, text, *tally in views.execute(_STORED, [visit]).fetchall():
        item = TallyItem(kind, place, text)
        if (its_site, its_group, its_time) == (site, group, time) and new.get(item) == Tally._make(tally):
            del new[item]
        else:
            outdated.append((visit, number))
    views.executemany("DELETE FROM tallies WHERE visit = ? AND item = ?", outdated)
    rows = [(visit, _item_number(views, site, group, item), visitor, time, *tally) for item, tally in new.items()]
    views.executemany(f"INSERT INTO tallies VALUES (?, ?, ?, ?{', ?' * len(Tally._fields)})", rows)


def _item_number(views: Database, site: str, group: str, item: TallyItem) -> int:
    known = scalar(views, _FIND_ITEM, site, group, *item)
    return int(
        known or views.execute("INSERT INTO items VALUES (NULL, ?, ?, ?, ?, ?)", [site, group, *item]).lastrowid or 0
    )
