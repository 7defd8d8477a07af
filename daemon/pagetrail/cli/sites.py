import click

from pagetrail.api.sites import choose_everywhere, choose_for_site, site_choices, template_hosts
from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import SiteType, current_workspace

host_argument = click.argument("host", type=SiteType())


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Show or set where recording happens. A blocked site always wins."""
    if context.invoked_subcommand:
        return
    workspace = current_workspace()
    choices = site_choices(workspace)
    say(f"everywhere  {'on' if choices.everywhere else 'off'}")
    for site in choices.allowed:
        say(f"allowed     {site}")
    for host in template_hosts(workspace):
        say(f"template    {host} (the addresses that its templates match)")
    for site in choices.off:
        say(f"off         {site}")
    for site in choices.blocked:
        say(f"blocked     {site} (and its subdomains)")


@command.command()
@host_argument
def allow(host: str) -> None:
    """Record HOST, with or without www."""
    if rule := choose_for_site(current_workspace(), host, "allow"):
        warn(f"{host} is still not recorded, since {rule} is blocked. To lift that: pagetrail sites remove {rule}")
    else:
        say(f"Recording {host}.")


@command.command("off")
@host_argument
def switch_off(host: str) -> None:
    """Do not record HOST, whatever its templates or `everywhere` say."""
    choose_for_site(current_workspace(), host, "off")
    say(f"Not recording {host}.")


@command.command()
@host_argument
def block(host: str) -> None:
    """Never record HOST or its subdomains."""
    choose_for_site(current_workspace(), host, "block")
    say(f"Blocked {host} and its subdomains. To erase what is stored: pagetrail forget --site {host}")


@command.command()
@host_argument
def remove(host: str) -> None:
    """Withdraw the choice for HOST, so that templates and `everywhere` decide."""
    choose_for_site(current_workspace(), host, "automatic")
    say(f"{host} is neither allowed, off nor blocked.")


@command.command()
@click.argument("switch", type=click.Choice(["on", "off"]))
def everywhere(switch: str) -> None:
    """Record every site that is not off or blocked, or only those chosen."""
    choose_everywhere(current_workspace(), switch == "on")
    if switch == "on":
        say("Recording every site that is not blocked, your mail and bank included: block those that should stay out.")
    else:
        say("Recording only allowed sites, and the addresses that templates match.")
