"""Turns a plain function into a screen or a download. Both run off the event loop."""

import asyncio
import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
lazy import jinja2

from pagetrail.api.failures import damage_mended
from pagetrail.api.notices import Notices
from pagetrail.api.request_workspace import RequestWorkspace
from pagetrail.api.searching import passage_link
from pagetrail.errors import PagetrailError
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.state import daemon_of
from pagetrail.times import local_time, now
from pagetrail.wording import counted, duration_in_words, relative_time, size_in_words

Context = dict[str, Any]
_PIECES_A_WRITE = 500
_MOST_FORM_BYTES = 1024 * 1024
_WAIT_SECONDS = 2
_DOWNLOAD_WAIT_SECONDS = 10
_SECTIONS = {"": "Activity", "records": "Records", "search": "Search", "report": "Report", "templates": "Templates"}
_SECTIONS |= {"sparql": "SPARQL", "settings": "Settings"}


@cache
def _environment() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(Path(__file__).with_name("screens"))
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


async def values_of(request: web.Request, most_bytes: int = _MOST_FORM_BYTES) -> dict[str, str]:
    posted = await request.clone(client_max_size=most_bytes).post()
    form = {name: value for name, value in posted.items() if isinstance(value, str)}
    return {**request.query, **form, **request.match_info}


class ScreenNotices(Notices):
    """Keeps warnings for the top of the screen."""

    def __init__(self) -> None:
        self.warnings: list[str] = []

    def warn(self, message: str) -> None:
        self.warnings.append(message)

    def remark(self, sentence: str) -> None:
        """Each screen has its own words for having nothing to show."""


def screen(
    name: str, most_bytes: int = _MOST_FORM_BYTES, *, changes: bool = True
) -> Callable[[Callable[[Asked], Context | str]], Handler]:
    """The function gives what the screen shows or, after making a change, the screen to go to.

    A POST is taken to change something, unless `changes` says that it does not.
    """

    def decorate(function: Callable[[Asked], Context | str]) -> Handler:
        def respond(request: web.Request, values: dict[str, str]) -> web.Response:
            daemon, notices = daemon_of(request), ScreenNotices()
            workspace = RequestWorkspace(daemon.home, notices, _WAIT_SECONDS)
            asked = Asked(workspace, values)
            with damage_mended(lambda: daemon.home):
                try:
                    context = function(asked)
                except PagetrailError as error:
                    return render(request, "error", {"error": str(error)}, 400)
                if isinstance(context, str):
                    return web.Response(status=303, headers={"Location": f"{daemon.dashboard_path}/{context}"})
                problems = workspace.problems(daemon.builder.trouble)
                return render(request, name, {"asked": asked, "notices": problems + notices.warnings, **context})

        async def handler(request: web.Request) -> web.Response:
            response = await asyncio.to_thread(respond, request, await values_of(request, most_bytes))
            if request.method == "POST" and changes:
                daemon_of(request).refresh()
            return response

        return handler

    return decorate


def download(function: Callable[[Asked], tuple[str, Iterator[bytes]]]) -> Handler:
    """The function gives the file's name and its content."""

    async def handler(request: web.Request) -> web.StreamResponse:
        workspace = RequestWorkspace(daemon_of(request).home, ScreenNotices(), _DOWNLOAD_WAIT_SECONDS)
        await asyncio.to_thread(workspace.require_whole_views)
        name, pieces = await asyncio.to_thread(function, Asked(workspace, await values_of(request)))
        response = web.StreamResponse(headers=attachment(name))
        await response.prepare(request)
        while batch := await asyncio.to_thread(lambda: b"".join(islice(pieces, _PIECES_A_WRITE))):
            await response.write(batch)
        return response

    return handler


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{re.sub("[^A-Za-z0-9.]+", "-", name)[-80:]}"'}
