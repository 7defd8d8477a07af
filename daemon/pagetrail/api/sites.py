"""Where recording happens."""

from pagetrail.api.workspace import Workspace
from pagetrail.facts.settings import SiteState, blocking_rule, set_site, sites_in
from pagetrail.sites import parse_site


def choose_for_site(workspace: Workspace, site: str, state: SiteState) -> str | None:
    """Allows, switches off or blocks a site, or withdraws the choice. Gives the rule that then blocks it, if any."""
    site = parse_site(site)
    with workspace.facts() as facts:
        set_site(facts, site, state)
        blocked = sites_in(facts, "block")
    workspace.notify_daemon()
    return blocking_rule(blocked, site)
