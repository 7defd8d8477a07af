"""All that one site's files say: they share their concepts and templates."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pagetrail.records.iris import digest
from pagetrail.records.model import Problem
from pagetrail.records.names import name_key, suggestion
from pagetrail.templates.read.model import Rule, StatementPattern, TemplateFile, UrlRule, Variable
from pagetrail.templates.resolve.concepts import Concept, Ontology
from pagetrail.templates.resolve.plans import Plan, PlannedRule, Slot, walk
from pagetrail.templates.resolve.url_index import UrlIndex

# A problem is compared with only this many before it, so that very many do not take quadratic time.
_RECENT_PROBLEMS = 50


@dataclass
class TemplateMatch:
    """The templates for an address, and what its patterns capture."""

    plans: list[Plan] = field(default_factory=list)
    captures: list[tuple[Slot, str]] = field(default_factory=list)

    def without(self, plans: list[Plan]) -> TemplateMatch:
        """Also leaves out what is captured for the concepts that only those templates describe."""
        left = [plan for plan in self.plans if plan not in plans]
        gone, kept = ({slot.concept for plan in each for slot in plan.own_slots} for each in (plans, left))
        return TemplateMatch(left, [capture for capture in self.captures if capture[0].concept not in gone - kept])


class Site:
    """One site's ontology, its templates as `plans` by `name_key`, and the `urls` that lead to them."""

    def __init__(self, name: str, files: Sequence[TemplateFile]) -> None:
        self.name = name
        self.problems: list[Problem] = []
        self.ontology = Ontology(name, [concept for file in files for concept in file.concepts], self.problems)
        self.plans: dict[str, Plan] = {}
        self.urls: dict[UrlRule, Plan] = {}
        self.patterns: dict[Plan, list[str]] = {}
        self._captured: dict[tuple[str, str], Slot] = {}
        self._digests: dict[Plan, str] = {}
        templates = [template for file in files for template in file.templates]
        for template in templates:
            fresh = Plan(template.name, template.file, template.line)
            if (plan := self.plans.setdefault(name_key(template.name), fresh)) is not fresh:
                first = f"{plan.file}:{plan.line}"
                self._warn(template.file, template.line, f'"{plan.name}" is also at {first}; the two are merged')
        for template in templates:
            plan = self.plans[name_key(template.name)]
            plan.rules += [self._planned(rule, plan, ()) for rule in template.rules]
            plan.statements += template.statements
        for url in (url for file in files for url in file.urls):
            self._add_url(url)
        self._exceptions = [url for file in files for url in file.exceptions]
        self._check_plans()

    def match(self, url: str) -> TemplateMatch:
        matching = self._index.match(url)
        if matching and (excepted := self.excepted_at(url)):
            matching = {rule: taken for rule, taken in matching.items() if self.urls[rule] not in excepted}
        plans = [self.urls[rule] for rule in matching]
        captures = [
            (self._captured[concept, attribute], value)
            for taken in matching.values()
            for concept, attribute, value in taken
        ]
        return TemplateMatch(list(dict.fromkeys(plans)), list(dict.fromkeys(captures)))

    def excepted_at(self, url: str) -> list[Plan | None]:
        """The templates whose `<except>` leaves the address out."""
        rules = self._exception_index.match(url) if self._exceptions else ()
        return [self.plans.get(name_key(rule.template)) for rule in rules]

    def slots(self) -> list[Slot]:
        """Each concept and attribute that a template or an address can fill."""
        filled = [step.slot for plan in self.plans.values() for step in plan.fields if step.slot]
        return [*filled, *self._captured.values()]

    def digest_of(self, plan: Plan) -> str:
        """A digest that changes when applying the template could give something else."""
        if plan not in self._digests:
            rules = [
                (each.key, rule.kind, rule.file, rule.every, rule.evidence, rule.reference, rule.label)
                for each in walk(plan.rules, into_rows=True, references=True)
                for rule in [each.rule]
            ]
            statements = [repr(statement.terms) for statement in plan.statements]
            self._digests[plan] = digest(plan.name, rules, statements, self._shared_digest)
        return self._digests[plan]

    @cached_property
    def variables(self) -> dict[str, Concept | Slot]:
        """What statements can name, by `name_key`: `artist`, and `artist_name` or `artist.name`."""
        names: dict[str, Concept | Slot] = {}
        for key, concept in self.ontology.concepts.items():
            attributes = {name: each for kind in concept.lineage for name, each in kind.attributes.items()}
            attributes["id"] = self.ontology.attribute(concept, "id", "", 0)
            for name, attribute in attributes.items():
                names[f"{key}_{name}"] = names[f"{key}.{name}"] = Slot(concept, attribute)
        names |= self.ontology.concepts
        return {name.replace("_", ""): meaning for name, meaning in names.items()} | names

    def meaning(self, name: str) -> Concept | Slot | None:
        """The concept or field that a statement's variable or word names."""
        key = name_key(name)
        return self.variables.get(key) or self.variables.get(key.replace("_", ""))

    @cached_property
    def _shared_digest(self) -> str:
        """A digest of what all templates rest on: the concepts, and the patterns that give rows their ids."""
        concepts = [
            (concept.name, concept.iri, [parent.name for parent in concept.parents], repr(concept.attributes))
            for concept in self.ontology.concepts.values()
        ]
        return digest(
            concepts,
            [url.pattern.text for url in self.urls if url.pattern.captures]
            + [url.pattern.text for url in self._exceptions],
        )

    @cached_property
    def _index(self) -> UrlIndex:
        return UrlIndex(list(self.urls))

    @cached_property
    def _exception_index(self) -> UrlIndex:
        return UrlIndex(self._exceptions)

    def _planned(self, rule: Rule, plan: Plan, selectors: tuple[str, ...]) -> PlannedRule:
        planned = PlannedRule(rule, plan.name, (*selectors, rule.selector.text))
        if rule.concept:
            planned.concept = self.ontology.concept(rule.concept, rule.file, rule.line)
            if rule.attribute:
                planned.attribute = self.ontology.attribute(planned.concept, rule.attribute, rule.file, rule.line)
        if rule.reference:
            planned.reference = self._plan(rule.reference, rule.file, rule.line)
        planned.children = [self._planned(inner, plan, planned.selectors) for inner in rule.rules]
        return planned

    def _add_url(self, url: UrlRule) -> None:
        if plan := self._plan(url.template, url.file, url.section_line):
            self.urls[url] = plan
            self.patterns.setdefault(plan, []).append(url.pattern.text)
            for concept_name, name in url.pattern.captures:
                concept = self.ontology.concept(concept_name, url.file, url.line)
                attribute = self.ontology.attribute(concept, name, url.file, url.line)
                self._captured[concept_name, name] = Slot(concept, attribute)

    def _plan(self, name: str, file: str, line: int) -> Plan | None:
        if (plan := self.plans.get(name_key(name))) is None:
            near = suggestion(name, (plan.name for plan in self.plans.values()))
            self._warn(file, line, f'{self.name} has no template "{name}"{near}')
        return plan

    def _check_plans(self) -> None:
        rules = [planned for plan in self.plans.values() for planned in plan.rules]
        used = {*self.urls.values(), *(planned.reference for planned in walk(rules, into_rows=True, references=False))}
        for plan in self.plans.values():
            if plan not in used:
                self._warn(plan.file, plan.line, f'no <urls> or reference names "{plan.name}", so no visit gets it')
            for statement in plan.statements:
                self._check_variables(statement)

    def _check_variables(self, statement: StatementPattern) -> None:
        for term in statement.terms:
            if isinstance(term, Variable) and not self.meaning(term.name):
                near = suggestion(term.name, (name for name in self.variables if "." not in name))
                self._warn(statement.file, statement.line, f"?{term.name} names no concept or attribute{near}")

    def _warn(self, file: str, line: int, message: str) -> None:
        if (problem := Problem(file, line, message)) not in self.problems[-_RECENT_PROBLEMS:]:
            self.problems.append(problem)
