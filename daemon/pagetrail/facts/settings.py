"""The user's choices: settings, and where recording happens."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple
lazy import hmac
lazy import secrets

from pagetrail.home import DEFAULT_PORT
from pagetrail.sites import SiteState, covers
from pagetrail.storage.sqlite import Database, scalar

_SECRET_DIGITS = 32


class Settings(NamedTuple):
    """The user's settings, and the few other values that a data folder remembers.

    `size_cap` is in bytes. `templates_mark` stands for the dates in the template folder when a command read it.
    `template_hosts` are those on which it switches addresses on, noted so that listing them needs no parser.
    `last_edition` is when the latest study bundle was made.
    """

    everywhere: bool = False
    search_words: bool = True
    method: Literal["stable", "weight"] = "stable"
    size_cap: int | None = None
    port: int = DEFAULT_PORT
    templates_mark: int | None = 0
    template_hosts: Sequence[str] = ()
    last_edition: int = 0


def read_settings(facts: Database) -> Settings:
    rows = facts.execute("SELECT name, value FROM settings")
    return Settings(**{name: json.loads(value) for name, value in rows if name in Settings._fields})


def change_settings(facts: Database, **values: object) -> None:
    rows = [(name, json.dumps(value)) for name, value in values.items()]
    facts.executemany("INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)", rows)


def sites_in(facts: Database, state: SiteState) -> list[str]:
    return [site for (site,) in facts.execute("SELECT site FROM sites WHERE state = ? ORDER BY site", [state])]


def set_site(facts: Database, site: str, state: SiteState) -> None:
    if state == "automatic":
        facts.execute("DELETE FROM sites WHERE site = ?", [site])
    else:
        facts.execute("INSERT OR REPLACE INTO sites (site, state) VALUES (?, ?)", [site, state])


def blocking_rule(blocked: list[str], site: str) -> str | None:
    """The first of the blocked sites that takes in this one."""
    return next((rule for rule in blocked if covers(rule, site, subdomains=True)), None)


def home_secret(facts: Database, purpose: str) -> str:
    """A lasting secret for one purpose, which tells nothing of the others. No credential is ever exported."""
    query = "SELECT value FROM settings WHERE name = 'secret'"
    if not scalar(facts, query):
        facts.execute(
            "INSERT OR IGNORE INTO settings (name, value) VALUES ('secret', ?)", [json.dumps(secrets.token_hex(32))]
        )
    return hmac.digest(scalar(facts, query).encode(), purpose.encode(), "sha256").hex()[:_SECRET_DIGITS]
