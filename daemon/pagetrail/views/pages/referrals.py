"""Which templates apply to a page version: its host's, and those to which a link on another page refers it."""

from typing import Literal

import msgspec

from pagetrail.facts.template_history import TemplateHistory
from pagetrail.records.model import Referral
from pagetrail.storage.sqlite import Database, column, scalar
from pagetrail.views.work import enqueue


def referrals_to(views: Database, address: str) -> list[Referral]:
    stored = column(views, "SELECT DISTINCT referral FROM referrals WHERE address = ? ORDER BY referral", address)
    return [msgspec.msgpack.decode(referral, type=Referral) for referral in stored]


def replace_referrals(views: Database, templates: TemplateHistory, version: int, referrals: list[Referral]) -> None:
    """Stores the referrals that a page version makes, and queues the page versions for which that changes anything."""
    before = set(views.execute("DELETE FROM referrals WHERE page = ? RETURNING address, referral", [version]))
    after = {(referral.address, msgspec.msgpack.encode(referral)) for referral in referrals}
    rows = [(address, referral, version) for address, referral in after]
    views.executemany("INSERT INTO referrals (address, referral, page) VALUES (?, ?, ?)", rows)
    for address in {address for address, _ in before ^ after}:
        enqueue_affected(views, templates, "address", address)


def enqueue_affected(views: Database, templates: TemplateHistory, by: Literal["host", "address"], value: str) -> None:
    """Queues the page versions of a host or an address on which the templates could now find something else."""
    query = f"""
        SELECT page, host, address, url, fingerprint, time FROM readings JOIN pages ON number = page
        WHERE {by} = ? AND kept ISNULL"""
    has_referrals = scalar(views, "SELECT 1 FROM referrals LIMIT 1")
    affected = []
    for version, host, address, url, fingerprint, time in views.execute(query, [value]).fetchall():
        referrals = referrals_to(views, address) if has_referrals else []
        if templates.current(host).fingerprint(url, referrals) != fingerprint:
            affected.append((version, time))
    enqueue(views, "page", affected)
