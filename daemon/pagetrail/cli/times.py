"""The options that take a time."""

import click

from pagetrail.api.periods import check_order, read_time
from pagetrail.errors import PagetrailError


class TimeType(click.ParamType[int]):
    name = "time"

    def __init__(self, *, end: bool = False) -> None:
        self._end = end

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            moment = read_time(value, end=self._end)
        except PagetrailError as error:
            self.fail(str(error), param, ctx)
        if param and param.name and ctx:
            _check_against_other_end(param.name, moment, ctx)
        return moment


def _check_against_other_end(name: str, moment: int, ctx: click.Context) -> None:
    """Whichever of the two options is read second finds the other."""
    since_name, until_name = name.replace("until", "since"), name.replace("since", "until")
    given = {**ctx.params, name: moment}
    since, until = given.get(since_name), given.get(until_name)
    if since_name != until_name and isinstance(since, int) and isinstance(until, int):
        try:
            check_order(since, until, *(f"--{each.replace('_', '-')}" for each in (since_name, until_name)))
        except PagetrailError as error:
            raise click.UsageError(str(error), ctx) from None
