"""Remembers that something was forgotten, without remembering what."""

import hmac
import secrets
from typing import NamedTuple

from pagetrail.sites import host_of
from pagetrail.store.database import Database

END_OF_TIME = 2**62


class Scope(NamedTuple):
    """Everything that meets all the conditions given. A site takes in its subdomains, and `until` is exclusive."""

    site: str | None = None
    visitor: str | None = None
    since: int = 0
    until: int = END_OF_TIME


def note_erasure(facts: Database, scope: Scope) -> None:
    salt = secrets.token_bytes(16)
    site, visitor = (name and _disguise(salt, name) for name in (scope.site, scope.visitor))
    facts.execute(
        "INSERT INTO erasures (salt, site, visitor, since, until) VALUES (?, ?, ?, ?, ?)",
        [salt, site, visitor, scope.since, scope.until],
    )


def was_erased(facts: Database, site: str, visitor: str, time: int) -> bool:
    erasures = facts.execute("SELECT salt, site, visitor FROM erasures WHERE since <= ?1 AND ?1 < until", [time])
    return any(
        erased_visitor in (None, _disguise(salt, visitor))
        and (erased_site is None or erased_site in (_disguise(salt, rule) for rule in _rules_covering(site)))
        for salt, erased_site, erased_visitor in erasures
    )


def _rules_covering(site: str) -> list[str]:
    host = host_of(site)
    labels = host.split(".")
    return [".".join(labels[start:]) + port for start in range(len(labels)) for port in {"", site[len(host) :]}]


def _disguise(salt: bytes, name: str) -> str:
    # So short that many names share it, but not so short that two of one user's sites are likely to.
    return hmac.digest(salt, name.encode(), "sha256")[:4].hex()
