"""Results go to standard output, and all else to standard error. A page's text stays text in both."""

import sys

from pagetrail.printable import json_line, printable


def say(line: str = "") -> None:
    print(printable(line))


def say_json(value: object) -> None:
    print(json_line(value))


def warn(line: str) -> None:
    print(printable(line), file=sys.stderr)
