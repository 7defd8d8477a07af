"""The messages by which a browser joins the daemon, and learns where to record."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from pagetrail.protocol.messages import PROTOCOL, Id, ShortText
from pagetrail.protocol.roles import Permission


class Hello(Struct):
    """The body of `POST /api/hello`, which tells a false listener nothing.

    `key` is the first 16 hex digits of the secret's SHA-256. `proof` is `sign("extension:" + nonce)`, where
    `sign` is hex HMAC-SHA-256 under the secret's UTF-8 bytes. `version` is that of the extension's manifest.
    """

    key: Id
    nonce: Id
    proof: Id
    protocol: int = PROTOCOL
    version: ShortText = ""


class Welcome(Struct):
    """`proof` is `sign("daemon:" + port + ":" + nonce)`.

    Until the daemon stops, requests carry `Authorization: Bearer KEY.TOKEN`, where TOKEN is `sign("token:" + run)`.
    """

    protocol: int
    version: str
    run: str
    proof: str


class Pairing(Struct):
    """`pairing.json` in the paired folder; `pagetrail pair` prints it as `PORT-SECRET`. Its secret can only enrol."""

    port: int
    secret: str


class Enrolment(Struct):
    """The body of `POST /api/enrol`. The browser makes its own id and secret, so a retry is harmless.

    It gets the role of the key that enrols it. An id or a secret that is another's is refused.
    """

    visitor: Id
    secret: Annotated[str, Meta(min_length=32, max_length=128)]
    browser: ShortText


class Policy(Struct):
    """Where recording happens: the answer to `GET /api/policy` and `POST /api/sites`.

    `GET /api/policy?known=VERSION` waits up to 25 s for a change. Sites are lower-case ASCII hosts without
    `www.`, some with a port. `patterns` maps a host without port or `www.` to regular expressions, each
    matched against a whole address. `denied` has what this browser's role may not do.
    """

    version: str
    everywhere: bool
    search_words: bool
    allowed: list[str]
    off: list[str]
    blocked: list[str]
    patterns: dict[str, list[str]]
    denied: list[Permission] = []


class SiteChange(Struct):
    """The body of `POST /api/sites`. `off` overrules templates and `everywhere`; `automatic` withdraws a choice."""

    site: ShortText
    state: Literal["allow", "off", "block", "automatic"]
