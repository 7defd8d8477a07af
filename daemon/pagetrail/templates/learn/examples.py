"""Learns a template from pages and the values that they should give."""

from collections.abc import Sequence
from typing import NamedTuple

from pagetrail.addresses import split_address
from pagetrail.page.text import collapse
from pagetrail.page.tree import PageTree
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.evidence.personal import names_someone
from pagetrail.templates.evidence.shapes import comparable
from pagetrail.templates.learn.addresses import infer_patterns
from pagetrail.templates.learn.choose import Lesson, SelectorChoice
from pagetrail.templates.learn.locate import Locator
from pagetrail.templates.learn.writing import Sketch
from pagetrail.templates.read.model import UNKNOWN_HOST


class Example(NamedTuple):
    """A field with no values is known to be absent from the page. One that is not named is not labelled there."""

    name: str
    page: PageTree
    fields: dict[str, list[str]]


def learn_from_examples(name: str, examples: Sequence[Example]) -> tuple[Sketch, list[str]]:
    """The template, and a line for each value that it does not give."""
    addresses = [example.page.url for example in examples if split_address(example.page.url)[0]]
    host = split_address(addresses[0])[0] if addresses else UNKNOWN_HOST
    has_id = any(field.casefold() == "id" for example in examples for field in example.fields)
    locators = [Locator(TextOutline(example.page)) for example in examples]
    patterns = infer_patterns(
        (url for url in addresses if split_address(url)[0] == host),
        None if has_id else name,
        lambda segment: any(names_someone(locator.outline, segment) for locator in locators),
    )
    sketch = Sketch(host, name, name, patterns)
    other_hosts = dict.fromkeys(site for site, _ in map(split_address, addresses) if site != host)
    warnings = [f"a template is for one host, so this one is for {host} and not for {other}" for other in other_hosts]
    varying = {" ".join(text.split()) for example in examples for values in example.fields.values() for text in values}
    for field in dict.fromkeys(field for example in examples for field in example.fields):
        labelled = [pair for pair in zip(examples, locators, strict=True) if field in pair[0].fields]
        lessons = []
        for example, locator in labelled:
            values = filter(None, (comparable(collapse(value)) for value in example.fields[field]))
            spots = {value: locator.exactly(value) or locator.within(value) for value in values}
            warnings += [f'{example.name}: {field} "{value}" is not on the page' for value in spots if not spots[value]]
            found = {value: places for value, places in spots.items() if places}
            lessons.append(Lesson(locator.outline, example.page.root, found, complete=len(found) == len(spots)))
        others = [(example.page, example.page.root) for example in examples if field not in example.fields]
        choice = SelectorChoice(field, lessons, others, varying)
        if selectors := choice.selectors():
            sketch.fields[field] = selectors
        elif not any(example.fields[field] for example, _ in labelled):
            warnings.append(f"{field} has no value on any page, so it is left out")
        for (example, _), missing in zip(labelled, choice.missing, strict=True):
            warnings += [f'{example.name}: no selector gives {field} "{value}" alone' for value in sorted(missing)]
    return sketch, warnings
