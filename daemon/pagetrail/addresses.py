"""One spelling for each address."""

import os
import re
from functools import lru_cache
from pathlib import Path
from string import punctuation
from urllib.parse import quote, unquote

from pagetrail.errors import PagetrailError
from pagetrail.sites import parse_site

TRACKING_NAMES = (
    "fbclid",
    "gclid",
    "dclid",
    "gbraid",
    "wbraid",
    "gad_source",
    "srsltid",
    "msclkid",
    "yclid",
    "twclid",
    "ttclid",
    "igshid",
    "mc_cid",
    "mc_eid",
    "mkt_tok",
    "_ga",
    "_gl",
    "_hsenc",
    "_hsmi",
)
TRACKING_PREFIX = "utm_"
NO_ADDRESS = "about:blank"

_WEB_ADDRESS = re.compile(r"(https?)://(?:[^/?#]*@)?([^/?#]*)(.*)", re.IGNORECASE | re.DOTALL)
_PRINTABLE = re.compile("[!-~]*")


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def checked_url(url: str) -> str:
    """An address that the user gives for a page."""
    if not isinstance(url, str) or not is_url(url):
        raise PagetrailError("the url must begin with http:// or https://")
    if not split_address(url)[0]:
        raise PagetrailError("the url names no host")
    if re.search("[\ud800-\udfff]", url):
        raise PagetrailError("the url holds bytes that are not text; write them as %XX")
    return without_password(url)


def file_url(path: Path) -> str:
    """As `Path.as_uri`, which loads urllib.request: that would add a fifth to a short command's time."""
    return f"file:///{quote(os.fsencode(path.as_posix().removeprefix('/')), safe='/:' if path.drive else '/')}"


def without_password(url: str) -> str:
    return re.sub(r"^(https?://)[^/?#]*@", r"\1", url, flags=re.IGNORECASE)


def encoded(text: str) -> str:
    """Spaces and letters beyond ASCII, escaped as a browser escapes them."""
    return text if _PRINTABLE.fullmatch(text) else quote(text, safe=punctuation, errors="replace")


def split_address(url: str) -> tuple[str, str]:
    """The site and all that follows it. The site is empty unless this is a web address."""
    parts = _WEB_ADDRESS.match(url)
    site = _site(parts[1].lower(), parts[2]) if parts else ""
    if not parts or not site:
        return "", url
    return site, encoded(parts[3] if parts[3].startswith("/") else f"/{parts[3]}")


def normal_address(url: str) -> str:
    """Leaves out the scheme, `www.`, a trailing slash, tracking parameters, and a fragment that is not a route."""
    site, rest = split_address(url)
    rest, _, fragment = rest.partition("#")
    path, _, query = rest.partition("?")
    address = site + _same_escapes(path.rstrip("/"))
    if kept := [part for part in query.split("&") if part and not _is_tracking(part.partition("=")[0])]:
        address += "?" + "&".join(sorted(map(_same_escapes, kept), key=lambda part: part.partition("=")[0]))
    return f"{address}#{fragment}" if fragment.startswith(("/", "!")) and fragment.strip("/!") else address


@lru_cache(maxsize=1024)
def _site(scheme: str, authority: str) -> str:
    try:
        return parse_site(authority).removesuffix(":443" if scheme == "https" else ":80")
    except PagetrailError:
        return ""


def _is_tracking(name: str) -> bool:
    return name.startswith(TRACKING_PREFIX) or name in TRACKING_NAMES


def _same_escapes(text: str) -> str:
    def respell(escape: re.Match[str]) -> str:
        character = unquote(escape[0])
        return character if character.isalnum() or character in "-._~\"'<>" else escape[0].upper()

    return re.sub("%[0-9A-Fa-f]{2}", respell, text) if "%" in text else text
