from pathlib import Path

import click

from pagetrail.cli.shared import SiteType, current_home
from pagetrail.cli.template_files import output_options, save_sketch
from pagetrail.errors import PagetrailError
from pagetrail.facts.database import open_facts
from pagetrail.facts.similar_pages import latest_page, similar_pages
from pagetrail.page.sources import load_pages
from pagetrail.page.tree import PageTree
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.learn.examples import UNKNOWN_HOST
from pagetrail.templates.learn.pointing import learn_from_picks
from pagetrail.templates.learn.suggest import suggest_picks
from pagetrail.templates.learn.writing import checked_name


@click.command()
@click.argument("arguments", metavar="[PAGE]...", nargs=-1)
@click.option("--site", type=SiteType(), help="Use this site's latest stored page, and those like it.")
@click.option("--url", help="The address to assume for a file.")
@click.option("--name", default="item", show_default=True, help="The name of the concept.")
@output_options
def command(
    arguments: tuple[str, ...], site: str | None, url: str | None, name: str, out: Path | None, existing: str | None
) -> None:
    """Propose a template for a page's repeated records, or for what varies over several pages of one kind."""
    if bool(arguments) == bool(site):
        raise click.UsageError("give pages, or else --site")
    page, *similar = _stored(site) if site else _loaded(arguments, url)
    outline = TextOutline(page)
    picks, in_rows = suggest_picks(outline, similar)
    if not picks:
        raise PagetrailError("the page has no repeated records or labelled values; give several pages of its kind")
    sketch = learn_from_picks(outline, checked_name(name), picks, similar, in_rows=in_rows)
    sketch.host = sketch.host or UNKNOWN_HOST
    save_sketch(sketch, out, existing)


def _stored(site: str) -> list[PageTree]:
    facts = open_facts(current_home())
    page = latest_page(facts, site)
    return [page, *similar_pages(facts, page)]


def _loaded(arguments: tuple[str, ...], url: str | None) -> list[PageTree]:
    pages = []
    for _, page in load_pages(arguments, url):
        if isinstance(page, PagetrailError):
            raise page
        pages.append(page)
    return pages
