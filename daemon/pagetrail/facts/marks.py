"""Hashes by which a name or an id is known again, without being kept."""

import hashlib
import hmac

from pagetrail.sites import host_of
from pagetrail.storage.sqlite import Database, scalar

_DEFAULT_PORTS = (":80", ":443")
# So short that many names share a mark, but not so short that two of one user's sites are likely to.
_MARK_BYTES = 4
_ID_HASH_BYTES = 8


def salt_of(facts: Database) -> bytes:
    return bytes(scalar(facts, "SELECT salt FROM salt"))


def mark(salt: bytes, name: str) -> str:
    return hmac.digest(salt, name.encode(), "sha256")[:_MARK_BYTES].hex()


def site_marks(salt: bytes, site: str) -> list[str]:
    """The marks of all the names that take in the site."""
    host = host_of(site)
    labels = host.split(".")
    domains = [".".join(labels[start:]) for start in range(len(labels))]
    ports = _DEFAULT_PORTS if site == host else [site.removeprefix(host)]
    return [mark(salt, domain + port) for domain in domains for port in ("", *ports)]


def id_hash(message_id: str) -> bytes:
    return hashlib.blake2b(message_id.encode(), digest_size=_ID_HASH_BYTES).digest()
