"""Remembers which graphs each Graph Store has, without remembering its address.

Any part of an address may be a token, and a new token may be new in any part. So a store has two keys, both
hashes. Its own leaves out only what is named as a credential, and says what need not be sent again. That of its
family also leaves out what might be one, and says what must be removed, which does no harm where it never was.
"""

import hashlib
import hmac
import re
from collections import defaultdict

from yarl import URL

from pagetrail.facts.settings import home_secret
from pagetrail.storage.sqlite import Database

# In place of a digest: the graph may or may not have arrived; or it is gone here, but not yet in the whole family.
UNSURE, REMOVED = "", "removed"
_CREDENTIAL = re.compile(r"(?i)token|key(?!space)|secret|pass|pwd|auth|sig|credential|jwt|bearer|session|^user")
_STORE_NAME = re.compile(r"(?i)repo|dataset|database|^(db|ds|ns)$|space|store|tenant|project")
_PLAIN_STEP = re.compile(r"(?:[A-Z]?[a-z]*[._-]?){0,3}\d{0,2}")
_LONGEST_PLAIN_STEP = 19
_SITE_GRAPH = "urn:pagetrail:site:"
# In place of a store's own key, for what a backup said of its family.
_RESTORED = "restored"
_HIDDEN = "hidden:"
_FAMILY_DIGITS = 32
_SALT_BYTES = 4


class Published:
    """What has been sent to the store at an address. The caller holds the facts' transaction while it notes any."""

    def __init__(self, facts: Database, url: URL) -> None:
        self._facts = facts
        steps = [step for step in url.parts[1:] if step]
        query = sorted((name, value) for name, value in url.query.items() if name != "graph")
        naming = [(name, value) for name, value in query if _STORE_NAME.search(name) and not _CREDENTIAL.search(name)]
        others = [(name, value) for name, value in query if not _CREDENTIAL.search(name)]
        self._address = repr((url.host, url.port, _plain_steps(steps), naming))
        self._family = hashlib.sha256(self._address.encode()).hexdigest()[:_FAMILY_DIGITS]
        self.key = f"{self._family} {home_secret(facts, f'store {(self._address, steps, others)}')}"

    def digests(self) -> dict[str, str]:
        """The digest of each graph that this store may have, by its IRI."""
        family = self._facts.execute("SELECT iri FROM published WHERE store GLOB ?", [f"{self._family} *"])
        known = {iri: UNSURE for (iri,) in family}
        known |= self._facts.execute("SELECT iri, digest FROM published WHERE store = ?", [self.key])
        return {self._revealed(iri): digest for iri, digest in known.items() if digest != REMOVED}

    def note(self, digests: dict[str, str]) -> None:
        """Remembers what the store now has of these graphs: a digest, `UNSURE` or `REMOVED`."""
        rows = [(self.key, self._hidden(iri), digest) for iri, digest in digests.items()]
        self._facts.executemany("INSERT OR REPLACE INTO published (store, iri, digest) VALUES (?, ?, ?)", rows)
        # This store now answers for what a backup said of it.
        restored = [(f"{self._family} {_RESTORED}", iri) for _, iri, _ in rows]
        self._facts.executemany("DELETE FROM published WHERE store = ? AND iri = ?", restored)

    def drop_removed(self) -> None:
        """Drops the rows of the graphs that are gone from the whole family."""
        query = """
            DELETE FROM published WHERE store GLOB ?1
                AND iri NOT IN (SELECT iri FROM published WHERE store GLOB ?1 AND digest != ?2)"""
        self._facts.execute(query, [f"{self._family} *", REMOVED])

    def _hidden(self, iri: str) -> str:
        """A graph's IRI as it is stored.

        That of a site's graph is masked: it names the site, yet must outlast erasing, to be removed from the store.
        """
        if not iri.startswith(_SITE_GRAPH):
            return iri
        salt = hmac.digest(self._address.encode(), iri.encode(), "sha256")[:_SALT_BYTES].hex()
        return f"{_HIDDEN}{salt}:{self._masked(iri.encode(), salt).hex()}"

    def _revealed(self, stored: str) -> str:
        if not stored.startswith(_HIDDEN):
            return stored
        _, salt, masked = stored.split(":")
        return self._masked(bytes.fromhex(masked), salt).decode(errors="replace")

    def _masked(self, data: bytes, salt: str) -> bytes:
        """Masks or unmasks the bytes, with a key that only the store's address gives."""
        mask = hashlib.shake_256(f"{salt} {self._address}".encode()).digest(len(data))
        return bytes(byte ^ bits for byte, bits in zip(data, mask, strict=True))


def published_by_family(facts: Database) -> dict[str, list[str]]:
    """For a backup: the graphs that each family of stores may have. A family's key owes nothing to a token."""
    families = defaultdict(list)
    query = "SELECT DISTINCT substr(store, 1, instr(store, ' ') - 1), iri FROM published WHERE digest != ?"
    for family, iri in facts.execute(query, [REMOVED]):
        families[family].append(iri)
    return families


def restore_published(facts: Database, family: str, iris: list[str]) -> None:
    """Notes from a backup that a family of stores may have these graphs."""
    rows = [(f"{family} {_RESTORED}", iri, UNSURE) for iri in iris]
    facts.executemany("INSERT OR IGNORE INTO published (store, iri, digest) VALUES (?, ?, ?)", rows)


def _plain_steps(steps: list[str]) -> list[str]:
    """The steps of a path, with a star for each that looks like a token, or follows a word such as `token`."""
    return [
        step if _is_plain(step) and not _CREDENTIAL.search(f"{before} {step}") else "*"
        for before, step in zip(["", *steps], steps, strict=False)
    ]


def _is_plain(step: str) -> bool:
    return len(step) <= _LONGEST_PLAIN_STEP and bool(_PLAIN_STEP.fullmatch(step))
