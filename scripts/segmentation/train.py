"""Trains the stable method's models on labelled pages, and cross-validates them by site.

    python -m segmentation.train CORPUS [--folds 10] [--write]

CORPUS holds NAME.html.gz beside NAME.json: `blocks` (each with `elements`, `level` and `role`), and each element's
`parents` and `chars`. It needs scikit-learn.
"""

import argparse
import copy
import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import msgspec
from sklearn.ensemble import ExtraTreesClassifier, GradientBoostingClassifier

from benchmarks.pages import snapshots
from pagetrail.blocks import stable
from pagetrail.blocks.outline import LayoutOutline
from pagetrail.blocks.stable.cut import CutRule, divide, part_rule, region_rule
from pagetrail.blocks.stable.features import place_features, shape_features
from pagetrail.blocks.stable.forest import Forest, Models
from pagetrail.blocks.stable.spans import Span, pieces_of, span_of
from pagetrail.blocks.stable.survey import Survey
from pagetrail.page.tree import PageTree

CREDIT = "Trained on Robert Kreuzer's dataset-popular and dataset-random (public domain)."
# Features, the right answer, and what a wrong one costs.
Example = tuple[list[float], bool, float]
# A span with its parent.
Placed = tuple[Span, Span]
Labels = dict[str, Any]
# Each model's number of boosted trees, and of random ones. On so few pages, the two kinds err in different places.
SIZES = {"regions": (120, 40), "parts": (120, 40), "header": (0, 30), "footer": (0, 30)}
# What all the random trees' votes count together, beside the boosted trees' log-odds.
RANDOM_WEIGHT = 4
# How much a span counts that the best cut never reaches.
OFF_PATH = 0.3
# What a notice adds to the features for the top, the bottom and the text before.
NOTICE = {0: 110, 1: 110, 7: 0.03, 9: 100}


@dataclass
class Sample:
    page: PageTree
    labels: Labels
    examples: dict[str, list[Example]]


def owners(blocks: list[Labels], parents: list[int]) -> list[int]:
    listed = {element: position for position, block in enumerate(blocks) for element in block["elements"]}
    found: list[int] = []
    for element, parent in enumerate(parents):
        found.append(listed.get(element, found[parent] if parent >= 0 else -1))
    return found


def labelled_owners(labels: Labels, level: int) -> list[int]:
    return owners([block for block in labels["blocks"] if block["level"] <= level], labels["parents"])


def by_node(survey: Survey, by_element: list[int]) -> list[int]:
    """The labels leave out the elements of frames."""
    return [by_element[element] if element < len(by_element) else 0 for element in survey.outline.numbers]


