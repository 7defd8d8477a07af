import sys

import click

from pagetrail.api.querying import endpoint_address, run_query
from pagetrail.cli.output import say
from pagetrail.cli.shared import current_workspace
from pagetrail.printable import printable
from pagetrail.sparql.messages import LONGEST_QUERY_SECONDS, MEDIA_TYPES, QUERY_SECONDS


@click.command()
@click.argument("sparql", required=False)
@click.option("--format", "form", type=click.Choice(list(MEDIA_TYPES)), default="tsv", show_default=True)
@click.option(
    "--timeout",
    type=click.IntRange(1, LONGEST_QUERY_SECONDS),
    default=QUERY_SECONDS,
    show_default=True,
    metavar="SECONDS",
)
@click.option("--endpoint", is_flag=True, help="Print the endpoint's address, with its password, for other programs.")
def command(sparql: str | None, form: str, timeout: int, endpoint: bool) -> None:
    """Run a SPARQL query, or with `-` the one on standard input. The default graph is the union of all.

    The prefixes pt, schema, prov, oa, rdf, rdfs and xsd need no declaring. A graph is printed as Turtle unless
    --format names another RDF format.
    """
    workspace = current_workspace()
    if endpoint:
        say(endpoint_address(workspace))
        return
    if sparql is None:
        raise click.UsageError("give a query, such as 'SELECT * { ?s ?p ?o } LIMIT 10'")
    for_terminal: list[bytes] = []
    write = for_terminal.append if sys.stdout.isatty() else sys.stdout.buffer.write
    run_query(workspace, sys.stdin.read() if sparql == "-" else sparql, [MEDIA_TYPES[form]], timeout, write)
    for line in b"".join(for_terminal).decode().splitlines():
        print("\t".join(map(printable, line.split("\t"))))
