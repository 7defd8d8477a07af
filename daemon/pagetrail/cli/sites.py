import click

from pagetrail.api.template_folder import notice_templates
from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import SiteType, current_home
from pagetrail.control import notify_daemon
from pagetrail.facts.database import open_facts
from pagetrail.facts.settings import SiteState, blocking_rule, change_settings, read_settings, set_site, sites_in
from pagetrail.views.outcomes.reader import template_states

host_argument = click.argument("host", type=SiteType())


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Show or set where recording happens. A blocked site always wins."""
    if context.invoked_subcommand:
        return
    home = current_home()
    notice_templates(home)
    facts = open_facts(home)
    say(f"everywhere  {'on' if read_settings(facts).everywhere else 'off'}")
    for site in sites_in(facts, "allow"):
        say(f"allowed     {site}")
    off = sites_in(facts, "off")
    for host in sorted({state.host for state in template_states(facts) if state.host} - {*off}):
        say(f"template    {host} (the addresses that its templates match)")
    for site in off:
        say(f"off         {site}")
    for site in sites_in(facts, "block"):
        say(f"blocked     {site} (and its subdomains)")


@command.command()
@host_argument
def allow(host: str) -> None:
    """Record HOST, with or without www."""
    if rule := _set(host, "allow"):
        warn(f"{host} is still not recorded, since {rule} is blocked. To lift that: pagetrail sites remove {rule}")
    else:
        say(f"Recording {host}.")


@command.command("off")
@host_argument
def switch_off(host: str) -> None:
    """Do not record HOST, whatever its templates or `everywhere` say."""
    _set(host, "off")
    say(f"Not recording {host}.")


@command.command()
@host_argument
def block(host: str) -> None:
    """Never record HOST or its subdomains."""
    _set(host, "block")
    say(f"Blocked {host} and its subdomains. To erase what is stored: pagetrail forget --site {host}")


@command.command()
@host_argument
def remove(host: str) -> None:
    """Withdraw the choice for HOST, so that templates and `everywhere` decide."""
    _set(host, "automatic")
    say(f"{host} is neither allowed, off nor blocked.")


@command.command()
@click.argument("switch", type=click.Choice(["on", "off"]))
def everywhere(switch: str) -> None:
    """Record every site that is not off or blocked, or only those chosen."""
    home = current_home()
    change_settings(open_facts(home), everywhere=switch == "on")
    notify_daemon(home)
    if switch == "on":
        say("Recording every site that is not blocked, your mail and bank included: block those that should stay out.")
    else:
        say("Recording only allowed sites, and the addresses that templates match.")


def _set(site: str, state: SiteState) -> str | None:
    """The rule that blocks the site afterwards, if any."""
    home = current_home()
    facts = open_facts(home)
    set_site(facts, site, state)
    notify_daemon(home)
    return blocking_rule(sites_in(facts, "block"), site)
