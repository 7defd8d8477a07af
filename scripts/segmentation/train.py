"""Trains the stable method's models on labelled pages, and cross-validates them by site.

    python -m segmentation.train CORPUS [--folds 10] [--write]

CORPUS holds NAME.html.gz beside NAME.json: `blocks` (each with `elements`, `level` and `role`), and each element's
`parents` and `chars`. It needs scikit-learn.
"""

import argparse
import copy
import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import astuple, replace
from sklearn.ensemble import ExtraTreesClassifier, GradientBoostingClassifier

from benchmarks.pages import snapshots
from pagetrail.blocks import stable
from pagetrail.blocks.outline import LayoutOutline
from pagetrail.blocks.stable.cut import divide
from pagetrail.blocks.stable.features import PlaceFeatures, ShapeFeatures, place_features, shape_features
from pagetrail.blocks.stable.forest import Forest, Fork, Models
from pagetrail.blocks.stable.rules import CutRule, part_rule, region_rule
from pagetrail.blocks.stable.spans import Span, pieces_of, span_of
from pagetrail.blocks.stable.survey import Survey
from pagetrail.page.tree import PageTree

CREDIT = "Trained on Robert Kreuzer's dataset-popular and dataset-random (public domain)."
Labels = dict[str, Any]
# A span with its parent.
Placed = tuple[Span, Span]

# Each model's number of boosted trees, and of random ones. On so few pages, the two kinds err in different places.
BOOSTED_TREES = {"regions": 200, "parts": 200, "header": 0, "footer": 0}
RANDOM_TREES = {"regions": 80, "parts": 80, "header": 60, "footer": 60}
BOOSTED_OPTIONS = {
    "max_depth": 5,
    "max_features": 0.12,
    "min_weight_fraction_leaf": 0.008,
    "subsample": 0.5,
    "learning_rate": 0.028,
}
RANDOM_OPTIONS = {"max_depth": 9, "max_features": 0.4, "min_weight_fraction_leaf": 0.003}
# An example weighs its cost to this power, so that a few large ones do not decide everything.
BOOSTED_COST_POWER, RANDOM_COST_POWER = 0.5, 0.7
# What all the random trees' votes count together, beside the boosted trees' log-odds.
RANDOM_WEIGHT = 4
DECIMALS_KEPT = 3

# How much a span counts that the best cut never reaches.
OFF_PATH = 0.3
NEGLIGIBLE_COST = 1e-4
# Headers and footers are sought among spans that are no higher than this, or have no more of the page's text.
EDGE_HEIGHT, EDGE_TEXT_SHARE = 150, 0.1
# A wrong role costs more for a longer text, up to this length. A missed header or footer costs this many times more.
LONGEST_COSTED_TEXT = 300
MISS_FACTOR = 2
# How far a notice above the page pushes all else: in pixels, in characters, and as a share of the text.
NOTICE_HEIGHT, NOTICE_TEXT, NOTICE_TEXT_SHARE = 110, 100, 0.03


class Example(NamedTuple):
    """A span's features, the right answer, and what a wrong one costs."""

    features: ShapeFeatures | PlaceFeatures
    answer: bool
    cost: float


class BestCut(NamedTuple):
    """The best cut of a span: what it is worth, the examples that it gives, and the spans that it leaves whole."""

    worth: float
    examples: list[Example]
    spans: list[Placed]


@dataclass
class Sample:
    """A labelled page, and the examples that it gives for each model."""

    page: PageTree
    labels: Labels
    examples: dict[str, list[Example]]


def owners(blocks: list[Labels], parents: list[int]) -> list[int]:
    """For each element, the position of its innermost block, or -1."""
    listed = {element: position for position, block in enumerate(blocks) for element in block["elements"]}
    found: list[int] = []
    for element, parent in enumerate(parents):
        found.append(listed.get(element, found[parent] if parent >= 0 else -1))
    return found


def labelled_owners(labels: Labels, level: int) -> list[int]:
    return owners([block for block in labels["blocks"] if block["level"] <= level], labels["parents"])


def by_node(survey: Survey, by_element: list[int]) -> list[int]:
    """A list by element, in drawing order. The labels leave out the elements of frames."""
    return [by_element[element] if element < len(by_element) else 0 for element in survey.outline.numbers]


def together(cuts: list[BestCut]) -> BestCut:
    examples = [example for cut in cuts for example in cut.examples]
    return BestCut(sum(cut.worth for cut in cuts), examples, [span for cut in cuts for span in cut.spans])