def split_examples(
    survey: Survey, labels: Labels, level: int, rule: CutRule, tops: list[Placed]
) -> tuple[list[Example], list[Placed]]:
    """The examples below the tops, and the best cut of them.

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

    def visit(span: Span, parent: Span, depth: int) -> tuple[float, list[Example], list[Placed]]:
        whole, pieces, span.depth = worth(span), pieces_of(survey, span), depth
        forced = bool(pieces) and rule(survey, span, pieces)
        if forced is False:
            return whole, [], [(span, parent)]
        results = [visit(piece, span, depth + 1) for piece in pieces]
        split, examples = sum(result[0] for result in results), [each for result in results for each in result[1]]
        cut = [each for result in results for each in result[2]]
        if forced:
            return split, examples, cut
        if split <= whole:
            examples, cut = (
                [(features, answer, cost * OFF_PATH) for features, answer, cost in examples],
                [(span, parent)],
            )
        cost = abs(split - whole) / sizes.total()
        return max(split, whole), [*examples, (shape_features(survey, span, pieces, parent), split > whole, cost)], cut

    results = [visit(*top, 0) for top in tops]
    examples = [example for result in results for example in result[1] if example[2] > 1e-4]
    return examples, [each for result in results for each in result[2]]


def role_examples(survey: Survey, labels: Labels, role: str) -> list[Example]:
    inside = owners([block for block in labels["blocks"] if block["role"] == role], labels["parents"])
    inside, chars = by_node(survey, inside), by_node(survey, labels["chars"])
    page, examples = span_of(survey, [0]), []

    def is_large(survey: Survey, span: Span, pieces: list[Span]) -> bool:
        return span.box[3] > 150 and survey.length(span.start, span.end) > 0.1 * survey.outline.length(0)

    for span, _, _ in divide(survey, page, page, is_large, []):
        elements = range(span.start, span.end)
        if total := sum(chars[element] for element in elements):
            is_inside = sum(chars[element] for element in elements if inside[element] >= 0) > total / 2
            features, cost = place_features(survey, span, page), min(total, 300) ** 0.5 * (1 + is_inside)
            # A notice above the page must not change what is its header.
            pushed = [value + NOTICE.get(position, 0) for position, value in enumerate(features)]
            examples += [(features, is_inside, cost), (pushed, is_inside, cost)]
    return examples


def without_names(page: PageTree) -> PageTree:
    bare = PageTree(copy.copy(page.snapshot))
    for element in bare.elements:
        for name in {"class", "id"}.intersection(element.attrib):
            element.set(name, str(abs(sum(map(ord, element.get(name, ""))))))
    return bare


def read_sample(page: PageTree, labels: Labels) -> Sample:
    examples: dict[str, list[Example]] = {"regions": [], "parts": [], "header": [], "footer": []}
    for version in (page, without_names(page)):
        survey = Survey(LayoutOutline(version))
        whole = span_of(survey, [0])
        found, regions = split_examples(survey, labels, 1, region_rule, [(whole, whole)])
        examples["regions"] += found
        examples["parts"] += split_examples(survey, labels, 2, part_rule, regions)[0]
        examples["header"] += role_examples(survey, labels, "Header")
        examples["footer"] += role_examples(survey, labels, "Footer")
    return Sample(page, labels, examples)


def fit(examples: list[Example], boosted: int, random: int) -> Forest:
    features, answers, costs = zip(*examples, strict=True)
    voters = ExtraTreesClassifier(random, max_depth=9, max_features=0.4, min_weight_fraction_leaf=0.003, random_state=0)
    voters.fit(features, answers, sample_weight=[cost**0.7 for cost in costs])
    forest = [nested(each.tree_, lambda shares: (shares[1] - 0.5) * RANDOM_WEIGHT / random) for each in voters]
    if boosted:
        options = {"subsample": 0.5, "max_features": 0.12, "min_weight_fraction_leaf": 0.008, "learning_rate": 0.045}
        model = GradientBoostingClassifier(n_estimators=boosted, max_depth=5, init="zero", random_state=0, **options)
        model.fit(features, answers, sample_weight=[cost**0.5 for cost in costs])
        forest += [nested(each.tree_, lambda step: step[0] * model.learning_rate) for (each,) in model.estimators_]
    return forest


def nested(tree: Any, worth: Callable[[Any], float], node: int = 0) -> Any:
    if tree.children_left[node] < 0:
        return round(float(worth(tree.value[node, 0])), 3)
    branches = (nested(tree, worth, side[node]) for side in (tree.children_left, tree.children_right))
    return [int(tree.feature[node]), round(float(tree.threshold[node]), 3), *branches]


def train(samples: list[Sample]) -> Models:
    forests = {
        name: fit([example for sample in samples for example in sample.examples[name]], *SIZES[name])
        for name in samples[0].examples
    }
    return Models(CREDIT, **forests)


def bcubed(sample: Sample, models: Models, level: int) -> float:
    outline = LayoutOutline(sample.page)
    parts = [part for part in stable.stable_parts(outline, models) if part.level <= level]
    blocks = [{"elements": [outline.numbers[root] for root in part.roots]} for part in parts]
    found = owners(blocks, sample.labels["parents"])
    both: Counter[tuple[int, int]] = Counter()
    for mine, theirs, size in zip(found, labelled_owners(sample.labels, level), sample.labels["chars"], strict=True):
        both[mine, theirs] += size

    def share(side: int) -> float:
        sizes: Counter[int] = Counter()
        for pair, size in both.items():
            sizes[pair[side]] += size * (pair[side] >= 0)
        return sum(n * n / sizes[pair[side]] for pair, n in both.items() if n and min(pair) >= 0) / (sizes.total() or 1)

    return 2 * share(0) * share(1) / (share(0) + share(1) or 1)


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
