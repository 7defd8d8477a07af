"""Turns all that has changed under a template into one change of its file, which is checked before it is offered."""

from collections import defaultdict
from collections.abc import Iterator
from threading import Lock
from typing import NamedTuple

from cachetools import TTLCache
from msgspec import Struct
from msgspec.structs import replace

from pagetrail.errors import PagetrailError
from pagetrail.facts.repairs import version_in_force
from pagetrail.facts.template_history import TemplateHistory
from pagetrail.records.iris import digest
from pagetrail.records.model import Drift
from pagetrail.storage.sqlite import Database, scalar
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.repair.patch import patched
from pagetrail.templates.resolve.library import Library
from pagetrail.views.outcomes.checking import RepairCheck, check_repair, pages_to_check
from pagetrail.views.outcomes.drifts import Redesign
from pagetrail.views.outcomes.trial import TemplateTrial
from pagetrail.views.progress import progress
from pagetrail.wording import counted

_MOST_VARIANTS = 3
_REMEMBERED_PROPOSALS = 50
_REMEMBERED_SECONDS = 60


class SelectorChange(Struct):
    """`field` is empty for a selector of rows."""

    field: str
    line: int
    old: str
    new: str

    @property
    def name(self) -> str:
        return self.field or "the rows"


class Proposal(Struct):
    """One template's repair. `key` stands for these very changes, which are offered unless there is a `refusal`.

    `pages` have shown the redesign, the first of them at `since`. `unmended` fields have changed too, but no
    selector was found for them. `stored_pages` counts all the template's pages, of which `check` may have tried some.
    """

    key: str
    file: str
    template: str
    site: str
    since: int
    pages: int
    changes: list[SelectorChange]
    unmended: list[str]
    stored_pages: int
    check: RepairCheck
    refusal: str

    @property
    def summary(self) -> str:
        names = ", ".join(dict.fromkeys(change.name for change in self.changes))
        return f'{self.file}: the site has changed under "{self.template}"' + (
            f"; found again: {names}" if names else ""
        )

    @property
    def diff(self) -> list[str]:
        return [line for change in self.changes for line in (f"- {change.old}", f"+ {change.new}")]

    @property
    def verdict(self) -> str:
        """What the check says."""
        if self.refusal:
            return f"No repair is offered, since {self.refusal}. Point at the values again, or edit the template."
        new, old = self.check.new_pages, self.check.old_pages
        pages = counted(self.stored_pages, "stored page")
        tried = pages if new + old == self.stored_pages else f"{new + old:,} of {pages}"
        unmended = f" No selector was found for {', '.join(self.unmended)}." if self.unmended else ""
        return f"Checked on {tried}, {new:,} of them changed: no value is lost or replaced.{unmended}"


class RepairPlan(NamedTuple):
    """A proposal, with its file's content before and after."""

    proposal: Proposal
    before: bytes
    after: bytes


# The popup and the dashboard ask every second or two.
_remembered: TTLCache[str, RepairPlan | None] = TTLCache(_REMEMBERED_PROPOSALS, _REMEMBERED_SECONDS)
_planning = Lock()


def plan_repair(views: Database, redesign: Redesign, most_pages: int) -> RepairPlan | None:
    """None if the drifted selectors are no longer in the file, and its pages have yet to be read again."""
    pages = pages_to_check(views, redesign)
    state = (
        scalar(views, "SELECT max(number) FROM template_versions"),
        progress(views, "epoch"),
        progress(views, "revisions"),
    )
    question = digest(state, redesign.file, redesign.template, len(redesign.sightings), pages)
    with _planning:
        known = _remembered.get(question)
    if known and (known.proposal.refusal or _pages_tried(known.proposal) >= min(most_pages, len(pages))):
        return known
    plan = _plan(views, redesign, pages, most_pages)
    with _planning:
        _remembered[question] = plan
    return plan


def _pages_tried(proposal: Proposal) -> int:
    return proposal.check.new_pages + proposal.check.old_pages


def _plan(views: Database, redesign: Redesign, pages: list[int], most_pages: int) -> RepairPlan | None:
    """The first variant that passes the check, or else the latest page's, with the reason why it does not."""
    history = TemplateHistory(views)
    if (version := version_in_force(views, redesign.file)) is None:
        return None
    if not (seen := _drifts_by_rule(redesign, history.current(version.host))):
        return None
    unmended = [drifts[0].field or "the rows" for drifts in seen if not any(drift.xpath for drift in drifts)]
    refused = None
    for drifts in _variants(seen):
        check, after = RepairCheck(), version.content
        try:
            if not drifts:
                raise PagetrailError(f"the selector of {', '.join(unmended)} no longer fits, and no other was found")
            after = _mended(version.content, drifts)
            trial = TemplateTrial(views, history, read_template_file(redesign.file, after))
            check = check_repair(views, trial, redesign, drifts, pages[:most_pages])
            refusal = check.refusal if check.new_pages or check.harms else "no changed page is stored to check it on"
        except PagetrailError as error:
            refusal = str(error)
        proposal = Proposal(
            key=digest(redesign.file, [(drift.key, drift.xpath) for drift in drifts]),
            file=redesign.file,
            template=redesign.template,
            site=version.host,
            since=redesign.since,
            pages=len(redesign.pages),
            changes=[SelectorChange(drift.field, drift.line, drift.selector, drift.xpath) for drift in drifts],
            unmended=unmended,
            stored_pages=len(pages),
            check=check,
            refusal=refusal,
        )
        if not refusal:
            return RepairPlan(proposal, version.content, after)
        refused = refused or RepairPlan(proposal, version.content, version.content)
    return refused


def _drifts_by_rule(redesign: Redesign, library: Library) -> list[list[Drift]]:
    """For each rule that is still in the file, its different drifts, newest first and at the line where it is now."""
    lines = {planned.key: planned.rule.line for planned in library.rules()}
    seen: defaultdict[str, dict[str, Drift]] = defaultdict(dict)
    for drift in (sighting.drift for sighting in redesign.sightings):
        if drift.key in lines and drift.xpath not in seen[drift.key]:
            seen[drift.key][drift.xpath] = replace(drift, line=lines[drift.key])
    return [list(seen[key].values()) for key in sorted(seen, key=lines.__getitem__)]


def _variants(seen: list[list[Drift]]) -> Iterator[list[Drift]]:
    """Pages may each have suggested another selector: the latest ones first, then earlier ones, then all together."""
    choices = [found for drifts in seen if (found := [drift for drift in drifts if drift.xpath][:_MOST_VARIANTS])]
    most = max(map(len, choices), default=1)
    for rank in range(most):
        yield [drifts[min(rank, len(drifts) - 1)] for drifts in choices]
    if most > 1:
        yield [_united(drifts) for drifts in choices]


def _united(drifts: list[Drift]) -> Drift:
    if len(drifts) == 1:
        return drifts[0]
    return replace(drifts[0], xpath=" | ".join(drift.xpath for drift in drifts), evidence={})


def _mended(content: bytes, drifts: list[Drift]) -> bytes:
    # From the end, so that the lines of those still to come stay as they are.
    for drift in reversed(drifts):
        content = patched(content, drift)
    if not read_template_file("", content).usable:
        raise PagetrailError("the new selectors would break the file")
    return content
