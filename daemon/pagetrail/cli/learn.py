import json
from pathlib import Path

import click
import msgspec

from pagetrail.cli.output import warn
from pagetrail.cli.template_files import output_options, save_sketch
from pagetrail.errors import PagetrailError
from pagetrail.page.sources import is_url, load_pages
from pagetrail.page.tree import PageTree
from pagetrail.templates.learn.examples import UNKNOWN_HOST, Example, learn_from_examples
from pagetrail.templates.learn.writing import checked_name

ExampleValue = str | int | float


class Labels(msgspec.Struct):
    fields: dict[str, list[ExampleValue] | ExampleValue | None]
    url: str = ""


class Examples(msgspec.Struct):
    pages: dict[str, Labels]


@click.command()
@click.argument("examples", type=click.Path(path_type=Path))
@click.option("--name", required=True, help="The name of the template and of its concept.")
@output_options
def command(examples: Path, name: str, out: Path | None, existing: str | None) -> None:
    """Write a template that gives the example values.

    EXAMPLES is a JSON file, whose pages are named relative to it:

    \b
    {"pages": {"a.html": {"url": "https://...", "fields": {"price": ["$9.99"], "author": []}}}}
    """
    name, listed = checked_name(name), _read(examples).pages
    loaded = load_pages([page if is_url(page) else str(examples.parent / page) for page in listed])
    lessons = []
    for (argument, labels), (_, page) in zip(listed.items(), loaded, strict=True):
        if isinstance(page, PagetrailError):
            raise page
        if labels.url and not is_url(labels.url.strip()):
            raise PagetrailError(f"{examples}: the url of {argument} must begin with http:// or https://")
        addressed = PageTree(msgspec.structs.replace(page.snapshot, url=labels.url.strip() or page.url))
        fields = {checked_name(field): _texts(values) for field, values in labels.fields.items()}
        lessons.append(Example(argument, addressed, fields))
    sketch, warnings = learn_from_examples(name, lessons)
    for warning in warnings:
        warn(f"warning: {warning}")
    if not sketch.fields:
        raise PagetrailError("no field could be learned; copy each value exactly as its page shows it")
    if sketch.host == UNKNOWN_HOST:
        warn("warning: no page has a url, so write the site's host and <urls> into the template")
    save_sketch(sketch, out, existing)


def _read(path: Path) -> Examples:
    try:
        # Numbers stay as they are written, so that 9.50 is found on the page.
        examples = msgspec.convert(json.loads(path.read_bytes(), parse_float=str), Examples)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise PagetrailError(f"{path}: {error}. `pagetrail learn --help` shows the format.") from None
    if not examples.pages:
        raise PagetrailError(f"{path} lists no pages")
    return examples


def _texts(values: list[ExampleValue] | ExampleValue | None) -> list[str]:
    return list(map(str, values if isinstance(values, list) else [] if values is None else [values]))
