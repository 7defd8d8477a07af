"""Hashes by which a name or an id is known again, without being kept."""

import hashlib
import hmac

from pagetrail.sites import host_of
from pagetrail.storage.sqlite import Database, scalar

_DEFAULT_PORTS = (":80", ":443")


def salt_of(facts: Database) -> bytes:
    return bytes(scalar(facts, "SELECT salt FROM salt"))


def mark(salt: bytes, name: str) -> str:
    # So short that many names share it, but not so short that two of one user's sites are likely to.
    return hmac.digest(salt, name.encode(), "sha256")[:4].hex()


def site_marks(salt: bytes, site: str) -> list[str]:
    """The marks of all the names that take in the site."""
    host = host_of(site)
    labels, ports = host.split("."), _DEFAULT_PORTS if site == host else [site[len(host) :]]
    return [mark(salt, ".".join(labels[start:]) + port) for start in range(len(labels)) for port in ("", *ports)]


def id_hash(message_id: str) -> bytes:
    return hashlib.blake2b(message_id.encode(), digest_size=8).digest()
