"""Fetches an address that the user named."""

from typing import NamedTuple
lazy import asyncio

lazy import aiohttp

from pagetrail.addresses import without_password
from pagetrail.errors import PagetrailError
from pagetrail.threads import OwnThread
from pagetrail.version import __version__

_SECONDS = 60


class Fetched(NamedTuple):
    """`url` is where any redirects ended."""

    url: str
    content: bytes
    media_type: str | None
    charset: str | None


def fetch(url: str, most_bytes: int, what: str) -> Fetched:
    """`what` names the thing in an error."""
    with OwnThread() as thread:
        return thread.run(lambda: asyncio.run(_fetch(url, most_bytes, what)))


async def _fetch(url: str, most_bytes: int, what: str) -> Fetched:
    headers, timeout = {"User-Agent": f"Pagetrail/{__version__}"}, aiohttp.ClientTimeout(_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(headers=headers, timeout=timeout, trust_env=True) as session,
            session.get(url) as response,
        ):
            if not response.ok:
                raise PagetrailError(f"the server answered {response.status} {response.reason or ''}".strip())
            content = bytearray()
            async for piece in response.content.iter_any():
                content += piece
                if len(content) > most_bytes:
                    raise PagetrailError(f"the {what} is larger than the limit of {most_bytes >> 20} MB")
            media_type = response.content_type if "Content-Type" in response.headers else None
            return Fetched(without_password(str(response.real_url)), bytes(content), media_type, response.charset)
    except TimeoutError:
        raise PagetrailError(f"cannot load the {what}: it did not arrive within {_SECONDS} seconds") from None
    except aiohttp.TooManyRedirects:
        raise PagetrailError(f"cannot load the {what}: the server redirects without end") from None
    except aiohttp.NonHttpUrlClientError, ValueError:
        raise PagetrailError(f"cannot load the {what}: the address, or one that it leads to, is not valid") from None
    except aiohttp.ClientError as error:
        raise PagetrailError(f"cannot load the {what}: {error}") from None
