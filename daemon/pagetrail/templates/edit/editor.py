"""The changes that people make to a template without writing XML."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from pagetrail.errors import PagetrailError
from pagetrail.records.names import name_key
from pagetrail.templates.edit.tags import Tag, TaggedFile
from pagetrail.templates.read.elements import XPATH_ATTRIBUTES

_SELECTOR_ENDINGS = ("xpath", "css", "tagid")
_CAPTURE = re.compile(r"(\(\[?)([^\W\d][\w -]*\.[\w -]+)(?=\[)")


class Finder(NamedTuple):
    """What one `<html_tag>` says of where a field's values are. `evidence` has the attributes of its `<evidence>`."""

    xpath: str
    regex: str = ""
    every: bool = False
    evidence: Mapping[str, str] = {}


class Patterns(NamedTuple):
    """A template applies to what one of `urls` matches, and none of `exceptions`."""

    urls: list[str]
    exceptions: list[str]


class TemplateEditor(TaggedFile):
    """Make any number of changes, then take `content`. A field is named `concept.attribute`.

    `used_elsewhere` are the fields of the site's other files, whose declarations must stay.
    """

    def __init__(self, data: bytes, used_elsewhere: Collection[str] = ()) -> None:
        super().__init__(data)
        self._used_elsewhere = set(map(name_key, used_elsewhere))

    def rule_at(self, line: int, selector: str, field: str = "") -> Tag | None:
        """The rule with this selector that is nearest to the line. Of two as near, the one that fills the field."""
        rules = (rule for rule in self.root.descendants(*XPATH_ATTRIBUTES) if rule.get(_selector_of(rule)) == selector)
        return min(rules, key=lambda rule: (abs(rule.line - line), not _fills(rule, field)), default=None)

    def rules_of(self, template: str, field: str) -> list[Tag]:
        return [rule for rule in self._rules(template) if _fills(rule, field)]

    def set_selector(self, rule: Tag, selector: str, language: str = "xpath") -> None:
        """`language` is `xpath` or `css`."""
        attribute = XPATH_ATTRIBUTES[rule.name].replace("xpath", language)
        rule.set(attribute, selector, instead_of=_selector_of(rule))

    def set_evidence(self, rule: Tag, evidence: Mapping[str, str]) -> None:
        """No attributes remove it."""
        old = rule.children("evidence")
        if evidence:
            rule.add("evidence", evidence, after=next(iter(old), None))
        for each in old:
            each.remove()

    def set_field(
        self,
        template: str,
        field: str,
        finders: Sequence[Finder],
        rows: Tag | None = None,
        *,
        spared: Collection[Tag] = (),
    ) -> None:
        """Adds the field, to `rows` or else to the page. The rules that it has there already are used again.

        Its other rules go, unless they are `spared`.
        """
        parent = rows or self._sections(template)[0]
        old = [rule for rule in self.rules_of(template, field) if rule not in spared]
        reused = [rule for rule in old if rule.parent is parent][: len(finders)]
        rule = None
        for position, finder in enumerate(finders):
            rule = (
                reused[position] if position < len(reused) else parent.add("html_tag", {"content": field}, after=rule)
            )
            self.set_selector(rule, finder.xpath)
            rule.set("regex", finder.regex)
            rule.set("matches", "all" if finder.every else "")
            self.set_evidence(rule, finder.evidence)
        for rule in old:
            if rule not in reused:
                _remove_rule(rule)

    def remove_field(self, template: str, field: str) -> None:
        for rule in self.rules_of(template, field):
            _remove_rule(rule)
        if not self._is_used(field):
            for declaration in self._declarations(field):
                declaration.remove()

    def rename_fields(self, template: str, names: Mapping[str, str]) -> None:
        """Gives fields new attributes, concepts or both, all at once. Each keeps its type and IRI."""
        new_by_key = {name_key(old): new for old, new in names.items()}
        declared = {old: self._declarations(old) for old in names}
        for rule in self._rules(template):
            rule.set("content", new_by_key.get(name_key(rule.get("content")), rule.values.get("content", "")))
        for url in self._urls(template):
            url.set("url", _CAPTURE.sub(lambda it: it[1] + new_by_key.get(name_key(it[2]), it[2]), url.values["url"]))
        for statements in (each for section in self._sections(template) for each in section.children("statements")):
            statements.parts = [
                _with_names(part, names) if isinstance(part, str) else part for part in statements.parts
            ]
        self._redeclare(names, declared)

    def set_type(self, field: str, value_type: str) -> None:
        """Declares the field if need be. Text has no type."""
        concept, _, attribute = field.rpartition(".")
        if name_key(attribute) != "id":
            for declaration in self._declarations(field) or [self._concept(concept).add("has", {"object": attribute})]:
                declaration.set("type", value_type)

    def patterns(self, template: str) -> Patterns:
        return Patterns(*([url.get("url") for url in self._urls(template, tag)] for tag in ("url", "except")))

    def set_patterns(self, template: str, urls: Sequence[str], exceptions: Sequence[str] | None = None) -> None:
        """The template's addresses. Those that it has already stay as they are written."""
        self._set_urls(template, "url", urls)
        if exceptions is not None:
            self._set_urls(template, "except", exceptions)

    def _set_urls(self, template: str, tag: str, patterns: Sequence[str]) -> None:
        old, name = self._urls(template, tag), self._sections(template)[0].get("name")
        for pattern in dict.fromkeys(patterns):
            if all(url.get("url") != pattern for url in old):
                section = next(iter(self._url_sections(template)), None) or self.root.add("urls", {"template": name})
                section.add(tag, {"url": pattern}, after=next(reversed(section.children(tag)), None))
        for url in old:
            if url.get("url") not in patterns:
                url.remove()

    def _redeclare(self, names: Mapping[str, str], declared: Mapping[str, list[Tag]]) -> None:
        new_keys = set(map(name_key, names.values()))
        given_up = [old for old in names if name_key(old) in new_keys or not self._is_used(old)]
        freed = {tag for old in given_up for tag in declared[old]}
        undeclared = {old: new for old, new in names.items() if freed.issuperset(self._declarations(new))}
        for old, new in undeclared.items():
            concept, _, attribute = new.rpartition(".")
            for tag in declared[old][:1]:
                if tag in freed and name_key(old.rpartition(".")[0]) == name_key(concept):
                    freed.remove(tag)
                    tag.set("object", attribute)
                else:
                    self._concept(concept).add("has", tag.values | {"object": attribute})
        for tag in freed:
            tag.remove()

    def _sections(self, template: str) -> list[Tag]:
        if sections := _named(self.root.children("template"), "name", template):
            return sections
        raise PagetrailError(f'the file has no template "{template}"')

    def _rules(self, template: str) -> Iterator[Tag]:
        return (rule for section in self._sections(template) for rule in section.descendants("html_tag"))

    def _url_sections(self, template: str) -> list[Tag]:
        sections = self.root.children("urls")
        return [each for each in sections if name_key(each.get("template") or each.get("name")) == name_key(template)]

    def _urls(self, template: str, tag: str = "url") -> list[Tag]:
        return [url for section in self._url_sections(template) for url in section.children(tag) if url.get("url")]

    def _concept(self, name: str) -> Tag:
        if known := _named(list(self.root.descendants("concept")), "name", name):
            return known[0]
        plain = (each for each in self.root.children("ontology") if each.get("language") in ("", "icdl:ontology"))
        return (next(plain, None) or self.root.add("ontology", {})).add("concept", {"name": name})

    def _declarations(self, field: str) -> list[Tag]:
        concept, _, attribute = field.rpartition(".")
        concepts = _named(list(self.root.descendants("concept")), "name", concept)
        return [tag for each in concepts for tag in _named(each.children("has"), "object", attribute)]

    def _is_used(self, field: str) -> bool:
        """Another concept may inherit the attribute, so its name alone counts wherever one inherits."""
        used = [rule.get("content") for rule in self.root.descendants("html_tag")]
        used += [name for url in self.root.descendants("url") for _, name in _CAPTURE.findall(url.get("url"))]
        keys, key = {*map(name_key, used), *self._used_elsewhere}, name_key(field)
        if any(self.root.descendants("inherit")):
            return key.rpartition(".")[2] in {each.rpartition(".")[2] for each in keys}
        return key in keys


