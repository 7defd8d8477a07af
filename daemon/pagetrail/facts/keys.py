"""The keys with which browsers prove themselves, and their roles.

A browser's key names its visitor. A key without a visitor only enrols browsers, and gives them its own role: it is
either a code, which works once, or the lasting one in the paired folder.
"""

import secrets
from typing import NamedTuple

from pagetrail.errors import PagetrailError
from pagetrail.facts.visitors import add_visitor
from pagetrail.protocol.roles import KeyRole
from pagetrail.protocol.signing import key_id_of
from pagetrail.storage.sqlite import Database, scalar, transaction
from pagetrail.times import now

CODE_MINUTES = 10
_CODE_BYTES = 12
_FOLDER_SECRET_BYTES = 32
_IS_FOLDER_KEY = "visitor ISNULL AND expires ISNULL"


class Key(NamedTuple):
    """Only a code `expires`. `has_folder` is true if the key's browser can read the paired folder."""

    id: str
    secret: str
    role: KeyRole
    visitor: str | None = None
    expires: int | None = None
    disconnected: bool = False
    has_folder: bool = False


def find_key(facts: Database, key_id: str) -> Key | None:
    return _key_where(facts, "id = ? AND (expires ISNULL OR expires > ?)", key_id, now())


def visitors_key(facts: Database, visitor: str) -> Key | None:
    return _key_where(facts, "visitor = ?", visitor)


def folder_key(facts: Database) -> Key:
    """The key in the paired folder. It is made when it is first asked for."""
    if key := _key_where(facts, _IS_FOLDER_KEY):
        return key
    with transaction(facts):
        secret = secrets.token_hex(_FOLDER_SECRET_BYTES)
        return _key_where(facts, _IS_FOLDER_KEY) or _store(facts, Key(key_id_of(secret), secret, "owner"))


def add_code(facts: Database, role: KeyRole) -> Key:
    secret = secrets.token_hex(_CODE_BYTES)
    return _store(facts, Key(key_id_of(secret), secret, role, expires=now() + CODE_MINUTES * 60_000))


def enrol(facts: Database, enroller: Key, visitor: str, secret: str, browser: str) -> None:
    """Gives a browser its key, with the enroller's role. The caller holds the transaction."""
    by_folder = enroller.expires is None
    facts.execute("DELETE FROM keys WHERE expires < ?", [now()])
    key = find_key(facts, key_id_of(secret))
    if key is None:
        _check_unclaimed(facts, visitor, browser, enroller.role)
        key = Key(key_id_of(secret), secret, enroller.role, visitor, has_folder=by_folder)
    elif (key.visitor, key.secret) != (visitor, secret):
        raise PagetrailError("that secret is taken; enrol with a new one")
    elif by_folder:
        # A retry. It takes a code, which the user hands over, to change a role or undo a disconnection.
        return
    add_visitor(facts, visitor, browser)
    set_role(facts, key._replace(disconnected=False), enroller.role)
    if not by_folder:
        facts.execute("DELETE FROM keys WHERE id = ?", [enroller.id])


def set_role(facts: Database, key: Key, role: KeyRole) -> None:
    """Stores a key with this role. The paired folder's key follows a recorder that can read it, and so enrol anew."""
    _store(facts, key._replace(role=role))
    if key.has_folder and role != "owner":
        facts.execute(f"UPDATE keys SET role = ? WHERE {_IS_FOLDER_KEY}", [role])


def recorders_with_folder(facts: Database) -> list[str]:
    """The names of the recorders that can read the paired folder."""
    query = "SELECT name FROM keys JOIN visitors ON visitors.id = visitor WHERE has_folder AND role = 'recorder'"
    return sorted(name for (name,) in facts.execute(query))


def disconnect(facts: Database, visitor: str) -> None:
    """Takes nothing more from a browser. Its key stays, so that it can be told why it is refused."""
    facts.execute("UPDATE keys SET disconnected = 1 WHERE visitor = ?", [visitor])


def _check_unclaimed(facts: Database, visitor: str, browser: str, role: KeyRole) -> None:
    """A new key is for a new visitor, with one exception.

    Backups hold no keys, so an owner's browser may carry on as a visitor who has none and was of the same make.
    """
    known_browser = scalar(facts, "SELECT browser FROM visitors WHERE id = ?", visitor)
    carries_on = role == "owner" and browser != "" and known_browser == browser
    if visitors_key(facts, visitor) or (known_browser is not None and not carries_on):
        raise PagetrailError("that visitor's id is taken; enrol with a new one")


def _key_where(facts: Database, condition: str, *values: object) -> Key | None:
    query = f"SELECT id, secret, role, visitor, expires, disconnected, has_folder FROM keys WHERE {condition}"
    if (row := facts.execute(query, values).fetchone()) is None:
        return None
    key_id, secret, role, visitor, expires, disconnected, has_folder = row
    return Key(key_id, secret, role, visitor, expires, bool(disconnected), bool(has_folder))


def _store(facts: Database, key: Key) -> Key:
    query = """
        INSERT OR REPLACE INTO keys (id, secret, role, visitor, expires, disconnected, has_folder)
        VALUES (:id, :secret, :role, :visitor, :expires, :disconnected, :has_folder)"""
    facts.execute(query, key._asdict())
    return key