def best_cut(survey: Survey, labels: Labels, level: int, rule: CutRule, tops: list[Placed]) -> BestCut:
    """The cut of the tops that is nearest to the labels of that level.

    BCubed precision and recall are sums over blocks, so each span's gain from splitting can be worked out.
    """
    owner, chars = by_node(survey, labelled_owners(labels, level)), by_node(survey, labels["chars"])
    sizes: Counter[int] = Counter()
    for block, size in zip(owner, chars, strict=True):
        sizes[block] += size

    def worth(span: Span) -> float:
        held: Counter[int] = Counter()
        for element in range(span.start, span.end):
            held[owner[element]] += chars[element]
        total = held.total()
        return sum(n * n * (1 / total + 1 / sizes[block]) for block, n in held.items() if n and block >= 0)

    def visit(span: Span, parent: Span, depth: int) -> BestCut:
        whole, pieces, span.depth = worth(span), pieces_of(survey, span), depth
        forced = rule(survey, span, pieces) if pieces else False
        if forced is False:
            return BestCut(whole, [], [(span, parent)])
        split = together([visit(piece, span, depth + 1) for piece in pieces])
        if forced:
            return split
        cost = abs(split.worth - whole) / sizes.total()
        own = Example(shape_features(survey, span, pieces, parent), split.worth > whole, cost)
        if own.answer:
            return split._replace(examples=[*split.examples, own])
        unreached = [example._replace(cost=example.cost * OFF_PATH) for example in split.examples]
        return BestCut(whole, [*unreached, own], [(span, parent)])

    cut = together([visit(span, parent, 0) for span, parent in tops])
    return cut._replace(examples=[example for example in cut.examples if example.cost > NEGLIGIBLE_COST])


def role_examples(survey: Survey, labels: Labels, role: str) -> list[Example]:
    inside = owners([block for block in labels["blocks"] if block["role"] == role], labels["parents"])
    inside, chars = by_node(survey, inside), by_node(survey, labels["chars"])
    page, examples = span_of(survey, [0]), []

    def is_large(survey: Survey, span: Span, pieces: list[Span]) -> bool:
        has_much_text = survey.length(span.start, span.end) > EDGE_TEXT_SHARE * survey.outline.length(0)
        return span.height > EDGE_HEIGHT and has_much_text

    for span, _, _ in divide(survey, page, page, is_large, []):
        elements = range(span.start, span.end)
        if total := sum(chars[element] for element in elements):
            is_inside = sum(chars[element] for element in elements if inside[element] >= 0) > total / 2
            features, cost = place_features(survey, span, page), min(total, LONGEST_COSTED_TEXT) ** 0.5
            if is_inside:
                cost *= MISS_FACTOR
            examples += [Example(features, is_inside, cost), Example(below_a_notice(features), is_inside, cost)]
    return examples


def below_a_notice(features: PlaceFeatures) -> PlaceFeatures:
    """The same span with a notice above the page, which must not change what is its header."""
    return replace(
        features,
        top=features.top + NOTICE_HEIGHT,
        bottom=features.bottom + NOTICE_HEIGHT,
        text_before=features.text_before + NOTICE_TEXT,
        share_of_text_before=features.share_of_text_before + NOTICE_TEXT_SHARE,
    )


def without_names(page: PageTree) -> PageTree:
    """The page with numbers for its classes and ids, so that the models learn to do without their words."""
    bare = PageTree(copy.copy(page.snapshot))
    for element in bare.elements:
        for name in {"class", "id"}.intersection(element.attrib):
            element.set(name, str(sum(map(ord, element.get(name, "")))))
    return bare


def read_sample(page: PageTree, labels: Labels) -> Sample:
    examples: dict[str, list[Example]] = {"regions": [], "parts": [], "header": [], "footer": []}
    for version in (page, without_names(page)):
        survey = Survey(LayoutOutline(version))
        whole = span_of(survey, [0])
        regions = best_cut(survey, labels, 1, region_rule, [(whole, whole)])
        examples["regions"] += regions.examples
        examples["parts"] += best_cut(survey, labels, 2, part_rule, regions.spans).examples
        examples["header"] += role_examples(survey, labels, "Header")
        examples["footer"] += role_examples(survey, labels, "Footer")
    return Sample(page, labels, examples)


