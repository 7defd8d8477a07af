"""Learns a trial's template, and counts what it gives on each changed page."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pagetrail.templates.apply.extract import extract
from pagetrail.templates.learn.examples import learn_from_examples
from pagetrail.templates.learn.writing import new_file
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.resolve.library import Library
from repair.corpora import Case, Trial, is_right

TEMPLATE = "item"


class Verdict(NamedTuple):
    case: Case
    field: str
    values: list[str]
    outcome: Literal["right", "wrong", "empty"]


def learned_library(trial: Trial) -> Library:
    sketch, _ = learn_from_examples(TEMPLATE, trial.examples)
    return Library([read_template_file("item.icdl", new_file(sketch))])


def verdicts(trial: Trial, library: Library) -> Iterator[Verdict]:
    """A verdict for each field on each changed page, if the field was right before the change."""
    fit: list[str] = []
    for case in trial.cases:
        records = extract(case.page, library, use=TEMPLATE).records
        found = {name: field.values for record in records for name, field in record.fields.items()}
        if case.change == "unchanged":
            fit = [name for name, true in case.fields.items() if true and set(found.get(name, ())) == set(true)]
            continue
        for name in fit:
            if true := case.fields.get(name):
                values = found.get(name, [])
                if not all(any(is_right(name, value, each) for each in true) for value in values):
                    yield Verdict(case, name, values, "wrong")
                else:
                    is_whole = len(set(values)) >= len(set(true)) or case.change == "removed"
                    yield Verdict(case, name, values, "right" if is_whole else "empty")


class Scores:
    """The outcomes for each corpus and change. Those of a rebuilt page are kept by field."""

    def __init__(self) -> None:
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, trial: Trial, verdict: Verdict) -> None:
        change = verdict.case.change
        field = f", {verdict.field}" if change == "rebuilt" else ""
        self._counts[f"{trial.corpus}: {change}{field}"][verdict.outcome] += 1

    def __str__(self) -> str:
        return "\n".join(
            f"  {name:36}{count.total():5} cases, {count['right'] / count.total():.3f} right,"
            f" {count['wrong'] / count.total():.3f} wrong"
            for name, count in sorted(self._counts.items())
        )
