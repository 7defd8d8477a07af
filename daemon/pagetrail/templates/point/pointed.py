"""The file that the picker's picks and choices amount to."""

import dataclasses
import re
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import count, islice

from msgspec.structs import replace

from pagetrail.addresses import normal_address
from pagetrail.errors import PagetrailError
from pagetrail.page.tree import Element, PageTree
from pagetrail.protocol.tools import Pick, Pointing
from pagetrail.records.names import name_key
from pagetrail.templates.apply.identity import links_in
from pagetrail.templates.edit.editor import TemplateEditor
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.evidence.personal import names_someone
from pagetrail.templates.learn.addresses import infer_patterns
from pagetrail.templates.learn.listing_addresses import listing_patterns
from pagetrail.templates.learn.pointing import learn_from_picks, rows_picked
from pagetrail.templates.learn.sources import likely_source
from pagetrail.templates.learn.suggest import suggest_picks
from pagetrail.templates.learn.writing import Sketch, checked_name, new_file
from pagetrail.templates.point.coverage import chosen_patterns
from pagetrail.templates.point.guesses import likely_name, likely_type_of
from pagetrail.templates.point.joining import Partner, detail_of, listing_of
from pagetrail.templates.point.saved import SavedTemplate
from pagetrail.templates.point.site_files import SiteFiles
from pagetrail.templates.point.trial import Trial

# Each stored page's address, newest first, with a way to load it.
StoredPages = dict[str, Callable[[], PageTree]]
_PAGES_COMPARED = 6


