"""Keeps a SPARQL 1.1 Graph Store equal to the rdf folder."""

import asyncio
import http.client
from collections.abc import Callable
from contextlib import closing

import aiohttp
import pyoxigraph
from yarl import URL

from pagetrail.errors import PagetrailError
from pagetrail.exchange.graphs import read_quads
from pagetrail.facts.database import open_facts
from pagetrail.facts.published import REMOVED, UNSURE, Published
from pagetrail.home import Home
from pagetrail.storage.sqlite import Database, transaction
from pagetrail.views.graphs.reader import GraphFile, select_graphs

_BATCH = 50
_RETRY_SECONDS = (0.5, 2)
_TIMEOUT = aiohttp.ClientTimeout(total=120, connect=10)


async def publish(views: Database, home: Home, url: URL, show_progress: Callable[[str], None]) -> tuple[int, int]:
    """How many graphs were sent, and how many removed. The store's other graphs are never touched."""
    current = {graph.iri: graph for graph in select_graphs(views)}
    with closing(open_facts(home)) as facts:
        published = Published(facts, url)
        known = published.digests()
        gone = [iri for iri in known if iri not in current]
        changed = [iri for iri, graph in current.items() if known.get(iri) != graph.digest]
        # What was forgotten goes first, in case the rest fails.
        waiting = gone + changed
        async with aiohttp.ClientSession(timeout=_TIMEOUT) as session:
            for start in range(0, len(waiting), _BATCH):
                show_progress(f"Publishing graph {start + 1:,} of {len(waiting):,}")
                batch, done = waiting[start : start + _BATCH], dict[str, str]()
                # Noted before they are sent, so that a graph which did arrive can always be removed again.
                with transaction(facts):
                    published.note(dict.fromkeys(batch, UNSURE))
                try:
                    for iri in batch:
                        body = _turtle(home, current[iri]) if iri in current else None
                        await _send(session, url, iri, body)
                        done[iri] = REMOVED if body is None else current[iri].digest
                finally:
                    with transaction(facts):
                        published.note(done)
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


def _turtle(home: Home, graph: GraphFile) -> bytes | None:
    if (quads := read_quads(home, graph)) is None:
        return None
    return pyoxigraph.serialize((quad.triple for quad in quads), format=pyoxigraph.RdfFormat.TURTLE)


async def _send(session: aiohttp.ClientSession, url: URL, iri: str, body: bytes | None) -> None:
    method, headers = ("DELETE", {}) if body is None else ("PUT", {"Content-Type": "text/turtle"})
    for pause in (*_RETRY_SECONDS, None):
        try:
            target = url.update_query(graph=iri)
            async with session.request(method, target, data=body, headers=headers, allow_redirects=False) as response:
                if response.status < 300 or (body is None and response.status == 404):
                    return
                cause = f"it answered {response.status} {http.client.responses.get(response.status, '')}".strip()
                pause = pause if response.status >= 500 or response.status == 429 else None
        except (aiohttp.ClientError, TimeoutError, ValueError) as error:
            cause = _without_address(error)
        if pause is None:
            raise PagetrailError(f"cannot publish to {url.origin()}: {cause}. The next run goes on from here.")
        await asyncio.sleep(pause)


def _without_address(error: Exception) -> str:
    """The text of most errors quotes the address or the server's answer, either of which may hold a token."""
    if isinstance(error, aiohttp.ClientConnectorError):
        # This one names only the host and port.
        return str(error)
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    return f"the request failed ({type(error).__name__})"
