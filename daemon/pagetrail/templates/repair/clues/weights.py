"""Every clue that repair looks for, and how much it counts."""

from collections.abc import Iterable
from enum import Enum


class Clue(Enum):
    """Something true of a candidate. Its `weight` is the log-odds that it adds to the candidate being the field."""

    def __init__(self, weight: float, meaning: str) -> None:
        self.weight = weight
        self.meaning = meaning

    # The label. See wording.py.
    LABEL = 5.0, "the field's label names it"
    LABEL_NEARBY = 4.0, "the field's label stands a few texts before it"
    SIMILAR_LABEL = 3.0, "its label shares words with the field's"
    LABEL_LIKE_FIELD_NAME = 1.5, "its label shares words with the field's name"
    LABEL_LOST = -1.0, "the field's label is gone from the page"
    OTHER_LABEL = -2.0, "it has a label that the field never had"
    LABEL_ELSEWHERE = -2.0, "the field's label names something else"
    NEIGHBOURS_LABEL = -4.0, "its label used to stand beside the field"

    # Landmarks, which are the fixed texts before and after the value. See wording.py.
    LANDMARK = 2.5, "a landmark is as far from it as from the field"
    LANDMARK_FURTHER = 2.0, "a landmark is a little further off, as after an insertion"
    LANDMARK_CLOSER = -2.0, "a landmark is closer, as after a removal"
    LANDMARK_ELSEWHERE = -1.5, "a landmark is far off, or on its other side"
    SQUEEZED = -8.0, "the landmarks on its two sides have moved together"

    # The elements around it. See setting.py.
    NAMES_ABOVE = 2.0, "its ancestors have the names that the field's had"
    NAMES_ABOVE_LOST = -2.0, "those names are on the page, but not on its ancestors"
    LEFT_ITS_HOLDER = -3.0, "all that held the field is still there, and it stands outside"
    PATH = 3.0, "its ancestors have the tags that the field's had"
    PLACE = 0.5, "it has the field's position among its siblings"
    OTHER_PART = -1.5, "it is another part of its element, such as an attribute in place of the text"
    DISTANCE = -1.0, "it stands much earlier or later in the page"

    # Its own element. See value.py.
    OWN_NAME = 4.0, "it has the field's id, class or other name"
    SIMILAR_NAME = 1.5, "its name shares words with the field's"
    OWN_NAME_LOST = -3.5, "it has none of the field's names"
    CLASS_DIFFERS = -2.5, "it has a class where the field had none, or the reverse"
    TAG = 1.0, "it has the field's tag"
    HEADING = 2.0, "it is the page's heading, as the field was"
    OTHER_TAG = -1.0, "it has another tag"
    HOLDS_BOXES = -4.0, "it holds boxes, where the field was one text"
    FONT = 0.7, "it has the field's font"
    OTHER_FONT = -0.7, "it has another font"
    VISIBILITY_DIFFERS = -2.0, "it is hidden where the field was shown, or the reverse"
    STRUCK_OUT = -8.0, "it is marked as a former value"

    # Its text. See value.py.
    SHAPE = 1.0, "its words have a shape that the field has had"
    FIGURES_SHAPE = 2.5, "its figures have a shape that the field has had"
    OTHER_KIND = -3.0, "it is another kind of text, such as words in place of a price"
    OTHER_CASE = -1.0, "it ends in a word in lower case, which the field never had"
    OTHER_SHAPE = -2.5, "it lacks the one shape that the field has always had"
    OTHER_LENGTH = -1.5, "it is prose where the field was short, or the reverse"
    TITLED = 3.0, "the page's title holds it, as it held the field"
    UNTITLED = -2.0, "the page's title lacks it, but held the field"
    REPEATED_TEXT = -1.5, "the same text stands in several other places"
    IS_WORDING = -11.0, "it is the field's label or a landmark"
    IS_A_LABEL = -4.0, "it is marked as a label"


# A clue and its strength, which is 1 where it plainly holds. Less is doubt, more is emphasis, and below 0 it is denied.
Observation = tuple[Clue, float]


def log_odds(observations: Iterable[Observation]) -> float:
    return sum(clue.weight * strength for clue, strength in observations)
