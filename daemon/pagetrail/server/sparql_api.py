"""The read-only SPARQL 1.1 Protocol endpoint."""

import asyncio
from contextlib import aclosing, suppress
from urllib.parse import parse_qs

from aiohttp import web

from pagetrail.errors import PagetrailError
from pagetrail.server.guards import needs
from pagetrail.server.replies import Refused, read_body
from pagetrail.server.state import daemon_of
from pagetrail.sparql.messages import MAX_QUERY_LENGTH, QUERY_SECONDS, Question

routes = web.RouteTableDef()
# Held back, so that most failures can still be answered with an error.
_HELD_BYTES = 1_000_000


@routes.get("/sparql")
@routes.post("/sparql")
@needs("sparql password")
async def endpoint(request: web.Request) -> web.StreamResponse:
    body = (await read_body(request, 4 * MAX_QUERY_LENGTH)).decode(errors="replace")
    values = {name: request.query.getall(name) for name in request.query}
    if request.content_type == "application/sparql-query":
        values["query"] = [body]
    elif request.content_type == "application/x-www-form-urlencoded":
        values |= parse_qs(body)
    if "update" in values or request.content_type == "application/sparql-update":
        raise Refused(403, "this endpoint is read-only")
    if len(values.get("query", ())) != 1:
        raise Refused(400, "give one query")
    graphs = (values.get(f"{kind}-graph-uri", []) for kind in ("default", "named"))
    question = Question(values["query"][0], _accepted(request), next(graphs), next(graphs), "spreadsheet" in values)
    timeout = values.get("timeout", [""])[0][:5]
    return await stream_answer(request, question, int(timeout) if timeout.isdecimal() else QUERY_SECONDS)


async def stream_answer(
    request: web.Request, question: Question, seconds: float, headers: dict[str, str] | None = None
) -> web.StreamResponse:
    response, held = web.StreamResponse(headers=headers), bytearray()
    try:
        async with aclosing(daemon_of(request).engine.answer(question, seconds)) as answer:
            response.headers["Content-Type"] = (await anext(answer)).decode()
            async for piece in answer:
                held += piece
                if len(held) > _HELD_BYTES:
                    await response.prepare(request)
                    # A client that stops reading must not keep the next query waiting.
                    await asyncio.wait_for(response.write(bytes(held)), seconds)
                    held.clear()
    except (PagetrailError, TimeoutError) as error:
        if not response.prepared:
            raise Refused(400, str(error)) from None
        # A client must not take a part for the whole.
        if request.transport:
            request.transport.abort()
        return response
    await response.prepare(request)
    await response.write_eof(bytes(held))
    return response


def _accepted(request: web.Request) -> list[str]:
    def quality(offer: str) -> float:
        with suppress(ValueError):
            return float(offer.replace(" ", "").partition(";q=")[2])
        return 1

    offers = sorted(request.headers.get("Accept", "").split(","), key=quality, reverse=True)
    # A browser's usual list is no wish for XML or plain text.
    types = (offer.partition(";")[0].strip() for offer in offers)
    return [kind for kind in types if kind not in ("text/plain", "text/html", "application/xhtml+xml")]
