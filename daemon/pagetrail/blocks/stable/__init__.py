"""The stable method: regions and their parts by a small model, and finer blocks by the page's structure."""

from pagetrail.blocks.outline import LayoutOutline
from pagetrail.blocks.parts import Part, nest
from pagetrail.blocks.stable.cut import cut
from pagetrail.blocks.stable.details import add_details
from pagetrail.blocks.stable.dialogs import with_whole_dialogs
from pagetrail.blocks.stable.forest import Models, shipped_models
from pagetrail.blocks.stable.naming import name_parts
from pagetrail.blocks.stable.survey import Survey


def stable_parts(outline: LayoutOutline, models: Models | None = None) -> list[Part]:
    """The page's named parts, parents first. Training passes `models` of its own."""
    survey = Survey(outline)
    coarse = with_whole_dialogs(survey, cut(survey, models or shipped_models()))
    parts = nest(add_details(survey, coarse))
    # A parked region stays, so that its text is in a block.
    parts = [part for part in parts if not _is_parked_inside(survey, part)]
    for part in parts:
        part.core = survey.core(part.start) if len(part.roots) == 1 and not part.loose else 0
    name_parts(survey, parts)
    return parts


def _is_parked_inside(survey: Survey, part: Part) -> bool:
    """Whether it is, or is within, an inner part that is wholly parked."""
    if part.parent is None:
        return False
    return survey.parked.issuperset(part.roots) or _is_parked_inside(survey, part.parent)
