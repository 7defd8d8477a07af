from collections.abc import Iterator
from typing import Any

import click

from pagetrail.cli.output import say, say_json
from pagetrail.cli.shared import current_home, json_option, updated_views
from pagetrail.control import DaemonState, ask_daemon, daemon_url
from pagetrail.facts.database import open_facts
from pagetrail.facts.paired_folder import write_paired_folder
from pagetrail.facts.settings import read_settings, sites_in
from pagetrail.facts.visitors import list_visitors
from pagetrail.home import Home
from pagetrail.storage.faults import STORAGE_ERRORS
from pagetrail.storage.space import disk_is_full
from pagetrail.storage.sqlite import Database
from pagetrail.times import now
from pagetrail.version import __version__
from pagetrail.views.database import empty_views, open_views
from pagetrail.views.freshness import ViewsBehindError
from pagetrail.views.outcomes.drifts import current_proposals
from pagetrail.views.outcomes.reader import field_states, latest_outcomes, template_states
from pagetrail.views.problems import storage_problems
from pagetrail.views.usage import folder_sizes, usage_by_site
from pagetrail.views.work import tasks_waiting
from pagetrail.wording import counted, relative_time, size_in_words

_BUILD_SECONDS = 3
_LARGEST_SITES = 5
# A connected browser asks for the policy every 25 s, and that is noted once a minute.
_CONNECTED_WITHIN = 120_000


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Show the state, folders, sizes, browsers and problems, and what to do about each."""
    state = _state(current_home())
    if as_json:
        say_json(state)
    else:
        for line in _lines(state):
            say(line)


def _state(home: Home) -> dict[str, Any]:
    facts, behind = open_facts(home), []
    try:
        updated_views(home, _BUILD_SECONDS).close()
    except ViewsBehindError as error:
        behind = [f"These figures may be incomplete: {error}."]
    daemon, views, settings = ask_daemon(home), _views(home), read_settings(facts)
    if not daemon and not disk_is_full(home):
        write_paired_folder(home, facts, settings.port)
    browsers = [
        {
            "name": visitor.name,
            "last_contact": visitor.last_contact,
            "connected": bool(daemon) and now() - (visitor.last_contact or 0) < _CONNECTED_WITHIN,
        }
        for visitor in list_visitors(facts)
        if visitor.paired
    ]
    return {
        "running": bool(daemon),
        "url": daemon_url(settings.port),
        "version": __version__,
        **{name: str(getattr(home, name)) for name in ("templates", "extension", "rdf", "activity", "data")},
        "sizes": folder_sizes(views, home),
        "stored": [site._asdict() for site in usage_by_site(views)],
        "browsers": browsers,
        "everywhere": settings.everywhere,
        "allowed": sites_in(facts, "allow"),
        "off": sites_in(facts, "off"),
        "blocked": sites_in(facts, "block"),
        "template_files": [template._asdict() for template in template_states(facts)],
        "latest_page": latest_outcomes(views),
        "tasks_waiting": tasks_waiting(views),
        "problems": [*_problems(home, views, daemon), *behind],
    }


def _views(home: Home) -> Database:
    """Why they cannot be opened is among the problems by now, and the facts say most of the rest."""
    try:
        return open_views(home)
    except STORAGE_ERRORS:
        return empty_views(home)


def _problems(home: Home, views: Database, daemon: DaemonState | None) -> Iterator[str]:
    if daemon and daemon.mismatch:
        yield f"A browser keeps what it records for now, since {daemon.mismatch}."
    outdated = daemon.outdated if daemon else []
    for name in (visitor.name for visitor in list_visitors(views) if visitor.id in outdated):
        yield f"{name} runs another version of the extension. Open its popup, or restart the browser."
    yield from storage_problems(views, home, daemon.trouble if daemon else None)
    for template in template_states(views):
        for problem in template.problems:
            warning = "warning: " if problem["severity"] == "warning" else ""
            yield f"{home.templates / template.file}:{problem['line']}: {warning}{problem['message']}"
        if template.broken:
            effect = "its last good version stays in force" if template.host else "it is not in force"
            yield f"{template.file} is broken, and {effect}. Mend it and save."
    for proposal in current_proposals(views):
        since = relative_time(proposal.since, now())
        yield f"{proposal.summary}; the site changed {since}." + " To apply this: pagetrail repair" * bool(
            proposal.diff
        )
        yield from (f"  {line}" for line in proposal.diff)
    for field in field_states(views):
        if field.missing_since is not None:
            since = f"since {relative_time(field.missing_since, now())}" if field.found else "so far"
            yield (
                f'{field.file}: {field.name} of template "{field.template}" has found nothing {since} '
                f"(found on {field.found:,} of {counted(field.pages, 'page')}). Try it with `pagetrail extract`."
            )


def _lines(state: dict[str, Any]) -> Iterator[str]:
    sizes = {name: size_in_words(size) for name, size in state["sizes"].items()}
    yield f"Running at {state['url']}" if state["running"] else "Not running. To start: pagetrail start"
    yield ""
    yield f"Templates  {state['templates']} ({counted(len(state['template_files']), 'file')})"
    yield f"RDF        {state['rdf']} ({sizes['rdf']})"
    yield f"Activity   {state['activity']} ({sizes['activity']})"
    yield f"Databases  {state['data']} ({sizes['databases']})"
    yield f"Extension  {state['extension']}"
    yield ""
    yield from _labelled("Browsers", _browser_lines(state))
    yield from _labelled("Recording", _site_lines(state))
    yield from _labelled("Stored", _stored_lines(state))
    yield from _labelled("Last page", _outcome_lines(state["latest_page"]))
    yield from _labelled("Problems", iter(state["problems"] or ["none"]))


def _labelled(label: str, lines: Iterator[str]) -> Iterator[str]:
    return (f"{'' if position else label:<11}{line}" for position, line in enumerate(lines))


def _browser_lines(state: dict[str, Any]) -> Iterator[str]:
    for browser in state["browsers"]:
        last_seen = f"last seen {relative_time(browser['last_contact'] or now(), now())}"
        yield f"{browser['name']}, {'connected' if browser['connected'] else last_seen}"
    if not state["browsers"]:
        yield "none yet. In Chrome or Chromium, open chrome://extensions, switch on Developer mode,"
        yield "press Load unpacked and choose the extension folder above."


def _site_lines(state: dict[str, Any]) -> Iterator[str]:
    hosts = sorted({template["host"] for template in state["template_files"] if template["host"]} - {*state["off"]})
    if state["everywhere"]:
        yield "everywhere"
    elif not state["allowed"] and not hosts:
        yield "nowhere yet. Switch a site on in the extension's popup, or: pagetrail sites allow example.org"
    remarks = {
        "": state["allowed"],
        " where templates match": hosts,
        " off": state["off"],
        " blocked": state["blocked"],
    }
    for remark, sites in remarks.items():
        if sites:
            yield ", ".join(sites[:10]) + (f" and {len(sites) - 10:,} more" if sites[10:] else "") + remark


def _stored_lines(state: dict[str, Any]) -> Iterator[str]:
    for site in state["stored"][:_LARGEST_SITES]:
        yield f"{site['site']}: {counted(site['visits'], 'visit')}, {size_in_words(site['snapshots'] + site['rdf'])}"
    if others := len(state["stored"][_LARGEST_SITES:]):
        yield f"and {counted(others, 'smaller site')}"
    if state["tasks_waiting"]:
        yield f"being brought up to date: {counted(state['tasks_waiting'], 'task')} to go"


def _outcome_lines(page: dict[str, Any] | None) -> Iterator[str]:
    if page:
        yield page["url"]
        for outcome in page["templates"]:
            missing = f"; nothing found for {', '.join(outcome['missing'])}" if outcome["missing"] else ""
            result = f"matched{missing}" if outcome["matched"] else f"did not match: {outcome['reason']}"
            yield f'"{outcome["template"]}" {result}'
        if not page["templates"]:
            yield "no template is for this site"