def fit(examples: list[Example], boosted: int, random: int) -> Forest:
    """A forest with that many trees of each kind."""
    names = examples[0].features.__struct_fields__
    rows = [astuple(example.features) for example in examples]
    answers = [example.answer for example in examples]
    voters = ExtraTreesClassifier(random, random_state=0, **RANDOM_OPTIONS)
    voters.fit(rows, answers, sample_weight=[example.cost**RANDOM_COST_POWER for example in examples])

    def random_vote(shares: Sequence[float]) -> float:
        _, share_of_yes = shares
        return (share_of_yes - 0.5) * RANDOM_WEIGHT / random

    forest = [as_forks(each.tree_, names, random_vote) for each in voters]
    if boosted:
        model = GradientBoostingClassifier(n_estimators=boosted, init="zero", random_state=0, **BOOSTED_OPTIONS)
        model.fit(rows, answers, sample_weight=[example.cost**BOOSTED_COST_POWER for example in examples])
        steps = (each.tree_ for (each,) in model.estimators_)
        forest += [as_forks(tree, names, lambda step: step[0] * model.learning_rate) for tree in steps]
    return forest


def as_forks(tree: Any, names: Sequence[str], vote: Callable[[Any], float], node: int = 0) -> Fork | float:
    """One of scikit-learn's trees, with its features named. `vote` says what a leaf's values count."""
    if tree.children_left[node] < 0:
        return round(float(vote(tree.value[node, 0])), DECIMALS_KEPT)
    return Fork(
        feature=names[tree.feature[node]],
        threshold=round(float(tree.threshold[node]), DECIMALS_KEPT),
        at_most=as_forks(tree, names, vote, tree.children_left[node]),
        above=as_forks(tree, names, vote, tree.children_right[node]),
    )


def train(samples: list[Sample]) -> Models:
    forests = {}
    for name in RANDOM_TREES:
        examples = [example for sample in samples for example in sample.examples[name]]
        forests[name] = fit(examples, BOOSTED_TREES[name], RANDOM_TREES[name])
    return Models(CREDIT, **forests)


def bcubed(sample: Sample, models: Models, level: int) -> float:
    """How well the models' blocks down to that level agree with the labels, as F1 over characters."""
    outline = LayoutOutline(sample.page)
    parts = [part for part in stable.stable_parts(outline, models) if part.level <= level]
    blocks = [{"elements": [outline.numbers[root] for root in part.roots]} for part in parts]
    found = owners(blocks, sample.labels["parents"])
    both: Counter[tuple[int, int]] = Counter()
    for mine, theirs, size in zip(found, labelled_owners(sample.labels, level), sample.labels["chars"], strict=True):
        both[mine, theirs] += size
    found_sizes: Counter[int] = Counter()
    labelled_sizes: Counter[int] = Counter()
    for (mine, theirs), size in both.items():
        if mine >= 0:
            found_sizes[mine] += size
        if theirs >= 0:
            labelled_sizes[theirs] += size
    shared = [(mine, theirs, size) for (mine, theirs), size in both.items() if size and mine >= 0 and theirs >= 0]
    precision = sum(size * size / found_sizes[mine] for mine, _, size in shared) / (found_sizes.total() or 1)
    recall = sum(size * size / labelled_sizes[theirs] for _, theirs, size in shared) / (labelled_sizes.total() or 1)
    return 2 * precision * recall / (precision + recall or 1)


def read_corpus(corpus: Path) -> list[Sample]:
    files = sorted(corpus.rglob("*.html.gz"))
    labels = [json.loads(file.with_suffix("").with_suffix(".json").read_bytes()) for file in files]
    return [read_sample(PageTree(snapshot), each) for snapshot, each in zip(snapshots(files), labels, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--folds", type=int, default=10)
    parser.add_argument("--write", action="store_true", help="replace the shipped models")
    options = parser.parse_args()
    samples, scores = read_corpus(options.corpus), []
    for fold in range(options.folds):
        models = train([sample for position, sample in enumerate(samples) if position % options.folds != fold])
        scores += [(bcubed(each, models, 1), bcubed(each, models, 2)) for each in samples[fold :: options.folds]]
    if scores:
        print("On sites left out of training: top {:.3f}, fine {:.3f}".format(*map(fmean, zip(*scores, strict=True))))
    if options.write:
        Path(stable.__file__).with_name("models.json").write_bytes(msgspec.json.encode(train(samples)) + b"\n")


if __name__ == "__main__":
    main()
