"""Sites: hosts as users name them, in lower-case ASCII, without `www.`, and with a port only where one matters."""

import re
from functools import cache, lru_cache
from typing import Literal
from urllib.parse import urlsplit

lazy from publicsuffixlist import PublicSuffixList

from pagetrail.errors import PagetrailError

# What the user has chosen for a site. `automatic` is no choice, so templates and `everywhere` decide.
SiteState = Literal["allow", "off", "block", "automatic"]

_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:.]+\]")
_DEFAULT_PORTS = {"http": 80, "https": 443}


def parse_site(text: str) -> str:
    """The site in a host name or an address, as a person types either."""
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = (parts.hostname or "").rstrip(".").encode("idna").decode(), parts.port
    except ValueError:
        host, port = "", None
    host = f"[{host}]" if ":" in host else host.removeprefix("www.")
    if not _HOST.fullmatch(host):
        raise PagetrailError(f"{text[:100]!r} is not a host name; write one such as example.org")
    return f"{host}:{port}" if port else host


@lru_cache(maxsize=1024)
def site_of(url: str) -> str:
    """The site of a web page's address."""
    if not url.startswith(("http://", "https://")):
        raise PagetrailError("only http and https addresses are recorded")
    return parse_site(url)


def host_of(site: str) -> str:
    return re.sub(r":\d+$", "", site)


def covers(rule: str, site: str, *, subdomains: bool) -> bool:
    """Whether the site that a user named takes in another. Without a port, it takes in any."""
    rule_host, host = host_of(rule), host_of(site)
    rule_port, port = rule[len(rule_host) + 1 :], site[len(host) + 1 :]
    same_port = not rule_port or (rule_port == port if port else int(rule_port) in _DEFAULT_PORTS.values())
    return same_port and (host == rule_host or (subdomains and host.endswith(f".{rule_host}")))


def is_same_site(one: str, other: str) -> bool:
    """Whether two hosts have one owner, as news.bbc.co.uk and bbc.co.uk do, and guardian.co.uk does not."""
    # Most pairs are told without the list, which takes a moment to load.
    if one == other or one.split(".")[-2:] != other.split(".")[-2:]:
        return one == other
    return (_suffixes().privatesuffix(one) or one) == (_suffixes().privatesuffix(other) or other)


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()
