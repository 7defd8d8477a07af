"""Words each drift, with the selector that would mend it.

The drifts of one page are applied together, so a field's new selector is relative to the new rows.
"""

from collections.abc import Sequence

from pagetrail.page.tree import Element
from pagetrail.records.model import Drift
from pagetrail.templates.evidence.attributes import to_attributes
from pagetrail.templates.evidence.merging import merge
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.evidence.shapes import comparable
from pagetrail.templates.learn.choose import Learned, Lesson, SelectorChoice
from pagetrail.templates.learn.listing import rows_path
from pagetrail.templates.learn.running import run
from pagetrail.templates.repair.search import RepairCandidate
from pagetrail.templates.resolve.plans import PlannedRule

_FIRST_LESSONS = 3
_MOST_CORRECTIONS = 4
_ROWS_CHECKED = 100


def field_drift(
    outline: TextOutline, planned: PlannedRule, scopes: Sequence[Element], found: Sequence[RepairCandidate]
) -> Drift:
    """The drift of a field that now has these values in its scopes."""
    lessons = [
        Lesson(outline, scope, {comparable(text): each.spots for text in each.texts})
        for scope, each in zip(scopes, found, strict=True)
    ]
    # A claim in a script has no element that a selector could read.
    is_readable = all(spot.element is not outline.page.root for each in found for spot in each.spots)
    learned = _learned(planned, lessons) if is_readable else []
    xpath, evidence = _union(learned), {}
    if xpath and planned.evidence:
        evidence = to_attributes(merge(each.evidence for each in learned), xpath, planned.rule.regex)
    return _drift(planned, xpath, evidence, repaired=any(each.values for each in found))


def rows_drifts(
    outline: TextOutline, scope: Element, planned: PlannedRule, repeating: PlannedRule, rows: list[Element]
) -> list[Drift]:
    """The drifts of a repeating rule, and of the container `planned` if that is lost too."""
    if repeating is planned:
        return [_drift(planned, rows_path(outline, scope, rows), {}, repaired=True)]
    container = outline.meeting(rows[0], rows[-1])
    return [
        _drift(planned, rows_path(outline, scope, [container]), {}, repaired=True),
        _drift(repeating, rows_path(outline, container, rows), {}, repaired=True),
    ]


def lost_rows_drift(planned: PlannedRule) -> Drift:
    """The drift of rows that seem to be on the page, but cannot be told for certain."""
    return _drift(planned, "", {}, repaired=False)


def _learned(planned: PlannedRule, lessons: list[Lesson]) -> list[Learned]:
    """Selectors from the first rows with a value, and from each further row that they get wrong."""
    regex = planned.rule.regex
    taught = [lesson for lesson in lessons if lesson.values][:_FIRST_LESSONS]
    learned: list[Learned] = []
    for _ in range(_MOST_CORRECTIONS + 1 if taught else 0):
        learned = SelectorChoice(planned.attribute_name, taught, regex=regex).selectors()
        untaught = (lesson for lesson in lessons[:_ROWS_CHECKED] if all(lesson is not each for each in taught))
        missed = next((lesson for lesson in untaught if learned and not _gives(lesson, _union(learned), regex)), None)
        if missed is None:
            break
        taught.append(missed)
    return learned


def _gives(lesson: Lesson, xpath: str, regex: str) -> bool:
    values = run(lesson.outline.page, lesson.scope, xpath, regex)
    return {comparable(value.text) for value in values} == lesson.values.keys()


def _union(learned: list[Learned]) -> str:
    return " | ".join(each.xpath for each in learned)


def _drift(planned: PlannedRule, xpath: str, evidence: dict[str, str], *, repaired: bool) -> Drift:
    return Drift(
        file=planned.rule.file,
        line=planned.rule.line,
        template=planned.template,
        field=planned.name,
        key=planned.key,
        state="repaired" if repaired else "wrong",
        selector=planned.rule.selector.text,
        xpath=xpath,
        evidence=evidence,
    )
