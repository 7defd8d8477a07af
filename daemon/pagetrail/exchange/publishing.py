"""Keeps a SPARQL 1.1 Graph Store equal to the rdf folder."""

import asyncio
import http.client
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus

import aiohttp
import pyoxigraph
from yarl import URL

from pagetrail.errors import PagetrailError
from pagetrail.exchange.graphs import read_quads
from pagetrail.facts.published import REMOVED, UNSURE, Published
from pagetrail.home import Home
from pagetrail.storage.sqlite import Database, transaction
from pagetrail.views.graphs.reader import GraphFile

_GRAPHS_A_BATCH = 50
# The pauses before the second and the third try.
_RETRY_SECONDS = (0.5, 2)
_TIMEOUT = aiohttp.ClientTimeout(total=120, connect=10)


async def send_changes(
    facts: Database, home: Home, graphs: list[GraphFile], url: URL, show_progress: Callable[[str], None]
) -> tuple[int, int]:
    """Sends the graphs that changed, and removes those that are gone. Returns how many there were of each.

    The store's other graphs are never touched.
    """
    current = {graph.iri: graph for graph in graphs}
    published = Published(facts, url)
    known = published.digests()
    gone = [iri for iri in known if iri not in current]
    changed = [iri for iri, graph in current.items() if known.get(iri) != graph.digest]
    # What was erased goes first, in case the rest fails.
    waiting = gone + changed
    async with aiohttp.ClientSession(timeout=_TIMEOUT) as session:
        for start in range(0, len(waiting), _GRAPHS_A_BATCH):
            show_progress(f"Publishing graph {start + 1:,} of {len(waiting):,}")
            batch = waiting[start : start + _GRAPHS_A_BATCH]
            with _noting(facts, published, batch) as done:
                for iri in batch:
                    body = _turtle(home, current[iri]) if iri in current else None
                    await _send(session, url, iri, body)
                    done[iri] = REMOVED if body is None else current[iri].digest
    if gone:
        published.drop_removed()
    return len(changed), len(gone)


def checked_address(address: str) -> URL:
    try:
        if (url := URL(address)).scheme in ("http", "https") and url.host:
            return url
    except ValueError:
        pass
    raise PagetrailError("give the Graph Store's address, such as http://localhost:7878/store")


@contextmanager
def _noting(facts: Database, published: Published, batch: list[str]) -> Iterator[dict[str, str]]:
    """Gives a dict for the digests of the graphs that arrive, and notes those even if a later one fails."""
    # Noted before they are sent, so that a graph which did arrive can always be removed again.
    with transaction(facts):
        published.note(dict.fromkeys(batch, UNSURE))
    done: dict[str, str] = {}
    try:
        yield done
    finally:
        with transaction(facts):
            published.note(done)


def _turtle(home: Home, graph: GraphFile) -> bytes | None:
    """The graph as Turtle, or None if it is no longer stored."""
    if (quads := read_quads(home, graph)) is None:
        return None
    return pyoxigraph.serialize((quad.triple for quad in quads), format=pyoxigraph.RdfFormat.TURTLE)


async def _send(session: aiohttp.ClientSession, url: URL, iri: str, body: bytes | None) -> None:
    """Puts a graph in the store or, without a body, removes it. A failure that may pass is tried again."""
    method, headers = ("DELETE", {}) if body is None else ("PUT", {"Content-Type": "text/turtle"})
    for pause in (*_RETRY_SECONDS, None):
        try:
            target = url.update_query(graph=iri)
            async with session.request(method, target, data=body, headers=headers, allow_redirects=False) as response:
                status = response.status
            if status < HTTPStatus.MULTIPLE_CHOICES or (body is None and status == HTTPStatus.NOT_FOUND):
                return
            cause = f"it answered {status} {http.client.responses.get(status, '')}".strip()
            may_pass = status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.TOO_MANY_REQUESTS
        except (aiohttp.ClientError, TimeoutError, ValueError) as error:
            cause, may_pass = _without_address(error), True
        if pause is None or not may_pass:
            raise PagetrailError(f"cannot publish to {url.origin()}: {cause}. The next run goes on from here.")
        await asyncio.sleep(pause)


def _without_address(error: Exception) -> str:
    """The error in words of our own. Most quote the address or the server's answer, which may hold a token."""
    if isinstance(error, aiohttp.ClientConnectorError):
        # This one names only the host and port.
        return str(error)
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    return f"the request failed ({type(error).__name__})"
