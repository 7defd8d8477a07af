"""A saved template as the picker shows it, and the changes that picks make to its file."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from pagetrail.errors import PagetrailError
from pagetrail.page.tree import Element, PageTree
from pagetrail.protocol.tools import Pick
from pagetrail.records.names import name_key
from pagetrail.templates.edit.editor import Finder, TemplateEditor
from pagetrail.templates.edit.tags import Tag
from pagetrail.templates.evidence.attributes import to_attributes
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.learn.choose import Learned
from pagetrail.templates.learn.pointing import learn_from_picks, nodes_picked
from pagetrail.templates.learn.row_fields import by_row
from pagetrail.templates.learn.running import run, takes_all
from pagetrail.templates.learn.sources import TEXT, source_of
from pagetrail.templates.learn.writing import checked_name
from pagetrail.templates.point.site_files import SiteFiles, version_of
from pagetrail.templates.point.trial import Trial
from pagetrail.templates.resolve.plans import PlannedRule, walk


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

    def picks(self) -> list[Pick]:
        """A field of another concept than the main one is shown with that concept."""
        return [Pick(field.removeprefix(f"{self.concept}."), [], saved=field) for field in self._fields]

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
        moved = {field: pick for field, pick in zip(interim, picks, strict=True) if pick.elements}
        self._place(editor, tags, moved, similar)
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
        groups: dict[PlannedRule | None, dict[str, Pick]] = {}
        for field, pick in moved.items():
            groups.setdefault(self._block_for(pick), {})[field] = pick
        for block, picks in groups.items():
            rows = self._trial.rows.get(block, []) if block else []
            is_outgrown = bool(block) and not all(self._holds(rows, pick) for pick in picks.values())
            examples = list(picks.values())
            if is_outgrown and rows:
                # The new rows must hold the old ones' fields too.
                examples.append(Pick("former rows", [self._outline.page.numbers[rows[0]]]))
            sketch = learn_from_picks(
                self._outline, "item", examples, similar, in_rows=True, rows=None if is_outgrown else rows
            )
            if block and is_outgrown and sketch.rows:
                editor.set_selector(tags[block], sketch.rows)
            for field, pick in picks.items():
                name = checked_name(pick.name)
                in_rows = block if name in sketch.row_fields else None
                if learned := sketch.row_fields.get(name) or sketch.fields.get(name):
                    finders = [self._finder(each, pick, rows if in_rows else []) for each in learned]
                    spared = [tags[planned] for planned in self._for_other_pages(field, similar)]
                    editor.set_field(self.plan.name, field, finders, tags[in_rows] if in_rows else None, spared=spared)

    def _block_for(self, pick: Pick) -> PlannedRule | None:
        """A row's field stays in its block, and a new one joins the innermost block that holds it."""
        for block in reversed(self._blocks):
            if any(slot.name == pick.saved for slot in block.own_slots):
                return block
        holding = [block for block in self._blocks if self._holds(self._trial.rows.get(block, []), pick)]
        # After a redesign no block finds anything.
        lost = [] if self._trial.rows or pick.saved else self._blocks[:1]
        return next(reversed(holding or lost), None)

    def _holds(self, rows: list[Element], pick: Pick) -> bool:
        nodes = nodes_picked(self._outline, pick)
        return sum(map(len, by_row(self._outline, rows, nodes).values())) == len(nodes)

    def _finder(self, learned: Learned, pick: Pick, rows: list[Element]) -> Finder:
        """An expression that the author wrote stays, if it still cuts a value out of what is found."""
        page = self._outline.page
        written = self._fields.get(pick.saved, []) if pick.source == self.source(pick.saved) else []
        for rule in (planned.rule for planned in written if planned.rule.regex):
            if any(run(page, scope, learned.xpath, rule.regex) for scope in rows or [page.root]):
                return Finder(learned.xpath, rule.regex, rule.every)
        evidence = to_attributes(learned.evidence, learned.xpath, learned.regex)
        return Finder(learned.xpath, learned.regex, takes_all(learned.regex), evidence)

    def _for_other_pages(self, field: str, similar: Sequence[PageTree]) -> list[PlannedRule]:
        """The field's rules that find nothing here, but do on another stored page."""
        if not (idle := [each for each in self._fields.get(field, []) if each not in self._trial.fruitful]):
            return []
        elsewhere = {planned for page in similar for planned in Trial(page, self.site, self.plan).fruitful}
        return [planned for planned in idle if planned in elsewhere]
