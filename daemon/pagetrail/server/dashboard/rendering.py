"""Turns a plain function into a page or a download. Both run off the event loop, with a connection of their own."""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aiohttp import web
from aiohttp.typedefs import Handler

from pagetrail.errors import PagetrailError
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.state import daemon_of
from pagetrail.storage.sqlite import Database
from pagetrail.times import local_time, now
from pagetrail.views.freshness import ViewsBehindError, fresh_views
from pagetrail.views.problems import storage_problems
from pagetrail.views.search.reader import passage_link
from pagetrail.wording import counted, duration_in_words, relative_time, size_in_words

if TYPE_CHECKING:
    import jinja2

Context = dict[str, Any]
_PIECES_A_WRITE = 500
_WAIT_SECONDS = 2
_DOWNLOAD_WAIT_SECONDS = 10
_SECTIONS = {"": "Activity", "records": "Records", "search": "Search", "report": "Report", "templates": "Templates"}
_SECTIONS |= {"sparql": "SPARQL", "settings": "Settings"}


@cache
def _environment() -> "jinja2.Environment":
    import jinja2

    loader = jinja2.FileSystemLoader(Path(__file__).with_name("pages"))
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {
        "ago": lambda time: relative_time(time, now()),
        "clock": lambda time: f"{local_time(time):%H:%M:%S}",
        "day": lambda time: f"{local_time(time):%Y-%m-%d}",
        "counted": counted,
        "duration": lambda milliseconds: duration_in_words(milliseconds) if milliseconds >= 500 else "–",
        "size": size_in_words,
        "at_passage": passage_link,
    }
    environment.tests["web"] = lambda url: bool(re.match(r"https?://\S+$", url))
    return environment


def render(request: web.Request, name: str, context: Context, status: int = 200) -> web.Response:
    root = daemon_of(request).dashboard_path
    text = _environment().get_template(f"{name}.html").render(root=root, sections=_SECTIONS, **context)
    return web.Response(text=text, status=status, content_type="text/html")


async def values_of(request: web.Request) -> dict[str, str]:
    form = {name: value for name, value in (await request.post()).items() if isinstance(value, str)}
    return {**request.query, **form, **request.match_info}


def page(name: str) -> Callable[[Callable[[Asked], Context | str]], Handler]:
    """The function gives what the page shows or, after making a change, the page to go to."""

    def decorate(function: Callable[[Asked], Context | str]) -> Handler:
        def respond(views: Database, request: web.Request, values: dict[str, str], behind: list[str]) -> web.Response:
            daemon = daemon_of(request)
            try:
                context = function(asked := Asked(views, daemon.home, values))
            except PagetrailError as error:
                return render(request, "error", {"error": str(error)}, 400)
            if isinstance(context, str):
                return web.Response(status=303, headers={"Location": f"{daemon.dashboard_path}/{context}"})
            notices = [*storage_problems(views, daemon.home, daemon.builder.trouble), *behind]
            return render(request, name, {"asked": asked, "notices": notices, **context})

        async def handler(request: web.Request) -> web.Response:
            behind = []
            try:
                (await _fresh_views(request, _WAIT_SECONDS)).close()
            except ViewsBehindError as error:
                behind = [f"This page may be incomplete: {error}."]
            response = await daemon_of(request).read(respond, request, await values_of(request), behind)
            if request.method == "POST":
                daemon_of(request).refresh()
            return response

        return handler

    return decorate


def download(function: Callable[[Asked], tuple[str, Iterator[bytes]]]) -> Handler:
    """The function gives the file's name and its content."""

    async def handler(request: web.Request) -> web.StreamResponse:
        home = daemon_of(request).home
        with closing(await _fresh_views(request, _DOWNLOAD_WAIT_SECONDS)) as views:
            views.execute("BEGIN")
            name, pieces = await asyncio.to_thread(function, Asked(views, home, await values_of(request)))
            response = web.StreamResponse(headers=attachment(name))
            await response.prepare(request)
            while batch := await asyncio.to_thread(lambda: b"".join(islice(pieces, _PIECES_A_WRITE))):
                await response.write(batch)
        return response

    return handler


async def _fresh_views(request: web.Request, seconds: float) -> Database:
    return await asyncio.to_thread(fresh_views, daemon_of(request).home, seconds=seconds)


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{re.sub("[^A-Za-z0-9.]+", "-", name)[-80:]}"'}
