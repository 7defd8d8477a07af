"""What is kept of a page version whose content was dropped to save space."""

from pagetrail.activity.reading import Reading
from pagetrail.store.readings import freeze, thaw


def encode_kept(reading: Reading) -> bytes:
    return freeze(reading)


def decode_kept(stored: bytes) -> Reading:
    return thaw(stored, Reading)
