"""The selectors that sites have changed under, and the repairs proposed for them."""

import json
from typing import Any, NamedTuple

from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.storage.sqlite import Database


class Proposal(NamedTuple):
    """`drift` holds a Drift's fields, as they were on the latest page to show it. `since` is the first one's time."""

    drift: dict[str, Any]
    since: int
    pages: int
    site: str

    @property
    def summary(self) -> str:
        drift = self.drift
        outcome = "was found again" if drift["state"] == "repaired" else "finds something else, so it gives nothing"
        return f'{drift["file"]}:{drift["line"]}: {drift["field"] or "the rows"} of "{drift["template"]}" {outcome}'

    @property
    def diff(self) -> list[str]:
        return [f"- {self.drift['selector']}", f"+ {self.drift['xpath']}"] if self.drift["xpath"] else []


def current_proposals(views: Database) -> list[Proposal]:
    """A field that a later page gives as it used to has not drifted."""
    query = """
        SELECT drift, since, seen, host FROM (
            SELECT key, drift, page, max(time) AS latest, count(*) AS seen,
                (SELECT min(time) FROM drifts first WHERE first.key = drifts.key) AS since FROM drifts GROUP BY key
        ) drifted JOIN readings USING (page)
        WHERE NOT EXISTS (
            SELECT 1 FROM fields JOIN field_outcomes ON field = number
            WHERE (file, template, name)
                = (json_extract(drift, '$.file'), json_extract(drift, '$.template'), json_extract(drift, '$.field'))
                AND field_outcomes.found = 1 AND field_outcomes.time > latest)
        ORDER BY json_extract(drift, '$.file'), json_extract(drift, '$.line')"""
    return [Proposal(json.loads(drift), *rest) for drift, *rest in views.execute(query)]


def apply_proposal(views: Database, home: Home, key: str) -> Proposal:
    import msgspec

    from pagetrail.records.model import Drift
    from pagetrail.templates.repair.patch import patched

    proposal = next((each for each in current_proposals(views) if each.drift["key"] == key and each.diff), None)
    if proposal is None:
        raise PagetrailError("that repair is no longer proposed")
    path = home.templates / proposal.drift["file"]
    path.write_bytes(patched(path.read_bytes(), msgspec.convert(proposal.drift, Drift)))
    return proposal
