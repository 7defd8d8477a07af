from collections.abc import Iterable, Iterator

import click

from pagetrail.api.status import Status, read_status
from pagetrail.cli.output import say, say_json
from pagetrail.cli.shared import current_workspace, json_option
from pagetrail.times import now
from pagetrail.wording import counted, relative_time, size_in_words

_LARGEST_SITES = 5
_NAMED_SITES = 10


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Show the state, folders, sizes, browsers and problems, and what to do about each."""
    status = read_status(current_workspace())
    if as_json:
        say_json(status)
    else:
        for line in _lines(status):
            say(line)


def _lines(status: Status) -> Iterator[str]:
    yield f"Running at {status.url}" if status.running else "Not running. To start: pagetrail start"
    yield ""
    yield f"Templates  {status.templates} ({counted(len(status.template_files), 'file')})"
    yield f"RDF        {status.rdf} ({size_in_words(status.sizes.rdf)})"
    yield f"Activity   {status.activity} ({size_in_words(status.sizes.activity)})"
    yield f"Databases  {status.data} ({size_in_words(status.sizes.databases)})"
    yield f"Extension  {status.extension}"
    yield ""
    yield from _labelled("Browsers", _browser_lines(status))
    yield from _labelled("Recording", _site_lines(status))
    yield from _labelled("Stored", _stored_lines(status))
    yield from _labelled("Last page", _outcome_lines(status))
    yield from _labelled("Problems", status.problems or ["none"])


def _labelled(label: str, lines: Iterable[str]) -> Iterator[str]:
    """Indents the lines, with the label before the first."""
    for line in lines:
        yield f"{label:<11}{line}"
        label = ""


def _browser_lines(status: Status) -> Iterator[str]:
    for browser in status.browsers:
        last_seen = f"last seen {relative_time(browser.last_contact or now(), now())}"
        yield f"{browser.name}, {'connected' if browser.connected else last_seen}"
    if not status.browsers:
        yield "none yet. In Chrome or Chromium, open chrome://extensions, switch on Developer mode,"
        yield "press Load unpacked and choose the extension folder above."


def _site_lines(status: Status) -> Iterator[str]:
    hosts = status.template_hosts
    if status.everywhere:
        yield "everywhere"
    elif not status.allowed and not hosts:
        yield "nowhere yet. Switch a site on in the extension's popup, or: pagetrail sites allow example.org"
    remarks = {"": status.allowed, " where templates match": hosts, " off": status.off, " blocked": status.blocked}
    for remark, sites in remarks.items():
        if sites:
            others = f" and {len(sites) - _NAMED_SITES:,} more" if len(sites) > _NAMED_SITES else ""
            yield ", ".join(sites[:_NAMED_SITES]) + others + remark


def _stored_lines(status: Status) -> Iterator[str]:
    for usage in status.stored[:_LARGEST_SITES]:
        yield f"{usage.site}: {counted(usage.visits, 'visit')}, {size_in_words(usage.snapshots + usage.rdf)}"
    if len(status.stored) > _LARGEST_SITES:
        yield f"and {counted(len(status.stored) - _LARGEST_SITES, 'smaller site')}"
    if status.tasks_waiting:
        yield f"being brought up to date: {counted(status.tasks_waiting, 'task')} to go"


def _outcome_lines(status: Status) -> Iterator[str]:
    if page := status.latest_page:
        yield page.url
        yield from (outcome.in_words() for outcome in page.templates)
        if not page.templates:
            yield "no template is for this site"
