"""The styles and pictures that were saved with a page, as the page asks for them."""

from contextlib import suppress
from urllib.parse import unquote, urljoin, urlsplit
lazy import mimetypes

from pagetrail.page.sources.model import Resource, SavedPage

# A saved page is shown here, whatever its address, so that it is never taken for the site itself.
_SAVED_ORIGIN = "https://saved-page.invalid"


def shown_at(saved: SavedPage) -> str:
    """The address against which its requests are resolved."""
    return _SAVED_ORIGIN + (urlsplit(saved.url).path if saved.resources else "/")


def saved_resource(saved: SavedPage, url: str) -> Resource | None:
    return _saved_with(saved, url) or _saved_beside(saved, url)


def _saved_with(saved: SavedPage, url: str) -> Resource | None:
    return saved.resources.get(urljoin(saved.url, url.removeprefix(_SAVED_ORIGIN))) if saved.resources else None


def _saved_beside(saved: SavedPage, url: str) -> Resource | None:
    if saved.folder is None or not url.startswith(f"{_SAVED_ORIGIN}/"):
        return None
    with suppress(OSError, ValueError):
        file = (saved.folder / unquote(urlsplit(url).path.removeprefix("/"))).resolve()
        if file.is_relative_to(saved.folder) and file.is_file():
            return Resource(file.read_bytes(), mimetypes.guess_type(file)[0])
    return None
