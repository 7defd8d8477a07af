"""Pages to measure on: generated ones of any size, and real ones from installed documentation."""

import hashlib
import random
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from pagetrail import load_all
from pagetrail.errors import PagetrailError
from pagetrail.page.browser.render import capture_source
from pagetrail.page.sources.snapshots import SNAPSHOT_SUFFIX, save_snapshot
from pagetrail.protocol.messages import Snapshot

_DOCUMENTATION = Path("/usr/share/doc")
_REAL_PAGES = (
    "python3.*/html/index.html",
    "python3.*/html/tutorial/controlflow.html",
    "python3.*/html/library/index.html",
    "python3.*/html/library/functions.html",
    "python3.*/html/library/datetime.html",
    "python3.*/html/library/stdtypes.html",
    "python3.*/html/faq/programming.html",
    "python3.*/html/py-modindex.html",
    "python3.*/html/glossary.html",
    "valgrind/html/manual-core.html",
    "libxslt1-dev/html/html/libxslt-xsltInternals.html",
)
_WORDS = (  # noqa: SIM905
    "trail ridge river light warm dry grip mesh sole pack tent stove map peak valley stone forest winter summer "
    "steady quick soft strong long short walk climb camp rest carry with for the and over under every new"
).split()
_STYLE = """
body { margin: 0; font: 15px/1.5 sans-serif } header, footer { padding: 16px; background: #234; color: white }
nav ul { display: flex; gap: 16px; list-style: none } .page { display: flex; gap: 24px } main { flex: 1 }
aside { width: 240px } .cards { display: grid; grid-template-columns: repeat(4, 1fr); gap: 12px }
.card, .comment { border: 1px solid #ccc; padding: 8px } .price { font-weight: 700; font-size: 18px }
.more { display: none } table { width: 100% } label { display: block }
"""


def generated_html(elements: int, seed: int = 0) -> str:
    """A shop's page with about that many elements: cards, articles, tables, comments and forms."""
    generator = random.Random(seed)

    def words(least: int, most: int) -> str:
        return " ".join(generator.choices(_WORDS, k=generator.randint(least, most))).capitalize()

    def links(count: int) -> str:
        items = (f'<li><a href="/topic/{generator.randrange(999)}">{words(1, 2)}</a></li>' for _ in range(count))
        return f"<ul>{''.join(items)}</ul>"

    def card() -> str:
        number = generator.randrange(10**6)
        return (
            f'<div class="card" data-id="{number}"><img src="/images/{number}.png" alt="" width="160" height="90">'
            f'<h3><a href="/product/{number}?from=list">{words(2, 4)}</a></h3><p>{words(6, 14)}</p>'
            f'<span class="price">${number % 200}.99</span> <button type="button">Add to basket</button>'
            f'<div class="more"><span>{words(3, 6)}</span></div></div>\n'
        )

    def paragraph() -> str:
        link = f'<a href="/guide/{generator.randrange(999)}">{words(1, 3)}</a>'
        return f"<p>{words(10, 30)} {link} {words(5, 20)} <em>{words(1, 2)}</em> {words(5, 20)}.</p>\n"

    def row() -> str:
        return f"<tr><th>{words(1, 2)}</th><td>{words(1, 4)}</td><td>{generator.randrange(999)} g</td></tr>\n"

    def comment() -> str:
        return f'<div class="comment"><b>{words(2, 2)}</b> <time>2 May</time><p>{words(8, 40)}</p></div>\n'

    def field() -> str:
        return f'<label>{words(1, 2)} <input name="field{generator.randrange(999)}"></label>\n'

    kinds = [
        ('<div class="cards">{}</div>', card, 24),
        ('<div class="cards">{}</div>', card, 12),
        ("<article>{}</article>", paragraph, 10),
        ("<table><tbody>{}</tbody></table>", row, 20),
        ('<div class="comments">{}</div>', comment, 12),
        ("<form>{}<button>Send</button></form>", field, 5),
    ]
    sections, total = [], 70
    while total < elements:
        frame, part, most = generator.choice(kinds)
        body = frame.format("".join(part() for _ in range(generator.randint(most // 2, most))))
        sections.append(f"<section><h2>{words(2, 4)}</h2>{body}</section>\n")
        total += sections[-1].count("<") - sections[-1].count("</")
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{words(2, 4)}</title>'
        f'<style>{_STYLE}</style></head><body><header><a href="/">Outfitters</a><nav>{links(7)}</nav></header>'
        f'<div class="page"><main><h1>{words(2, 4)}</h1>{"".join(sections)}</main>'
        f"<aside><h2>Topics</h2>{links(12)}</aside></div><footer>{links(6)}</footer></body></html>"
    )


def real_html_files() -> list[Path]:
    files = [path for name in _REAL_PAGES for path in sorted(_DOCUMENTATION.glob(name))[:1]]
    if not files:
        raise PagetrailError(
            "the benchmarks' real pages are missing. "
            "On Debian or Ubuntu, run `sudo apt install python3-doc valgrind libxslt1-dev`."
        )
    return files


def snapshots(pages: Iterable[str | Path]) -> list[Snapshot]:
    """The snapshot of each page, given as HTML text or as a file. They are kept until the capture scripts change."""
    folder = Path(tempfile.gettempdir(), f"pagetrail-snapshots-{_digest(capture_source().encode())}")
    folder.mkdir(exist_ok=True)
    files = [page if isinstance(page, Path) else _written(page, folder) for page in pages]
    saved = {file: folder / (_digest(bytes(file) + file.read_bytes()) + SNAPSHOT_SUFFIX) for file in files}
    missing = [file for file, path in saved.items() if not path.exists()]
    for snapshot, file in zip(_load(missing), missing, strict=True):
        save_snapshot(snapshot, saved[file])
    return list(_load([saved[file] for file in files]))


def _load(files: list[Path]) -> Iterator[Snapshot]:
    return (page.tree.snapshot for page in load_all(*files, browser=True))


def _written(html: str, folder: Path) -> Path:
    path = folder / f"{_digest(html.encode())}.html"
    path.write_text(html, encoding="utf-8")
    return path


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
