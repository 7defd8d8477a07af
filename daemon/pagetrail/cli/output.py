"""Results go to standard output, and all else to standard error. A page's text stays text in both."""

import json
import sys
from datetime import datetime
from typing import Literal

from pagetrail.printable import printable, printable_json


def say(line: str = "") -> None:
    print(printable(line))


def say_json(value: object, *, timespec: Literal["seconds", "milliseconds"] = "seconds") -> None:
    """Prints one line of JSON. A Struct becomes an object, and a datetime ISO 8601 text as exact as `timespec`."""
    import msgspec

    # msgspec would write UTC as Z, and a fraction of a second only where there is one.
    plain = msgspec.to_builtins(value, builtin_types=[datetime])
    line = json.dumps(plain, ensure_ascii=False, default=lambda time: time.isoformat(timespec=timespec))
    print(printable_json(line))


def warn(line: str) -> None:
    print(printable(line), file=sys.stderr)
