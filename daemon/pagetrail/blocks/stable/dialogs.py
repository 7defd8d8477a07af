"""An open dialog is one block, wherever its markup stands and however the page around it is cut."""

from pagetrail.blocks.parts import Part, part_of
from pagetrail.blocks.stable.survey import LANDMARK_ROLES, Survey


def is_dialog(survey: Survey, node: int) -> bool:
    return LANDMARK_ROLES.get(survey.landmarks.get(node, "")) == "Dialog"


def with_whole_dialogs(survey: Survey, parts: list[Part]) -> list[Part]:
    """Each dialog takes the place of the parts that show nothing but it, or a piece of it."""
    outline, after = survey.outline, 0
    for node in survey.landmark_nodes:
        if node >= after and is_dialog(survey, node):
            after = outline.ends[node]
            parts = [part for part in parts if not _is_of(survey, part, node)] + [part_of(outline, [node], "Dialog")]
    return parts


def _is_of(survey: Survey, part: Part, dialog: int) -> bool:
    outline = survey.outline
    is_wrapper = part.start < dialog < part.end and survey.length(part.start, part.end) == outline.length(dialog)
    return is_wrapper or dialog <= part.start < outline.ends[dialog]
