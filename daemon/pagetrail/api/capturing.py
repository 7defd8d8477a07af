"""Saves pages as snapshots."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import urlsplit

from pagetrail.addresses import is_url, without_password
from pagetrail.api.pages import Page
from pagetrail.page.sources.folders import PAGE_SUFFIX
from pagetrail.page.sources.loading import STANDARD_INPUT
from pagetrail.page.sources.snapshots import SNAPSHOT_SUFFIX

_LONGEST_STEM = 100


def save_snapshots(pages: Iterable[Page], folder: Path) -> Iterator[Path]:
    """Saves each page as a snapshot, named after its file or its address."""
    folder.mkdir(parents=True, exist_ok=True)
    # Some file systems ignore case, so names differ by more than that.
    taken: Counter[str] = Counter()
    for page in pages:
        name = stem = _file_stem(page)
        while taken[name.casefold()]:
            taken[stem.casefold()] += 1
            name = f"{stem}-{taken[stem.casefold()]}"
        taken[name.casefold()] += 1
        page.save(path := folder / (name + SNAPSHOT_SUFFIX))
        yield path


def _file_stem(page: Page) -> str:
    if is_url(page.source):
        parts = urlsplit(without_password(page.url))
        words = re.sub(r"[^\w.]+", "-", f"{parts.netloc}{parts.path}-{parts.query}", flags=re.ASCII)
        return words.strip("-")[:_LONGEST_STEM]
    return "page" if page.source == STANDARD_INPUT else PAGE_SUFFIX.sub("", Path(page.source).name).removesuffix(".gz")
