"""What one visit adds to the report of its group of pages."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from pagetrail.activity.attention import Attention
from pagetrail.activity.entry import Entry
from pagetrail.activity.reading import Reading
from pagetrail.activity.visit_log import Seen, VisitLog

TallyKind = Literal["visit", "block", "record", "passage", "field", "stop", "submit", "rage", "dead", "step", "way"]
INTEREST_LEVELS = (None, "low", "medium", "high")
RAGE_CLICKS = 3
RAGE_GAP = 1_000
_PASSAGE_LENGTH = 300


class TallyItem(NamedTuple):
    """Something that is counted. `place` and `text` are, by kind:

    block: its id; record: its IRI; passage, rage and dead: the block's id and the passage or label; field, stop and
    submit: the form and the field; step: the ids of two blocks; way: the titles of two pages.
    """

    kind: TallyKind
    place: str = ""
    text: str = ""


class Tally(NamedTuple):
    """`page` is a version that shows the item, and `interest` indexes INTEREST_LEVELS."""

    page: int | None = None
    times: int = 1
    in_view: int = 0
    attention: int = 0
    interest: int = 0
    actions: int = 0
    clicks: int = 0


def page_group(reading: Reading | None) -> str:
    if reading is None:
        return "layout:"
    templates = sorted({outcome.template for outcome in reading.findings.extraction.outcomes if outcome.matched})
    return f"template:{', '.join(templates)}" if templates else f"layout:{reading.segmentation.layout}"


def visit_tallies(log: VisitLog, seen: Iterable[Seen]) -> dict[TallyItem, Tally]:
    tallies = {TallyItem("visit"): Tally(in_view=log.present)}
    for page, reading in seen:
        tallies[TallyItem("visit")] = Tally(page, in_view=log.present)
        tallies |= _loaded("block", (block.id for block in reading.segmentation.blocks), page, log.blocks)
        tallies |= _loaded("record", (record.iri for record in reading.findings.extraction.records), page, log.records)
    entries = sorted(log.entries.values(), key=lambda entry: (entry.time, entry.number))
    counts: defaultdict[TallyItem, int] = defaultdict(int)
    for item in (*_acts(entries, log.title), *_form_stops(entries), *_rages(entries), *_steps(entries)):
        counts[item] += 1
    return tallies | {item: Tally(times=times) for item, times in counts.items()}


def _loaded(kind: TallyKind, keys: Iterable[str], page: int, totals: Mapping[str, Attention]) -> dict[TallyItem, Tally]:
    def tally(total: Attention) -> Tally:
        interest = INTEREST_LEVELS.index(total.interest)
        return Tally(page, 1, total.in_view, round(total.attention), interest, total.actions, total.clicks)

    unseen = Tally(page)
    return {TallyItem(kind, key): tally(totals[key]) if key in totals else unseen for key in keys}


def _acts(entries: list[Entry], title: str) -> Iterable[TallyItem]:
    for entry in entries:
        if entry.action == "select" and entry.quote:
            yield TallyItem("passage", entry.block_id or "", entry.quote[:_PASSAGE_LENGTH])
        elif entry.action == "fill":
            yield TallyItem("field", entry.form, entry.label)
        elif entry.action == "submit":
            yield TallyItem("submit", entry.form)
        elif entry.action == "navigate" and entry.label:
            yield TallyItem("way", entry.label, title)
        elif entry.unanswered:
            yield TallyItem("dead", entry.block_id or "", entry.label)


def _form_stops(entries: list[Entry]) -> Iterable[TallyItem]:
    """The last field of each form that was filled in and then not submitted."""
    last = {entry.form: entry for entry in entries if entry.action in ("fill", "submit")}
    return (TallyItem("stop", entry.form, entry.label) for entry in last.values() if entry.action == "fill")


def _rages(entries: list[Entry]) -> Iterable[TallyItem]:
    """Quick clicks in a row on one thing. Those that the page answered each time, as a stepper does, are no rage."""
    clicks = (entry for entry in entries if entry.action == "click")
    for (block, label), same in groupby(clicks, lambda click: (click.block_id or "", click.label)):
        bursts: list[list[Entry]] = []
        for click in same:
            if not bursts or click.time - bursts[-1][-1].time > RAGE_GAP:
                bursts.append([])
            bursts[-1].append(click)
        for burst in bursts:
            if len(burst) >= RAGE_CLICKS and any(click.unanswered for click in burst):
                yield TallyItem("rage", block, label)


def _steps(entries: list[Entry]) -> Iterable[TallyItem]:
    blocks = [entry.block_id for entry in entries if entry.block_id and entry.action != "interest"]
    return (TallyItem("step", before, after) for before, after in pairwise(blocks) if before != after)
