"""Results go to standard output, and all else to standard error. A page's text stays text in both."""

import json
import sys

from pagetrail.printable import printable, printable_json


def say(line: str = "") -> None:
    print(printable(line))


def say_json(value: object) -> None:
    print(printable_json(json.dumps(value, ensure_ascii=False)))


def warn(line: str) -> None:
    print(printable(line), file=sys.stderr)
