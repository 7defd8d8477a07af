"""The user's choices: settings, and where recording happens."""

import json
from typing import Literal, NamedTuple

from pagetrail.home import DEFAULT_PORT
from pagetrail.sites import covers
from pagetrail.storage.sqlite import Database, scalar

SiteState = Literal["allow", "off", "block", "automatic"]


class Settings(NamedTuple):
    """`size_cap` is in bytes. `templates_mark` stands for the dates in the template folder when a command read it.

    `last_edition` is when the latest study bundle was made.
    """

    everywhere: bool = False
    search_words: bool = True
    method: Literal["stable", "weight"] = "stable"
    size_cap: int | None = None
    port: int = DEFAULT_PORT
    templates_mark: int | None = 0
    last_edition: int = 0


def read_settings(facts: Database) -> Settings:
    rows = facts.execute("SELECT name, value FROM settings")
    return Settings(**{name: json.loads(value) for name, value in rows if name in Settings._fields})


def change_settings(facts: Database, **values: object) -> None:
    rows = [(name, json.dumps(value)) for name, value in values.items()]
    facts.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)


def sites_in(facts: Database, state: SiteState) -> list[str]:
    return [site for (site,) in facts.execute("SELECT site FROM sites WHERE state = ? ORDER BY site", [state])]


def set_site(facts: Database, site: str, state: SiteState) -> None:
    if state == "automatic":
        facts.execute("DELETE FROM sites WHERE site = ?", [site])
    else:
        facts.execute("INSERT OR REPLACE INTO sites VALUES (?, ?)", [site, state])


def blocking_rule(blocked: list[str], site: str) -> str | None:
    return next((rule for rule in blocked if covers(rule, site, subdomains=True)), None)


def home_secret(facts: Database, purpose: str) -> str:
    """A lasting secret for one purpose, which tells nothing of the others. No credential is ever exported."""
    import hmac
    import secrets

    query = "SELECT value FROM settings WHERE name = 'secret'"
    if not scalar(facts, query):
        facts.execute("INSERT OR IGNORE INTO settings VALUES ('secret', ?)", [json.dumps(secrets.token_hex(32))])
    return hmac.digest(scalar(facts, query).encode(), purpose.encode(), "sha256").hex()[:32]