def _selector_of(rule: Tag) -> str:
    """The name of the attribute that holds it."""
    return next((name for name in rule.values if name.endswith(_SELECTOR_ENDINGS) and rule.get(name)), "")


def _fills(rule: Tag, field: str) -> bool:
    return name_key(rule.get("content")) == name_key(field)


def _named(tags: list[Tag], attribute: str, name: str) -> list[Tag]:
    return [tag for tag in tags if name_key(tag.get(attribute)) == name_key(name)]


def _remove_rule(rule: Tag) -> None:
    """A rule that also labels or refers goes on doing so. A block that is left empty goes too."""
    if rule.get("label") or rule.get("reference") or rule.children("reference"):
        rule.set("content", "")
        return
    rule.remove()
    if rule.parent and rule.parent.name in XPATH_ATTRIBUTES and not rule.parent.children():
        _remove_rule(rule.parent)


def _with_names(statements: str, names: Mapping[str, str]) -> str:
    """Statements name a field as `?concept_attribute` or `concept.attribute`, and its record as `?concept`."""
    spelt = {f"?{old.rpartition('.')[0]}": f"?{new.rpartition('.')[0]}" for old, new in names.items()}
    spelt |= {f"?{old.replace('.', '_')}": f"?{new.replace('.', '_')}" for old, new in names.items()} | dict(names)
    by_key = {name_key(old): re.sub(r"[ -]", "", new) for old, new in spelt.items() if old != new}
    return re.sub(r"\?\w+|\w+\.\w+", lambda word: by_key.get(name_key(word[0]), word[0]), statements)
