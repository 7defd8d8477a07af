"""`pagetrail capture`"""

import re
import sys
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import click

from pagetrail.cli.output import say, warn
from pagetrail.errors import PagetrailError
from pagetrail.page.sources import SNAPSHOT_SUFFIX, is_url, load_pages, save_snapshot


@click.command()
@click.argument("pages", metavar="PAGE...", nargs=-1, required=True)
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to save in.")
def command(pages: tuple[str, ...], out: Path) -> None:
    """Save pages as snapshots, which other commands read without a browser.

    A PAGE is an address, an .html or .html.gz file, or a saved snapshot.
    """
    out.mkdir(parents=True, exist_ok=True)
    taken: set[str] = set()
    failed = False
    for argument, page in load_pages(pages):
        if isinstance(page, PagetrailError):
            warn(f"error: {page}")
            failed = True
            continue
        if page.snapshot.trimmed:
            warn(f"warning: {argument}: the page is past a snapshot's limits, and was trimmed")
        path = out / (_free_name(_name(argument, page.url), taken) + SNAPSHOT_SUFFIX)
        save_snapshot(page.snapshot, path)
        say(str(path))
    sys.exit(failed)


def _name(argument: str, scrubbed_url: str) -> str:
    if is_url(argument):
        parts = urlsplit(scrubbed_url)
        return re.sub(r"[^\w.]+", "-", f"{parts.netloc}{parts.path}-{parts.query}", flags=re.ASCII).strip("-")[:100]
    return re.sub(r"(?i)(\.x?html?|\.snapshot)?(\.gz)?$", "", Path(argument).name)


def _free_name(name: str, taken: set[str]) -> str:
    """Some file systems ignore case, so names differ by more than that."""
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    free = next(candidate for candidate in names if candidate.casefold() not in taken)
    taken.add(free.casefold())
    return free
