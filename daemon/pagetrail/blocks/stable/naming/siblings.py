"""The blocks that share a parent, and which of them is the foremost of its kind."""

from bisect import bisect_right
from functools import cached_property
from operator import attrgetter

from pagetrail.blocks.model import Role
from pagetrail.blocks.parts import Part
from pagetrail.blocks.stable.survey import Survey, count


class Siblings:
    def __init__(self, survey: Survey, parts: list[Part]) -> None:
        self._survey = survey
        self.parts = parts

    def cover(self, node: int) -> bool:
        before = bisect_right(self.parts, node, key=attrgetter("start"))
        return before > 0 and node < self.parts[before - 1].end

    @cached_property
    def foremost(self) -> dict[Role, Part]:
        """Of each role, the one with the best claim to be called the header, the main menu or the main content."""
        return {part.role: part for part in sorted(self.parts, key=lambda part: (self._claim(part), -part.start))}

    def _claim(self, part: Part) -> tuple[int, ...]:
        survey = self._survey
        if part.role == "Menu":
            return (count(survey.links, part.start, part.end),)
        if part.role == "Content":
            return (part.end - part.start,)
        is_marked = len(part.roots) == 1 and bool(survey.landmark_of(survey.chain(part.start)))
        return is_marked, survey.length(part.start, part.end)
