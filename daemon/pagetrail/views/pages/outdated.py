"""Marks the readings of which nothing may be used again. It is apart so that a reader can do so without a decoder."""

from collections.abc import Iterable

from pagetrail.storage.sqlite import Database

# In place of a reading's fingerprint: not only its records are out of date, but its blocks too.
READ_ANEW = ""


def outdate_readings(views: Database, versions: Iterable[int]) -> None:
    views.executemany("UPDATE readings SET fingerprint = ? WHERE page = ?", [(READ_ANEW, each) for each in versions])
