"""The RDF: all of it in one stream, or by SPARQL."""

import asyncio
import http.client
import json
from collections.abc import Callable
from contextlib import aclosing, closing
from typing import IO
from urllib.parse import urlencode

from pagetrail.api.workspace import Workspace
from pagetrail.control import ask_daemon
from pagetrail.errors import PagetrailError
from pagetrail.facts.settings import home_secret, read_settings
from pagetrail.sparql.engine import Engine
from pagetrail.sparql.messages import Question
from pagetrail.threads import OwnThread
lazy from pagetrail.exchange.graphs import write_rdf

type WriteBytes = Callable[[bytes], object]
_PIECE_BYTES = 65_536


def write_all_rdf(workspace: Workspace, site: str | None, format_name: str, output: IO[bytes]) -> None:
    with workspace.views(must_be_whole=True) as views, workspace.notices.progress() as show:
        write_rdf(views, workspace.home, site, format_name, output, show)


def endpoint_address(workspace: Workspace) -> str:
    """With its password, for other programs."""
    port, password = _endpoint(workspace)
    return f"http://pagetrail:{password}@127.0.0.1:{port}/sparql"


def run_query(workspace: Workspace, query: str, media_types: list[str], seconds: int, write: WriteBytes) -> str:
    """Writes the result in pieces, and gives its media type. A running daemon answers, since it has the index open."""
    question = Question(query.lstrip("\ufeff"), media_types, spreadsheet=True)
    workspace.require_whole_views()
    if ask_daemon(workspace.home):
        return _ask_daemon(workspace, question, seconds, write)
    with OwnThread() as thread:
        return thread.run(lambda: asyncio.run(_answer_alone(workspace, question, seconds, write)))


def _endpoint(workspace: Workspace) -> tuple[int, str]:
    with workspace.facts() as facts:
        return read_settings(facts).port, home_secret(facts, "sparql")


def _ask_daemon(workspace: Workspace, question: Question, seconds: int, write: WriteBytes) -> str:
    if not workspace.home.sparql.exists():
        workspace.notices.announce("Building the index, which only the first query has to wait for.")
    port, password = _endpoint(workspace)
    headers = {"Authorization": f"Bearer {password}", "Content-Type": "application/sparql-query"}
    path = f"/sparql?{urlencode({'timeout': seconds, 'spreadsheet': 1})}"
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST", path, question.query.encode(), headers | {"Accept": ", ".join(question.accept)})
        response = connection.getresponse()
        if response.status != http.HTTPStatus.OK:
            raise PagetrailError(json.load(response)["error"])
        try:
            while piece := response.read(_PIECE_BYTES):
                write(piece)
        except http.client.IncompleteRead, ConnectionResetError:
            raise PagetrailError(
                "the query was stopped at its limit of time or memory; this result is cut short"
            ) from None
        return response.headers["Content-Type"]


async def _answer_alone(workspace: Workspace, question: Question, seconds: int, write: WriteBytes) -> str:
    engine = Engine(workspace.home)
    try:
        with workspace.notices.progress() as show:
            answer = engine.answer(question, seconds, lambda left: show(f"Indexing: {left:,} graphs to go"))
            async with aclosing(answer):
                media_type = (await anext(answer)).decode()
                show("")
                async for piece in answer:
                    write(piece)
        return media_type
    finally:
        await engine.stop()
