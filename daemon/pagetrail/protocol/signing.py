"""How a browser and the daemon show that they know a secret without sending it. Hello and Welcome give the texts."""

import hashlib
import hmac

_KEY_ID_DIGITS = 16


def key_id_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:_KEY_ID_DIGITS]


def sign(secret: str, text: str) -> str:
    return hmac.digest(secret.encode(), text.encode(errors="replace"), "sha256").hex()


def same(given: str, expected: str) -> bool:
    """Compares in a time that tells nothing of `expected`."""
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())