class PointedTemplate:
    """`content` is what saving would write to `file`, in which the template has its `name`.

    `picks` have their names and sources filled in, and `fields` has each one's `concept.attribute`.
    """

    def __init__(
        self, page: PageTree, files: SiteFiles, pointing: Pointing, similar: Sequence[PageTree], stored: StoredPages
    ) -> None:
        self.outline, self.files = TextOutline(page), files
        self._page, self._similar, self._stored, self._in_rows = page, similar, stored, pointing.in_rows
        self.saved = SavedTemplate(self.outline, files, pointing.template) if pointing.template else None
        if self.saved and pointing.version not in ("", self.saved.version):
            raise PagetrailError(f"the file {self.saved.plan.file} has been changed meanwhile; press Load again")
        self.picks = [self._with_source(pick) for pick in self._first_picks(pointing)]
        is_reshaped = bool(self.saved) and pointing.in_rows not in (
            None,
            bool(self.saved and self.saved.plan.row_rules),
        )
        if self.saved:
            self.picks = [
                self.saved.with_example(pick) if is_reshaped or pick.rejected else pick for pick in self.picks
            ]
        # A template that changes between rows and one record a page is learned anew.
        self._kept = None if is_reshaped else self.saved
        self.concept = checked_name(pointing.concept) if pointing.concept.strip() else self._likely_concept()
        self._name_picks()
        self.fields = list(map(self._field_of, self.picks))
        if len(set(map(name_key, self.fields))) < len(self.fields):
            raise PagetrailError("two fields have the same name")
        self._coverage = pointing.coverage
        if self.saved:
            self.name, self.file = self.saved.plan.name, self.saved.plan.file
            if is_reshaped:
                self.saved.check_replaceable(self.picks)
                self._finish(TemplateEditor(new_file(dataclasses.replace(self._sketch(), name=self.name))))
            else:
                self._finish(self.saved.revised(self.concept, self.picks, self.fields, similar))
        else:
            self._learn()

    def check_saveable(self) -> None:
        if not self.picks:
            raise PagetrailError("there is no field to save; click a value on the page first")
        for pick, field in zip(self.picks, self.fields, strict=True):
            if self._is_all_rejected(pick, field) or not self._editor.rules_of(self.name, field):
                raise PagetrailError(f'"{pick.name}" finds nothing; press Repick and click its value, or remove it')

    def _is_all_rejected(self, pick: Pick, field: str) -> bool:
        """A saved field may be absent here, once its selector passes over what was rejected."""
        if pick.elements or not pick.rejected:
            return False
        _, site = self.files.with_file(self.file, self.content)
        trial = Trial(self._page, site, site.plans[name_key(self.name)])
        return not pick.saved or not set(pick.rejected).isdisjoint(trial.numbers(trial.values(field)))

    @cached_property
    def has_rows(self) -> bool:
        return bool(self._kept.plan.row_rules if self._kept else self._rows)

    @cached_property
    def partner(self) -> Partner | None:
        """The template at the other end of the links that lead from these rows, or to this page."""
        if self._kept and self._kept.plan.row_rules:
            return self._detail_of(self._kept.rows)
        if self.has_rows:
            return self._detail_of(self._rows)
        listings = (load() for url, load in self._stored.items() if self._is_listing(url))
        if found := listing_of(self._page, self.files, islice(listings, _PAGES_COMPARED)):
            return found
        if self.picks or not self.files.plans:
            return None
        suggested, in_rows = suggest_picks(self.outline, self._similar)
        return self._detail_of(rows_picked(self.outline, suggested, in_rows))

    @cached_property
    def _rows(self) -> list[Element]:
        return rows_picked(self.outline, self.picks, self._in_rows)

    def _first_picks(self, pointing: Pointing) -> list[Pick]:
        picks = pointing.picks
        if any(element >= len(self._page) for pick in picks for element in (*pick.elements, *pick.rejected)):
            raise PagetrailError("the page has changed; point again")
        if pointing.step == "open":
            return self.saved.picks() if self.saved else []
        if pointing.step == "suggest":
            return [*picks, *self._suggested(picks)]
        return picks

    def _suggested(self, picks: list[Pick]) -> list[Pick]:
        """Those that are not picked yet."""
        suggested, in_rows = suggest_picks(self.outline, self._similar)
        taken = {number for pick in picks for number in pick.elements} | (
            self.saved.lit(picks) if self.saved else set()
        )
        if not (fresh := [replace(pick, name="") for pick in suggested if taken.isdisjoint(pick.elements)]):
            raise PagetrailError("nothing more here repeats or has a label; click the values that you want")
        self._in_rows = self._in_rows if picks else in_rows
        return fresh

    def _with_source(self, pick: Pick) -> Pick:
        if pick.source or not pick.elements:
            return pick
        return replace(pick, source=likely_source(self.outline, self._page.elements[pick.elements[0]], pick.name))

    def _likely_concept(self) -> str:
        return self.saved.concept if self.saved else self.partner.concept if self.partner else "item"

    def _name_picks(self) -> None:
        for position, pick in enumerate(self.picks):
            if not pick.name.strip() and pick.elements:
                element, taken = self._page.elements[pick.elements[0]], [each.name for each in self.picks]
                name = likely_name(self.outline, element, pick.source, self.partner, taken)
            elif pick.saved and pick.name == pick.saved.removeprefix(f"{self.concept}."):
                # What an author wrote is good, even where the picker would not take it.
                continue
            else:
                name = ".".join(map(checked_name, pick.name.split(".", 1 if self.saved else 0)))
            self.picks[position] = replace(pick, name=name)

    def _field_of(self, pick: Pick) -> str:
        other = self.saved.other_concept_at(pick) if self.saved and not pick.saved else ""
        return pick.name if "." in pick.name else f"{other or self.concept}.{pick.name}"

    def _is_listing(self, url: str) -> bool:
        return any(plan.row_rules for plan in self.files.plans_for(url))

    def _detail_of(self, rows: list[Element]) -> Partner | None:
        links = (url for row in rows[: 10 * _PAGES_COMPARED] for url in links_in(self._page, row).values())
        addresses = set(map(normal_address, links))
        linked = (load() for url, load in self._stored.items() if normal_address(url) in addresses)
        return detail_of(self._page, rows, self.files, islice(linked, _PAGES_COMPARED))

    def _sketch(self) -> Sketch:
        return learn_from_picks(self.outline, self.concept, self.picks, self._similar, rows=self._rows)

    def _learn(self) -> None:
        """Takes a template name and a file name that are free, unless this very template was saved a moment ago."""
        sketch = self._sketch()
        wanted = sketch.name
        for number in count(1):
            self.name = sketch.name = wanted if number == 1 else f"{wanted} {number}"
            self.file = re.sub(r"[^\w.-]+", "-", f"{sketch.host}-{sketch.name}") + ".icdl"
            self._finish(TemplateEditor(new_file(sketch)))
            if self.files.is_free(self.name, self.file) or self.files.contents.get(self.file) == self.content:
                return

    def _finish(self, editor: TemplateEditor) -> None:
        start = editor.patterns(self.name)
        editor.set_patterns(self.name, *chosen_patterns(start, self._page.url, self._coverage, self._patterns_like))
        self._set_types(editor)
        self._editor, self.content = editor, editor.content

    def _patterns_like(self, url: str) -> list[str]:
        is_personal = partial(names_someone, self.outline)
        if self.has_rows:
            return listing_patterns([url], is_personal, self.outline, self._kept.rows if self._kept else self._rows)
        has_id = any(name_key(pick.name) == "id" for pick in self.picks)
        return infer_patterns([url], None if has_id else self.concept, is_personal)

    def _set_types(self, editor: TemplateEditor) -> None:
        """A saved field keeps its type until another is chosen, and so does one that another template has."""
        _, site = self.files.with_file(self.file, editor.content)
        trial = Trial(self._page, site, site.plans[name_key(self.name)])
        known = {
            name_key(slot.name): slot.attribute.type for each in self.files.plans.values() for slot in each.slots()
        }
        for pick, field in zip(self.picks, self.fields, strict=True):
            if chosen := pick.type or (not (pick.saved and self._kept) and known.get(name_key(field))):
                editor.set_type(field, "" if chosen == "text" else chosen)
            elif pick.elements and not (pick.saved and self.saved and self.saved.source(pick.saved) == pick.source):
                guess = likely_type_of(self._page, pick.name, trial.values(field))
                editor.set_type(field, "" if guess == "text" else guess)
            elif pick.saved and name_key(pick.saved) != name_key(field):
                # Its old name may be declared where renaming does not reach: in OWL, or in another file.
                editor.set_type(field, known.get(name_key(pick.saved)) or "")
