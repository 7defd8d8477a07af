"""Builds real applications and documentation sites from their packages, and serves them on loopback."""

import json
import os
import socket
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

DEBIAN_SITES = {"python": "/usr/share/doc/python3.11/html", "debian": "/usr/share/debian-reference"}
TOPICS = {
    "en": ("Trail guide", ["Choosing shoes", "Reading a map", "Bad weather"], "Start early and carry water. "),
    "ar": ("دليل المسارات", ["اختيار الأحذية", "قراءة الخريطة", "الطقس السيئ"], "ابدأ مبكرا واحمل معك الماء. "),
    "zh": ("徒步指南", ["如何选择鞋子", "阅读地图", "恶劣天气"], "请尽早出发，并且随身携带足够的饮用水。"),
}
# For each site: its server, two pages that share a layout, and a page of another kind.
PAGES = {
    "oscar": ("django", "catalogue/ridge-runner_1/", "catalogue/scree-glider_4/", "catalogue/"),
    "django": ("django", "admin/auth/user/1/change/", "admin/auth/user/2/change/", "admin/auth/user/"),
    "django-ar": ("django", *(f"admin/{path}?language=ar" for path in ("sites/site/1/change/", "sites/site/add/", ""))),
    "wagtail": ("django", "cms/users/edit/2/", "cms/users/edit/3/", "cms/users/"),
    "datasette": ("datasette", "trails/walks/1", "trails/walks/2", "trails/walks"),
    "jupyterlab": ("jupyter", "lab/tree/walk0.ipynb?reset", "lab/tree/walk1.ipynb?reset", "lab?reset"),
    "material-ar": ("static", "material-ar/page0/", "material-ar/page1/", "material-ar/"),
    "material-zh": ("static", "material-zh/page0/", "material-zh/page1/", "material-zh/"),
    "mkdocs": ("static", "mkdocs-en/page0/", "mkdocs-en/page1/", "mkdocs-en/"),
    "furo": ("static", "furo/page0.html", "furo/page1.html", "furo/index.html"),
    "pydata": ("static", *(f"pydata_sphinx_theme/{name}.html" for name in ("page0", "page1", "index"))),
    "pelican": ("static", "blog6/walk-1.html", "blog6/walk-2.html", "blog6/index.html"),
    "python": ("static", "python/library/bisect.html", "python/library/heapq.html", "python/index.html"),
    "debian-ja": ("static", "debian/pr01.ja.html", "debian/apa.ja.html", "debian/index.ja.html"),
}
# Feeds before and after they grow.
FEEDS = {
    "pelican": ("static", "blog6/index.html", "blog9/index.html"),
    "datasette": ("datasette", "trails/walks?_size=5", "trails/walks?_size=12"),
}


def build(tools: Path, folder: Path) -> None:
    def run(program: str, *arguments: str) -> None:
        subprocess.run([tools / program, *arguments], cwd=folder, check=True, capture_output=True)

    def write(name: str, text: str) -> None:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")

    for theme, language in (("material", "ar"), ("material", "zh"), ("mkdocs", "en")):
        site, (title, topics, sentence) = f"{theme}-{language}", TOPICS[language]
        write(f"{site}/index.md", f"# {title}\n\n{sentence * 9}")
        for number, topic in enumerate(topics):
            sections = (
                f"## {other}\n\n{sentence * 7}\n\n- {sentence}\n- {sentence}\n\n" for other in topics if other != topic
            )
            write(f"{site}/page{number}.md", f"# {topic}\n\n{sentence * (3 + 5 * number)}\n\n{''.join(sections)}")
        look = {"name": theme, "language": language, "font": False, "highlightjs": False}
        write(f"{site}.yml", json.dumps({"site_name": title, "docs_dir": site, "theme": look}))
        run("mkdocs", "build", "-f", f"{site}.yml", "-d", f"static/{site}")
    title, topics, sentence = TOPICS["en"]
    write("sphinx/index.rst", f"{title}\n{'=' * 20}\n\n.. toctree::\n   :glob:\n\n   page*\n")
    for number, topic in enumerate(topics):
        sections = (f"{name}\n{'-' * 20}\n\n{sentence * 9}\n\n.. note:: {sentence}\n\n" for name in ("Before", "After"))
        write(
            f"sphinx/page{number}.rst", f"{topic}\n{'=' * 20}\n\n{sentence * (3 + 5 * number)}\n\n{''.join(sections)}"
        )
        cell = {"cell_type": "markdown", "metadata": {}, "source": f"# {topic}\n{sentence * 4}"}
        write(
            f"notebooks/walk{number}.ipynb",
            json.dumps({"cells": [cell] * (2 + number), "metadata": {}, "nbformat": 4, "nbformat_minor": 4}),
        )
    for theme in ("furo", "pydata_sphinx_theme"):
        run("sphinx-build", "-C", "-D", f"html_theme={theme}", "-D", f"project={title}", "sphinx", f"static/{theme}")
    for number in range(1, 10):
        write(f"posts/{number}.md", f"Title: Walk {number}\nDate: 2026-01-0{number}\n\n{sentence * 3 * number}")
        if number in (6, 9):
            run("pelican", "posts", "-o", f"static/blog{number}", "--relative-urls", "-t", "notmyidea")
    for name, target in DEBIAN_SITES.items():
        (folder / "static" / name).symlink_to(target)
    with closing(sqlite3.connect(folder / "trails.db")) as database, database:
        database.execute("create table walks (id integer primary key, name text, notes text, miles integer)")
        database.executemany(
            "insert into walks values (?, ?, ?, ?)",
            [(n, f"{topics[n % 3]} {n}", sentence, n * 3) for n in range(1, 21)],
        )


@contextmanager
def serve(tools: Path, folder: Path) -> Iterator[dict[str, str]]:
    """Each server's address. `tools` is the `bin` folder of an environment that holds `applications.txt`."""
    if not (folder / "trails.db").exists():
        build(tools, folder)
    commands = {
        "static": ["python", "-m", "http.server", "-d", "static", "-b", "127.0.0.1", "{}"],
        "django": ["python", str(Path(__file__).with_name("django_site.py")), "{}"],
        "datasette": ["datasette", "trails.db", "-p", "{}"],
        "jupyter": [
            *("jupyter-lab", "notebooks", "--ip=127.0.0.1", "--port={}", "--no-browser", "--allow-root"),
            *("--IdentityProvider.token=", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ],
    }
    with ExitStack() as stack:
        log = stack.enter_context((folder / "servers.log").open("w"))
        addresses = {}
        for name, (program, *arguments) in commands.items():
            with socket.create_server(("127.0.0.1", 0)) as probe:
                port = probe.getsockname()[1]
            command = [str(tools / program), *(argument.format(port) for argument in arguments)]
            home = os.environ | {"HOME": str(folder)}
            server = stack.enter_context(subprocess.Popen(command, cwd=folder, env=home, stdout=log, stderr=log))
            stack.callback(server.terminate)
            _wait_for(server, port)
            addresses[name] = f"http://127.0.0.1:{port}/"
        yield addresses


def _wait_for(server: subprocess.Popen[bytes], port: int) -> None:
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    raise SystemExit(f"{server.args} stopped; see servers.log")
