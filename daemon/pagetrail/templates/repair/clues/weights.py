"""Every clue that repair looks for, and how much it counts. scripts/repair/fit.py refits weights.json."""

import json
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from importlib.resources import files


class Clue(StrEnum):
    """Something true of a candidate. Its `weight` is the log-odds that it adds to the candidate being the field."""

    @property
    def weight(self) -> float:
        return weights()[self]

    # The label. See wording.py.
    LABEL = "the field's label names it"
    LABEL_NEARBY = "the field's label stands a few texts before it"
    SIMILAR_LABEL = "its label shares words with the field's"
    LABEL_LIKE_FIELD_NAME = "its label shares words with the field's name"
    LABEL_LOST = "the field's label is gone from the page"
    OTHER_LABEL = "it has a label that the field never had"
    LABEL_ELSEWHERE = "the field's label names something else"
    NEIGHBOURS_LABEL = "its label used to stand beside the field"

    # Landmarks, which are the fixed texts before and after the value. See wording.py.
    LANDMARK = "a landmark is as far from it as from the field"
    LANDMARK_FURTHER = "a landmark is a little further off, as after an insertion"
    LANDMARK_CLOSER = "a landmark is closer, as after a removal"
    LANDMARK_ELSEWHERE = "a landmark is far off, or on its other side"
    SQUEEZED = "the landmarks on its two sides have moved together"

    # The elements around it. See setting.py.
    NAMES_ABOVE = "its ancestors have the names that the field's had"
    NAMES_ABOVE_LOST = "those names are on the page, but not on its ancestors"
    LEFT_ITS_HOLDER = "all that held the field is still there, and it stands outside"
    PATH = "its ancestors have the tags that the field's had"
    PLACE = "it has the field's position among its siblings"
    OTHER_PART = "it is another part of its element, such as an attribute in place of the text"
    DISTANCE = "it stands much earlier or later in the page"

    # Its own element. See value.py.
    OWN_NAME = "it has the field's id, class or other name"
    SIMILAR_NAME = "its name shares words with the field's"
    OWN_NAME_LOST = "it has none of the field's names"
    CLASS_DIFFERS = "it has a class where the field had none, or the reverse"
    TAG = "it has the field's tag"
    HEADING = "it is the page's heading, as the field was"
    OTHER_TAG = "it has another tag"
    HOLDS_BOXES = "it holds boxes, where the field was one text"
    FONT = "it has the field's font"
    OTHER_FONT = "it has another font"
    VISIBILITY_DIFFERS = "it is hidden where the field was shown, or the reverse"
    STRUCK_OUT = "it is marked as a former value"

    # Its text. See value.py.
    SHAPE = "its words have a shape that the field has had"
    FIGURES_SHAPE = "its figures have a shape that the field has had"
    OTHER_KIND = "it is another kind of text, such as words in place of a price"
    OTHER_CASE = "it ends in a word in lower case, which the field never had"
    OTHER_SHAPE = "it lacks the one shape that the field has always had"
    OTHER_LENGTH = "it is prose where the field was short, or the reverse"
    TITLED = "the page's title holds it, as it held the field"
    UNTITLED = "the page's title lacks it, but held the field"
    REPEATED_TEXT = "the same text stands in several other places"
    IS_WORDING = "it is the field's label or a landmark"
    IS_A_LABEL = "it is marked as a label"


# A clue and its strength, which is 1 where it plainly holds. Less is doubt, more is emphasis, and below 0 it is denied.
Observation = tuple[Clue, float]


@cache
def weights() -> dict[Clue, float]:
    """The weights in force. The tool that fits them changes this in place, to try others."""
    written = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return {clue: written[clue.name] for clue in Clue}


def log_odds(observations: Iterable[Observation]) -> float:
    weight = weights()
    return sum(weight[clue] * strength for clue, strength in observations)
