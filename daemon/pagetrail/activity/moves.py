"""Says where a visitor went. Where two pages have one title, their addresses tell what changed."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

from pagetrail.wording import quoted

_PAGE = re.compile(r"(page|pg|paged)(_?(no|num|number))?|p", re.IGNORECASE)
_PAGE_IN_PATH = re.compile(r"/page[/-]?(\d+)/?$")
_OFFSET = re.compile(r"offset|start|skip|cursor|after|before", re.IGNORECASE)
_SEARCH = re.compile(r"q|s|k|query|terms?|keywords?|search(_?(query|terms?|text))?", re.IGNORECASE)
_SORT = re.compile(r"_?(sort|order)(ing|_?by|_?order|_desc)?|o", re.IGNORECASE)
_FILTER = re.compile(
    r".*filter.*|(state|status|type|label|tag|cat|brand|colou?r|size|author|assignee|milestone|genre|year)s?|"
    r"categor(y|ies)|.*price.*|.+__\w+",
    re.IGNORECASE,
)
_SECTION = re.compile(r"id|section|anchor", re.IGNORECASE)
_FILE_ENDING = re.compile(r"(/index)?\.(html?|php|aspx?|md)$")
# Links often spell out parameters that choose nothing.
_NO_CHOICE = frozenset({"", "0", "all", "false"})
# What the extension leaves of a value that must not be recorded.
_WITHHELD = "redacted"
_LONGEST_NAMED_VALUE = 30


class TitledAddress(NamedTuple):
    title: str
    url: str


class _Route(NamedTuple):
    """A route in the fragment counts as part of the path."""

    path: str
    parameters: dict[str, str]
    is_routed: bool

    @classmethod
    def of(cls, url: str) -> _Route:
        address, _, fragment = url.partition("#")
        is_routed = fragment.startswith(("/", "!"))
        base, _, query = address.partition("?")
        route, _, route_query = fragment.lstrip("!").partition("?") if is_routed else ("", "", "")
        path = "/".join(base.split("/")[3:]).rstrip("/") + route
        parameters = {name: value for name, value in parse_qsl(f"{query}&{route_query}") if value not in _NO_CHOICE}
        if page := _PAGE_IN_PATH.search(f"/{path}"):
            path, parameters = f"/{path}"[: page.start()], parameters | {"page": page[1]}
        return cls(path.strip("/"), parameters, is_routed)

    def page(self) -> int:
        numbers = (value for name, value in self.parameters.items() if _PAGE.fullmatch(name))
        return next((int(number) for number in numbers if re.fullmatch("[0-9]{1,4}", number)), 1)


def went(origin: TitledAddress | None, destination: TitledAddress) -> str:
    title = quoted(destination.title)
    if origin is None:
        return f"Went to {title}"
    if origin.title != destination.title:
        return f"Went from {quoted(origin.title)} to {title}"
    before, after = _Route.of(origin.url), _Route.of(destination.url)
    if before.path != after.path:
        return f"Went to {_last_step(after.path)} of {title}"
    return _changed_query(before, after, title)


def _last_step(path: str) -> str:
    """A number means little without the step before it."""
    steps = [unquote(step) for step in _FILE_ENDING.sub("", f"/{path}").split("/") if step]
    if not steps:
        return "the home page"
    return f"page {quoted('/'.join(steps[-2:]) if steps[-1].isdigit() else steps[-1])}"


def _changed_query(before: _Route, after: _Route, title: str) -> str:
    changed = {name: value for name, value in after.parameters.items() if before.parameters.get(name) != value}
    dropped = [name for name in before.parameters if name not in after.parameters]

    def among(kind: re.Pattern[str]) -> dict[str, str]:
        return {name: value for name, value in changed.items() if kind.fullmatch(name)}

    if after.page() not in (1, before.page()):
        return f"Went to page {after.page()} of {title}"
    for words in among(_SEARCH).values():
        return f"Searched {title}" + ("" if words == _WITHHELD else f" for {quoted(words)}")
    for order in among(_SORT).values():
        return f"Sorted {title}" + (f" by {quoted(order)}" if _is_telling(order) else "")
    if filters := among(_FILTER):
        return f"Filtered {title} by {_listed(filters)}"
    if after.page() != before.page() and all(map(_PAGE.fullmatch, changed)):
        return f"Went to page 1 of {title}"
    if among(_OFFSET):
        return f"Went to another page of {title}"
    for section in among(_SECTION).values():
        if after.is_routed and _is_telling(section):
            return f"Went to section {quoted(section)} of {title}"
    if changed:
        return f"Went to {title} with {_listed(changed, unnamed='another ')}"
    if any(_FILTER.fullmatch(name) or _SEARCH.fullmatch(name) for name in dropped):
        return f"Cleared a filter of {title}"
    return f"Went back to {title}" if dropped else f"Loaded {title} again"


def _listed(parameters: dict[str, str], unnamed: str = "") -> str:
    first_two = [(_in_words(name), value) for name, value in list(parameters.items())[:2]]
    return " and ".join(
        f"{name} {quoted(value)}" if _is_telling(value) else f"{unnamed}{name}" for name, value in first_two
    )


def _in_words(parameter: str) -> str:
    """Less the comparison that follows two underscores, as in `is_staff__exact`."""
    return parameter.strip("_").split("__")[0].replace("_", " ")


def _is_telling(value: str) -> bool:
    """Ids and tokens tell a reader nothing."""
    return value != _WITHHELD and len(value) <= _LONGEST_NAMED_VALUE and bool(re.search(r"[^\W\d_]", value))
