"""Refits the weights of repair's clues, and measures them by cross-validation over sites.

    python -m repair.fit CORPUS... [--write]

Each candidate that repair weighs on a changed page is an observation: its clues, and whether it is the labelled
value. The weights are those of a logistic regression, which keeps each weight's sign and is drawn towards the weights
in force, so that a rare clue stays as it is. A third of the sites is set aside, and takes no part in any fit.
docs/benchmarks.md describes the corpora. Run it in scripts/. It needs SciPy.
"""

import argparse
import json
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.repair import clues, judge
from pagetrail.templates.repair.clues.expectation import Expectation, PageIndex
from pagetrail.templates.repair.clues.weights import Clue, weights
from pagetrail.templates.repair.field import STRONG
from pagetrail.templates.repair.search import candidates
from pagetrail.templates.resolve.library import Library
from repair.corpora import Trial, is_right, read_trials
from repair.scoring import Scores, learned_library, verdicts

_CANDIDATES_KEPT = 5
# Even odds are a little below what a repair needs, since a wrong value is worse than none.
_EVEN_ODDS = STRONG - 1

Weights = dict[Clue, float]


class Observed(NamedTuple):
    strengths: list[float]
    is_the_field: bool


class Prepared(NamedTuple):
    trial: Trial
    library: Library
    observed: list[Observed]


def prepare(trial: Trial) -> Prepared:
    library = learned_library(trial)
    return Prepared(trial, library, list(observations(trial, library)))


def observations(trial: Trial, library: Library) -> Iterator[Observed]:
    rules = [rule for site in library.sites.values() for plan in site.plans.values() for rule in plan.fields]
    for case in trial.cases:
        index = PageIndex(TextOutline(case.page))
        for planned in rules:
            field, root = planned.attribute_name, case.page.root
            if not planned.evidence or not (true := case.fields.get(field)):
                continue
            expected = Expectation(index, planned.evidence, field, root)
            for candidate in candidates(expected, planned.rule, root)[:_CANDIDATES_KEPT]:
                strengths = dict.fromkeys(Clue, 0.0)
                for clue, strength in judge.observe(expected, candidate.spots, candidate.texts):
                    strengths[clue] += strength
                is_the_field = all(any(is_right(field, text, each) for each in true) for text in candidate.texts)
                yield Observed(list(strengths.values()), is_the_field)


def fit(observed: Sequence[Observed], prior: Weights, pull: float) -> Weights:
    """`pull` is what it costs, in log-likelihood, to move a weight by 1 from its prior."""
    strengths = np.array([each.strengths for each in observed])
    truth = np.array([each.is_the_field for each in observed], dtype=float)
    start = np.array([prior[clue] for clue in Clue])

    def cost_and_slope(trying: np.ndarray) -> tuple[float, np.ndarray]:
        odds, moved = strengths @ trying - _EVEN_ODDS, trying - start
        cost = np.sum(np.logaddexp(0, odds) - truth * odds) + pull * moved @ moved
        return float(cost), strengths.T @ (expit(odds) - truth) + 2 * pull * moved

    signs = [(0.1, None) if weight > 0 else (None, -0.1) for weight in start]
    best = minimize(cost_and_slope, start, jac=True, method="L-BFGS-B", bounds=signs).x
    return {clue: round(float(weight), 1) for clue, weight in zip(Clue, best, strict=True)}


def score(trials: Sequence[Prepared], tried: Weights, scores: Scores) -> Scores:
    """Adds what extraction gives with these weights."""
    weights().update(tried)
    for trial, library, _ in trials:
        for verdict in verdicts(trial, library):
            scores.add(trial, verdict)
    return scores


def cross_validate(trials: Sequence[Prepared], prior: Weights, pull: float, folds: int) -> Scores:
    """Scores each site with weights that were fitted without it."""

    def fold_of(each: Prepared) -> int:
        return zlib.adler32(each.trial.site.encode()) % folds

    scores = Scores()
    for fold in range(folds):
        if others := [observed for each in trials if fold_of(each) != fold for observed in each.observed]:
            score([each for each in trials if fold_of(each) == fold], fit(others, prior, pull), scores)
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS")
    parser.add_argument("--sites", type=int, default=120, help="the most sites of a corpus to fit on, and to set aside")
    parser.add_argument("--folds", type=int, default=4)
    parser.add_argument("--pull", type=float, default=20, help="how strongly the weights in force hold")
    parser.add_argument("--write", action="store_true", help="replace weights.json")
    options = parser.parse_args()
    for corpus in options.corpora:
        if not (corpus / "truth.json.gz").exists() and not any(corpus.glob("*/truth.json")):
            parser.error(f"{corpus} has neither a truth.json.gz nor folders with a truth.json")

    def read(*, set_aside: bool) -> Iterator[Trial]:
        for corpus in options.corpora:
            yield from read_trials(corpus, options.sites, set_aside=set_aside)

    prior, trials = dict(weights()), list(map(prepare, read(set_aside=False)))
    observed = [observed for each in trials for observed in each.observed]
    if not observed:
        parser.error("these corpora give nothing to fit on")
    print(f"The weights in force:\n{score(trials, prior, Scores())}")
    print(f"Refitted, by cross-validation:\n{cross_validate(trials, prior, options.pull, options.folds)}")
    fitted = fit(observed, prior, options.pull)
    trials.clear()

    before, after = Scores(), Scores()
    for trial in read(set_aside=True):
        unseen = [Prepared(trial, learned_library(trial), [])]
        score(unseen, prior, before)
        score(unseen, fitted, after)
    print(f"Sites set aside, with the weights in force:\n{before}\nSites set aside, refitted:\n{after}")
    print(
        "Changes:",
        ", ".join(f"{clue.name} {prior[clue]} to {fitted[clue]}" for clue in Clue if fitted[clue] != prior[clue]),
    )
    if options.write:
        written = json.dumps({clue.name: weight for clue, weight in fitted.items()}, indent=2)
        Path(clues.__file__).with_name("weights.json").write_text(written + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
