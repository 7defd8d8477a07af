"""The selectors that sites have changed under, and the repairs proposed for them."""

import msgspec
from msgspec import Struct

from pagetrail.records.model import Drift
from pagetrail.storage.sqlite import Database


class Proposal(Struct):
    """What to do about a drift, as the latest page version showed it. `since` is the time of the first to show it."""

    drift: Drift
    since: int
    pages: int
    site: str

    @property
    def summary(self) -> str:
        drift = self.drift
        outcome = "was found again" if drift.state == "repaired" else "finds something else, so it gives nothing"
        return f'{drift.file}:{drift.line}: {drift.field or "the rows"} of "{drift.template}" {outcome}'

    @property
    def diff(self) -> list[str]:
        """The old selector and the new one, or nothing if no new one was found."""
        return [f"- {self.drift.selector}", f"+ {self.drift.xpath}"] if self.drift.xpath else []


def current_proposals(views: Database) -> list[Proposal]:
    """One for each drifted selector, unless a later page version gives its field as it used to."""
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
    return [
        Proposal(msgspec.json.decode(drift, type=Drift), since, seen, host)
        for drift, since, seen, host in views.execute(query)
    ]
