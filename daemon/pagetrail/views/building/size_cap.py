"""Keeps snapshots under the user's cap, by dropping the oldest page versions' content and keeping their readings."""

from pagetrail.facts.dropping import DropPlan, carry_out, excess_bytes, oldest_versions, plan_drop
from pagetrail.facts.kept import encode_kept
from pagetrail.storage.sqlite import Database, read_transaction
from pagetrail.views.pages.readings import load_reading

# These bound how long a step holds the facts' lock, for which acknowledgements wait.
_VERSIONS_A_STEP = 500
_BYTES_A_STEP = 2_000_000


def drop_oldest_snapshots(facts: Database, views: Database, cap: int) -> bool:
    """Takes a step towards `cap` bytes, and says whether there was one to take. The views must be up to date."""
    with read_transaction(views):
        plan = _plan_step(views, cap)
    if plan:
        carry_out(facts, plan)
    return plan is not None


def _plan_step(views: Database, cap: int) -> DropPlan | None:
    to_free = min(excess_bytes(views, cap), _BYTES_A_STEP)
    if to_free <= 0:
        return None
    kept: dict[int, bytes] = {}
    for version, size in oldest_versions(views, _VERSIONS_A_STEP):
        if to_free > 0 and (reading := load_reading(views, version)):
            kept[version] = encode_kept(reading)
            to_free -= size
    return plan_drop(views, kept) if kept else None
