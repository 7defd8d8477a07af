"""The query screen."""

import json
from contextlib import aclosing

from aiohttp import web

from pagetrail.errors import PagetrailError
from pagetrail.server.dashboard.rendering import Context, attachment, render, values_of
from pagetrail.server.sparql_api import stream_answer
from pagetrail.server.state import daemon_of
from pagetrail.sparql.engine import Engine
from pagetrail.sparql.examples import EXAMPLES
from pagetrail.sparql.messages import MEDIA_TYPES, QUERY_SECONDS, Question

routes = web.RouteTableDef()
_MOST_BYTES = 2_000_000


@routes.get("/sparql")
@routes.post("/sparql")
async def query_screen(request: web.Request) -> web.StreamResponse:
    values = await values_of(request)
    query = values.get("query") or EXAMPLES.get(values.get("example", ""), "")
    if "download" in values:
        question = Question(query, [MEDIA_TYPES["csv"]], spreadsheet=True)
        return await stream_answer(request, question, QUERY_SECONDS, attachment("results.csv"))
    try:
        result = await _result(daemon_of(request).engine, query) if query else {}
    except PagetrailError as error:
        result = {"error": str(error)}
    return render(request, "sparql", {"query": query or next(iter(EXAMPLES.values())), "examples": EXAMPLES, **result})


async def _result(engine: Engine, query: str) -> Context:
    async with aclosing(engine.answer(Question(query, []))) as answer:
        media_type, body = (await anext(answer)).decode(), bytearray()
        async for piece in answer:
            if len(body := body + piece) > _MOST_BYTES:
                raise PagetrailError("the result is too large to show; add a LIMIT, or download it")
    return {"result": json.loads(body)} if "json" in media_type else {"graph": body.decode() or "No triples."}
