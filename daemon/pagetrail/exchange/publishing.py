"""Keeps a SPARQL 1.1 Graph Store equal to the rdf folder."""

import asyncio
from collections.abc import Callable
from contextlib import closing

import aiohttp
import pyoxigraph
from yarl import URL

from pagetrail.errors import PagetrailError
from pagetrail.exchange.graphs import read_quads
from pagetrail.home import Home
from pagetrail.store.database import Database, open_facts, transaction

_BATCH = 50
_RETRY_SECONDS = (0.5, 2)
_TIMEOUT = aiohttp.ClientTimeout(total=120, connect=10)


async def publish(views: Database, home: Home, url: URL, show_progress: Callable[[str], None]) -> tuple[int, int]:
    """How many graphs were sent, and how many removed. The store's other graphs are never touched."""
    store = str(url.with_user(None))
    current = {iri: (path, digest) for iri, path, digest in views.execute("SELECT iri, path, digest FROM graphs")}
    known = dict(views.execute("SELECT iri, digest FROM published WHERE store = ?", [store]))
    gone = [iri for iri in known if iri not in current]
    changed = [iri for iri, (_, digest) in current.items() if known.get(iri) != digest]
    # What was forgotten goes first, in case the rest fails.
    waiting = gone + changed
    with closing(open_facts(home)) as facts:
        async with aiohttp.ClientSession(timeout=_TIMEOUT) as session:
            for start in range(0, len(waiting), _BATCH):
                show_progress(f"Publishing graph {start + 1:,} of {len(waiting):,}")
                batch, done = waiting[start : start + _BATCH], dict[str, str | None]()
                # Noted before they are sent, so that a graph which did arrive can always be removed again.
                _note(facts, store, dict.fromkeys(batch, ""))
                try:
                    for iri in batch:
                        path, digest = current.get(iri, (None, None))
                        await _send(session, url, iri, None if path is None else _triples(home, path))
                        done[iri] = digest
                finally:
                    _note(facts, store, done)
    return len(changed), len(gone)


def checked_address(address: str) -> URL:
    try:
        if (url := URL(address)).scheme in ("http", "https") and url.host:
            return url
    except ValueError:
        pass
    raise PagetrailError("give the Graph Store's address, such as http://localhost:7878/store")


def _triples(home: Home, path: str) -> bytes:
    triples = (quad.triple for quad in read_quads(home, path))
    return pyoxigraph.serialize(triples, format=pyoxigraph.RdfFormat.TURTLE) or b""


def _note(facts: Database, store: str, digests: dict[str, str | None]) -> None:
    with transaction(facts):
        for iri, digest in digests.items():
            if digest is None:
                facts.execute("DELETE FROM published WHERE store = ? AND iri = ?", [store, iri])
            else:
                facts.execute("INSERT OR REPLACE INTO published VALUES (?, ?, ?)", [store, iri, digest])


async def _send(session: aiohttp.ClientSession, url: URL, iri: str, body: bytes | None) -> None:
    method, headers = ("DELETE", {}) if body is None else ("PUT", {"Content-Type": "text/turtle"})
    for pause in (*_RETRY_SECONDS, None):
        try:
            target = url.update_query(graph=iri)
            async with session.request(method, target, data=body, headers=headers, allow_redirects=False) as response:
                if response.status < 300 or (body is None and response.status == 404):
                    return
                cause = f"it answered {response.status} {response.reason}"
                pause = pause if response.status >= 500 or response.status == 429 else None
        except (aiohttp.ClientError, TimeoutError) as error:
            cause = str(error) or "it did not answer in time"
        if pause is None:
            raise PagetrailError(f"cannot publish to {url.with_user(None)}: {cause}. The next run goes on from here.")
        await asyncio.sleep(pause)
