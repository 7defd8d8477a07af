import asyncio
import http.client
import json
import sys
from collections.abc import Callable
from contextlib import aclosing, closing
from urllib.parse import urlencode

import click

from pagetrail.cli.output import say, warn
from pagetrail.cli.shared import current_home, current_views, progress_line
from pagetrail.control import ask_daemon
from pagetrail.errors import PagetrailError
from pagetrail.facts.database import open_facts
from pagetrail.facts.settings import home_secret, read_settings
from pagetrail.home import Home
from pagetrail.printable import printable
from pagetrail.sparql.engine import QUERY_SECONDS, Engine
from pagetrail.sparql.messages import MEDIA_TYPES, Question

Write = Callable[[bytes], object]


@click.command()
@click.argument("sparql", required=False)
@click.option("--format", "form", type=click.Choice(list(MEDIA_TYPES)), default="tsv", show_default=True)
@click.option("--timeout", type=click.IntRange(1, 86_400), default=QUERY_SECONDS, show_default=True, metavar="SECONDS")
@click.option("--endpoint", is_flag=True, help="Print the endpoint's address, with its password, for other programs.")
def command(sparql: str | None, form: str, timeout: int, endpoint: bool) -> None:
    """Run a SPARQL query, or with `-` the one on standard input. The default graph is the union of all.

    The prefixes pt, schema, prov, oa, rdf, rdfs and xsd need no declaring. A graph is printed as Turtle unless
    --format names another RDF format.
    """
    home = current_home()
    facts = open_facts(home)
    password, port = home_secret(facts, "sparql"), read_settings(facts).port
    if endpoint:
        say(f"http://pagetrail:{password}@127.0.0.1:{port}/sparql")
        return
    if sparql is None:
        raise click.UsageError("give a query, such as 'SELECT * { ?s ?p ?o } LIMIT 10'")
    text = sys.stdin.read() if sparql == "-" else sparql
    question = Question(text.lstrip("\ufeff"), [MEDIA_TYPES[form]], spreadsheet=True)
    pieces: list[bytes] = []
    write: Write = pieces.append if sys.stdout.isatty() else sys.stdout.buffer.write
    current_views(home, must_be_whole=True).close()
    if ask_daemon(home):
        if not home.sparql.exists():
            warn("Building the index, which only the first query has to wait for.")
        _ask_endpoint(port, password, question, timeout, write)
    else:
        asyncio.run(_run_alone(home, question, timeout, write))
    for line in b"".join(pieces).decode().splitlines():
        print("\t".join(map(printable, line.split("\t"))))


def _ask_endpoint(port: int, password: str, question: Question, timeout: int, write: Write) -> None:
    """The daemon's worker already has the index open."""
    headers = {"Authorization": f"Bearer {password}", "Content-Type": "application/sparql-query"}
    path = f"/sparql?{urlencode({'timeout': timeout, 'spreadsheet': 1})}"
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST", path, question.query.encode(), headers | {"Accept": question.accept[0]})
        response = connection.getresponse()
        if response.status != 200:
            raise PagetrailError(json.load(response)["error"])
        try:
            while piece := response.read(65_536):
                write(piece)
        except (http.client.IncompleteRead, ConnectionResetError):
            raise PagetrailError(
                "the query was stopped at its limit of time or memory; this result is cut short"
            ) from None


async def _run_alone(home: Home, question: Question, timeout: int, write: Write) -> None:
    engine = Engine(home)
    try:
        with progress_line() as show:
            answer = engine.answer(question, timeout, lambda left: show(f"Indexing: {left:,} graphs to go"))
            async with aclosing(answer):
                await anext(answer)
                show("")
                async for piece in answer:
                    write(piece)
    finally:
        await engine.stop()
