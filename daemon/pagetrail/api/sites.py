"""Where recording happens."""

from msgspec import Struct

from pagetrail.api.template_folder import notice_templates
from pagetrail.api.workspace import Workspace
from pagetrail.facts.settings import blocking_rule, change_settings, read_settings, set_site, sites_in
from pagetrail.sites import SiteState, parse_site
from pagetrail.storage.sqlite import Database


class SiteChoices(Struct):
    """What the user has chosen. A block always wins, and a site that is off overrules `everywhere` and templates."""

    everywhere: bool
    allowed: list[str]
    off: list[str]
    blocked: list[str]


def site_choices(workspace: Workspace) -> SiteChoices:
    with workspace.facts() as facts:
        return SiteChoices(
            everywhere=read_settings(facts).everywhere,
            allowed=sites_in(facts, "allow"),
            off=sites_in(facts, "off"),
            blocked=sites_in(facts, "block"),
        )


def template_hosts(workspace: Workspace) -> list[str]:
    """The hosts on which templates switch addresses on."""
    notice_templates(workspace.home)
    with workspace.facts() as facts:
        return hosts_switched_on(facts)


def hosts_switched_on(facts: Database) -> list[str]:
    """Having a template is not enough: it may match no address, or only name blocks."""
    off, blocked = sites_in(facts, "off"), sites_in(facts, "block")
    hosts = read_settings(facts).template_hosts
    return [host for host in hosts if host not in off and not blocking_rule(blocked, host)]


def choose_for_site(workspace: Workspace, site: str, state: SiteState) -> str | None:
    """Allows, switches off or blocks a site, or withdraws the choice. Gives the rule that then blocks it, if any."""
    site = parse_site(site)
    with workspace.facts() as facts:
        set_site(facts, site, state)
        blocked = sites_in(facts, "block")
    workspace.notify_daemon()
    return blocking_rule(blocked, site)


def choose_everywhere(workspace: Workspace, everywhere: bool) -> None:
    """Whether to record every site that is not off or blocked."""
    with workspace.facts() as facts:
        change_settings(facts, everywhere=everywhere)
    workspace.notify_daemon()
