"""The state of the daemon and the data folder, and what to do about each problem."""

from collections.abc import Iterator
from contextlib import closing

from msgspec import Struct
from msgspec.structs import replace

from pagetrail.api.repairs import current_proposals
from pagetrail.api.sites import hosts_switched_on, site_choices
from pagetrail.api.workspace import Workspace
from pagetrail.control import DaemonState, ask_daemon, daemon_url
from pagetrail.facts.paired_folder import write_paired_folder
from pagetrail.facts.settings import read_settings
from pagetrail.facts.visitors import Visitor, list_visitors
from pagetrail.home import Home
from pagetrail.storage.faults import STORAGE_ERRORS
from pagetrail.storage.space import disk_is_full
from pagetrail.storage.sqlite import Database
from pagetrail.times import now
from pagetrail.version import __version__
from pagetrail.views.database import empty_views, open_views
from pagetrail.views.freshness import ViewsBehindError
from pagetrail.views.outcomes.reader import LatestPage, TemplateState, latest_outcomes, template_states
from pagetrail.views.outcomes.stopped import stoppages
from pagetrail.views.problems import capture_problems, storage_problems
from pagetrail.views.usage import FolderSizes, SiteUsage, folder_sizes, usage_by_site
from pagetrail.views.work import tasks_waiting
from pagetrail.wording import relative_time

_BUILD_SECONDS = 3
# A connected browser asks for the policy every 25 s, and that is noted once a minute.
_CONNECTED_MILLISECONDS = 120_000


class PairedBrowser(Struct):
    name: str
    last_contact: int | None
    connected: bool


class Status(Struct):
    """What `pagetrail status` shows. `templates` to `data` are folders, and `problems` are lines with remedies."""

    running: bool
    url: str
    version: str
    templates: str
    extension: str
    rdf: str
    activity: str
    data: str
    sizes: FolderSizes
    stored: list[SiteUsage]
    browsers: list[PairedBrowser]
    everywhere: bool
    allowed: list[str]
    off: list[str]
    blocked: list[str]
    template_hosts: list[str]
    template_files: list[TemplateState]
    latest_page: LatestPage | None
    tasks_waiting: int
    problems: list[str]


class DiskUse(Struct):
    sizes: FolderSizes
    sites: list[SiteUsage]


def read_status(workspace: Workspace) -> Status:
    """Answers within seconds, even where the views cannot be built. It leaves the paired folder ready to load."""
    home, sites = workspace.home, site_choices(workspace)
    behind = _build_briefly(workspace)
    daemon = ask_daemon(home)
    with workspace.facts() as facts, closing(_any_views(home)) as views:
        port, visitors, files = read_settings(facts).port, list_visitors(facts), template_states(facts)
        if not daemon and not disk_is_full(home):
            write_paired_folder(home, facts, port)
        return Status(
            running=daemon is not None,
            url=daemon_url(port),
            version=__version__,
            templates=str(home.templates),
            extension=str(home.extension),
            rdf=str(home.rdf),
            activity=str(home.activity),
            data=str(home.data),
            sizes=folder_sizes(views, home),
            stored=usage_by_site(views),
            browsers=[_browser(visitor, daemon) for visitor in visitors if visitor.paired],
            everywhere=sites.everywhere,
            allowed=sites.allowed,
            off=sites.off,
            blocked=sites.blocked,
            template_hosts=hosts_switched_on(facts),
            template_files=files,
            latest_page=latest_outcomes(views),
            tasks_waiting=tasks_waiting(views),
            problems=[
                *_browser_problems(daemon, visitors),
                *storage_problems(views, home, daemon.trouble if daemon else None),
                *capture_problems(views),
                *_file_problems(home, files),
                *_repair_problems(views),
                *(stoppage.in_words() for stoppage in stoppages(views)),
                *behind,
            ],
        )


def disk_use(workspace: Workspace) -> DiskUse:
    with workspace.views() as views:
        return DiskUse(folder_sizes(views, workspace.home), usage_by_site(views))


def _build_briefly(workspace: Workspace) -> list[str]:
    """Gives the problem, if the views are still behind."""
    try:
        workspace.updated_views(_BUILD_SECONDS).close()
    except ViewsBehindError as error:
        return [f"These figures may be incomplete: {error}."]
    return []


def _any_views(home: Home) -> Database:
    """The views or, if they cannot be opened, empty ones: the facts say most of what is asked."""
    try:
        return open_views(home)
    except STORAGE_ERRORS:
        return empty_views(home)


def _browser(visitor: Visitor, daemon: DaemonState | None) -> PairedBrowser:
    silence = now() - (visitor.last_contact or 0)
    return PairedBrowser(visitor.name, visitor.last_contact, daemon is not None and silence < _CONNECTED_MILLISECONDS)


def _browser_problems(daemon: DaemonState | None, visitors: list[Visitor]) -> Iterator[str]:
    if daemon is None:
        return
    if daemon.mismatch:
        yield f"A browser keeps what it records for now, since {daemon.mismatch}."
    for visitor in visitors:
        if visitor.id in daemon.outdated:
            yield f"{visitor.name} runs another version of the extension. Open its popup, or restart the browser."


def _file_problems(home: Home, files: list[TemplateState]) -> Iterator[str]:
    for state in files:
        for problem in state.problems:
            yield str(replace(problem, file=str(home.templates / state.file)))
        if state.broken:
            effect = "its last good version stays in force" if state.host else "it is not in force"
            yield f"{state.file} is broken, and {effect}. Mend it and save."


def _repair_problems(views: Database) -> Iterator[str]:
    for proposal in current_proposals(views):
        yield f"{proposal.summary}. It was first seen {relative_time(proposal.since, now())}."
        if proposal.refusal:
            yield f"  {proposal.verdict}"
        else:
            yield from (f"  {line}" for line in proposal.diff)
            yield f"  {proposal.verdict} To see the values and apply it: pagetrail repair"
