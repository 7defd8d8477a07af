"""What is kept of a page version whose content was dropped to save space.

The conversions go by the names of fields. A test fails as soon as `Reading` and its stored form differ in any.
"""

import msgspec
import zstandard

from pagetrail.activity.reading import Reading
from pagetrail.protocol.kept import KeptReading


def kept_form(reading: Reading) -> KeptReading:
    return msgspec.convert(reading, KeptReading, from_attributes=True)


def reading_from(kept: KeptReading) -> Reading:
    return msgspec.convert(kept, Reading, from_attributes=True)


def encode_kept(reading: Reading) -> bytes:
    return zstandard.compress(msgspec.msgpack.encode(kept_form(reading)), level=1)


def decode_kept(stored: bytes) -> Reading:
    return reading_from(msgspec.msgpack.decode(zstandard.decompress(stored), type=KeptReading))
