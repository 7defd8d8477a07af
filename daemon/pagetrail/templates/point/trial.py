"""What one template's own selectors find on a page, before anything is repaired or kept."""

from pagetrail.page.tree import Element, PageTree
from pagetrail.records.names import name_key
from pagetrail.selectors.paths.limit import PAGE_SECONDS, Budget
from pagetrail.selectors.paths.query import holder
from pagetrail.selectors.values import Value
from pagetrail.templates.apply.gather import Gathering
from pagetrail.templates.resolve.plans import Plan, PlannedRule
from pagetrail.templates.resolve.site import Site, TemplateMatch


class Trial:
    """`rows` has the elements that each repeating rule found, and `fruitful` the rules that were first to find."""

    def __init__(self, page: PageTree, site: Site, plan: Plan) -> None:
        self._page = page
        self.rows: dict[PlannedRule, list[Element]] = {}
        self.fruitful: set[PlannedRule | None] = set()
        self._values: dict[str, list[list[Value]]] = {}
        for scope in Gathering(
            page, site, TemplateMatch([plan], site.match(page.url).captures), Budget(PAGE_SECONDS)
        ).scopes:
            if scope.planned and scope.element is not None:
                self.rows.setdefault(scope.planned, []).append(scope.element)
            for draft in scope.drafts.values():
                # What the address gives is not the selectors' find.
                for attribute, found in (each for each in draft.fields.items() if each[1].planned or each[1].mixed):
                    self._values.setdefault(name_key(f"{draft.concept.name}.{attribute.name}"), []).append(found.values)
                    self.fruitful.add(found.planned)

    @property
    def fields_found(self) -> int:
        return len(self._values)

    def values(self, field: str) -> list[Value]:
        return [value for values in self._values.get(name_key(field), []) for value in values]

    def first_values(self, field: str) -> list[Value]:
        """Those of the first record that has any."""
        return self._values.get(name_key(field), [[]])[0]

    def numbers(self, values: list[Value]) -> list[int]:
        """The elements that the values stand in."""
        numbers = (self._page.number_of(holder(value.node)) for value in values)
        return list(dict.fromkeys(number for number in numbers if number >= 0))
