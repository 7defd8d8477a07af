"""A saved template as the picker shows it, and the changes that picks make to its file."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from pagetrail.errors import PagetrailError
from pagetrail.page.tree import Element, PageTree
from pagetrail.protocol.tools import Pick
from pagetrail.records.names import name_key
from pagetrail.selectors.values import read_values
from pagetrail.templates.edit.editor import Finder, TemplateEditor
from pagetrail.templates.edit.tags import Tag
from pagetrail.templates.evidence.attributes import to_attributes
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.learn.choose import Learned
from pagetrail.templates.learn.pointing import learn_from_picks, nodes_picked
from pagetrail.templates.learn.row_fields import by_row
from pagetrail.templates.learn.running import takes_all
from pagetrail.templates.learn.sources import TEXT, source_of
from pagetrail.templates.learn.writing import is_as_learned
from pagetrail.templates.point.excluding import without
from pagetrail.templates.point.site_files import SiteFiles, version_of
from pagetrail.templates.point.trial import Trial
from pagetrail.templates.resolve.plans import PlannedRule, walk

_LEVELS_AROUND_A_ROW = 5


class _Seat(NamedTuple):
    """Where a field belongs. A block's rows may be a card's text alone, with its picture some `levels` further out."""

    block: PlannedRule | None
    levels: int


def template_for(page: PageTree, files: SiteFiles, referred: Sequence[str]) -> str:
    """Of the templates that apply to the page, the one that finds most there. Empty if none applies."""
    plans = files.plans_for(page.url) + [plan for plan in files.plans if plan.name in referred]
    return max(plans, key=lambda plan: Trial(page, files.plans[plan], plan).fields_found).name if plans else ""


class SavedTemplate:
    """Only the rules in the file where the template begins are shown and changed."""

    def __init__(self, outline: TextOutline, files: SiteFiles, name: str) -> None:
        self._outline, self._files = outline, files
        self.site, self.plan = files.named(name)
        self.version = version_of(files.contents[self.plan.file])
        own = walk(self.plan.rules, into_rows=True, references=False)
        rules = [planned for planned in own if planned.rule.file == self.plan.file]
        self._blocks = [planned for planned in self.plan.row_rules if planned in rules]
        self._fields: dict[str, list[PlannedRule]] = {}
        for planned in rules:
            if planned.slot:
                self._fields.setdefault(planned.name, []).append(planned)
        concepts = Counter(field.rpartition(".")[0] for field in self._fields)
        self.concept = max(concepts, key=concepts.__getitem__, default="item")

    @property
    def rows(self) -> list[Element]:
        return [row for block in self._blocks for row in self._trial.rows.get(block, [])]

    def lit(self, picks: Sequence[Pick]) -> set[int]:
        """The elements that these picks' saved selectors find."""
        return {number for pick in picks for number in self._trial.numbers(self._trial.values(pick.saved))}

    def source(self, field: str) -> str:
        return next((source_of(self._outline, value.node) for value in self._trial.first_values(field)), TEXT)

    def other_concept_at(self, pick: Pick) -> str:
        """What is described where the pick stands, if that is not the main concept: a shelf, above its books."""
        block = self._seat_of(pick).block
        concepts = [slot.concept.name for slot in (block or self.plan).own_slots]
        return "" if self.concept in concepts else next(iter(concepts), "")

    def picks(self) -> list[Pick]:
        """A field of another concept than the main one is shown with that concept."""
        return [Pick(field.removeprefix(f"{self.concept}."), [], saved=field) for field in self._fields]

    def with_example(self, pick: Pick) -> Pick:
        """A saved field that was not pointed at, with the first of its values that is not rejected."""
        found = self._trial.numbers(self._trial.values(pick.saved)) if pick.saved and not pick.elements else []
        kept = [number for number in found if number not in pick.rejected]
        return replace(pick, elements=kept[:1], source=pick.source or self.source(pick.saved)) if kept else pick

    def check_replaceable(self, picks: Sequence[Pick]) -> None:
        """To learn it anew writes the whole file, which must hold nothing that would be lost."""
        if not is_as_learned(self._files.contents[self.plan.file]) or len(self._blocks) > 1:
            raise PagetrailError('this template has parts that were written by hand; choose "A new template" instead')
        if absent := [pick.name for pick in picks if not pick.elements]:
            raise PagetrailError(f'"{absent[0]}" is not on this page; press Repick and click its value, or remove it')

    def revised(
        self, concept: str, picks: Sequence[Pick], fields: Sequence[str], similar: Sequence[PageTree]
    ) -> TemplateEditor:
        """`fields` has what each pick is to be called, as `concept.attribute`."""
        name, file = self.plan.name, self.plan.file
        editor = TemplateEditor(self._files.contents[file], self._files.fields_outside(file))
        tags = {planned: self._tag(editor, planned) for planned in self._blocks}
        tags |= {planned: self._tag(editor, planned) for rules in self._fields.values() for planned in rules}
        # A field that is removed and picked again is the same field, and keeps its place and its declaration.
        removed = {name_key(field): field for field in self._fields.keys() - {pick.saved for pick in picks}}
        picks = [
            replace(pick, saved=pick.saved if pick.saved in self._fields else removed.get(name_key(field), ""))
            for pick, field in zip(picks, fields, strict=True)
        ]
        # New fields take their names last, when those of removed and renamed ones are free.
        interim = [pick.saved or f"{concept}.\N{OBJECT REPLACEMENT CHARACTER}{n}" for n, pick in enumerate(picks)]
        moved = {
            field: replace(pick, name=re.sub(r"\W+", " ", pick.name).strip())
            for field, pick in zip(interim, picks, strict=True)
            if pick.elements
        }
        self._place(editor, tags, moved, similar)
        for pick in (pick for pick in picks if pick.rejected and not pick.elements):
            self._narrow(editor, tags, pick, similar)
        for field in self._fields.keys() - set(interim):
            editor.remove_field(name, field)
        names = {old: new for old, new in zip(interim, fields, strict=True) if old != new}
        if concept != self.concept:
            captured = {slot.name for slot in self.site.slots() if slot.concept.name == self.concept}
            names |= {old: concept + old.removeprefix(self.concept) for old in captured - self._fields.keys()}
        editor.rename_fields(name, names)
        return editor

    @cached_property
    def _trial(self) -> Trial:
        return Trial(self._outline.page, self.site, self.plan)

    @staticmethod
    def _tag(editor: TemplateEditor, planned: PlannedRule) -> Tag:
        if (tag := editor.rule_at(planned.rule.line, planned.rule.selector.text, planned.name)) is None:
            raise PagetrailError(f"line {planned.rule.line} of {planned.rule.file} must be changed by hand")
        return tag

    def _place(
        self, editor: TemplateEditor, tags: dict[PlannedRule, Tag], moved: dict[str, Pick], similar: Sequence[PageTree]
    ) -> None:
        """Learns each field that was pointed at, in the block whose rows hold it or else for the page."""
        groups: dict[_Seat, dict[str, Pick]] = {}
        for field, pick in moved.items():
            groups.setdefault(self._seat_of(pick), {})[field] = pick
        for (block, levels), picks in groups.items():
            rows, examples = self._rows_of(block, levels), list(picks.values())
            is_outgrown = bool(block) and not all(self._holds(rows, pick) for pick in examples)
            if is_outgrown:
                # The new rows must take in the old ones.
                examples += [Pick("former row", [self._outline.page.numbers[row]]) for row in rows[:1]]
            sketch = learn_from_picks(
                self._outline, "item", examples, similar, in_rows=True, rows=None if is_outgrown else rows
            )
            if block and is_outgrown and sketch.rows:
                editor.set_selector(tags[block], sketch.rows)
            for field, pick in picks.items():
                in_rows = tags[block] if block and pick.name in sketch.row_fields else None
                if learned := (sketch.row_fields if in_rows else sketch.fields).get(pick.name):
                    finders = [_from_within(self._finder(each, pick), levels) for each in learned]
                    spared = [tags[planned] for planned in self._for_other_pages(field, similar)]
                    editor.set_field(self.plan.name, field, finders, in_rows, spared=spared)

    def _narrow(
        self, editor: TemplateEditor, tags: dict[PlannedRule, Tag], pick: Pick, similar: Sequence[PageTree]
    ) -> None:
        """The field is rightly absent from this page."""
        rejected = {self._outline.page.elements[number] for number in pick.rejected}
        for planned in self._fields.get(pick.saved, []):
            is_at_fault = planned in self._trial.fruitful and planned in self.plan.rules
            if is_at_fault and (finder := without(self._outline, planned.rule, rejected, similar)):
                editor.set_selector(tags[planned], finder.xpath)
                editor.set_evidence(tags[planned], finder.evidence)

    def _seat_of(self, pick: Pick) -> _Seat:
        """A row's field stays in its block, and a new one joins the innermost block that holds it."""
        own = [block for block in self._blocks if any(slot.name == pick.saved for slot in block.own_slots)]
        for levels in range(_LEVELS_AROUND_A_ROW):
            for block in reversed(own or self._blocks):
                if self._holds(self._rows_of(block, levels), pick):
                    return _Seat(block, levels)
        # After a redesign no block finds anything.
        lost = [] if self._trial.rows or pick.saved else self._blocks
        return _Seat(next(iter(own or lost), None), 0)

    def _rows_of(self, block: PlannedRule | None, levels: int) -> list[Element]:
        """The elements so many levels around the rows, as long as each row has its own."""
        rows = self._trial.rows.get(block, []) if block else []
        around = [each for row in rows for each in islice([row, *row.iterancestors()], levels, levels + 1)]
        return around if not levels or 1 < len(rows) == len(set(around)) else []

    def _holds(self, rows: list[Element], pick: Pick) -> bool:
        nodes = nodes_picked(self._outline, pick)
        return sum(map(len, by_row(self._outline, rows, nodes).values())) == len(nodes)

    def _finder(self, learned: Learned, pick: Pick) -> Finder:
        """An expression that the author wrote stays, if it still cuts a value out of what is found."""
        written = self._fields.get(pick.saved, []) if pick.source == self.source(pick.saved) else []
        for rule in (planned.rule for planned in written if planned.rule.regex):
            if read_values(self._outline.page, nodes_picked(self._outline, pick), rule.regex):
                return Finder(learned.xpath, rule.regex, rule.every)
        evidence = to_attributes(learned.evidence, learned.xpath, learned.regex)
        return Finder(learned.xpath, learned.regex, takes_all(learned.regex), evidence)

    def _for_other_pages(self, field: str, similar: Sequence[PageTree]) -> list[PlannedRule]:
        """The field's rules that find nothing here, but do on another stored page."""
        if not (idle := [each for each in self._fields.get(field, []) if each not in self._trial.fruitful]):
            return []
        elsewhere = {planned for page in similar for planned in Trial(page, self.site, self.plan).fruitful}
        return [planned for planned in idle if planned in elsewhere]


def _from_within(finder: Finder, levels: int) -> Finder:
    """For a row so many levels inside the element that it was learned in. Its evidence would not fit that row."""
    if not levels:
        return finder
    return finder._replace(xpath=finder.xpath.replace(".", "/".join([".."] * levels), 1), evidence={})
