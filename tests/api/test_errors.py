"""Bad input raises PagetrailError, with the command's message."""

import pickle
from pathlib import Path

import pytest

import pagetrail
from pagetrail import Templates, learn, load, parse
from support.reading import template

FILES = {
    "page.html": "<h1>Tea</h1>",
    "empty.html": "",
    "notes.txt": "Tea",
    "cut.html.gz": "\x1f\x8b\x08",
    "good.icdl": template(name="h1"),
    "broken.icdl": template(name="h1["),
    "examples.json": '{"pages": {"page.html": {"fields": {"name": ["Coffee"]}}}}',
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in FILES.items():
        Path(name).write_text(content, encoding="latin-1")


@pytest.mark.filterwarnings("ignore::pagetrail.PagetrailWarning")
@pytest.mark.parametrize(
    ("command", "call"),
    [
        ("blocks missing.html", lambda: load("missing.html")),
        ("blocks empty.html", lambda: load("empty.html")),
        ("blocks notes.txt", lambda: load("notes.txt")),
        ("blocks cut.html.gz", lambda: load("cut.html.gz")),
        ("extract page.html --template missing.icdl", lambda: Templates("missing.icdl")),
        ("extract page.html --template broken.icdl", lambda: Templates("broken.icdl")),
        (
            "extract page.html --template good.icdl --use Thin",
            lambda: parse("<p>").extract(Templates("good.icdl"), use="Thin"),
        ),
        (
            "learn examples.json --name thing --out new.icdl --no-browser",
            lambda: learn([(parse(FILES["page.html"]), {"name": ["Coffee"]})], "thing"),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_message_is_the_commands(stopped_daemon, command, call):
    with pytest.raises(pagetrail.PagetrailError) as raised:
        call()
    assert f"{raised.value}\n" in stopped_daemon.run(*command.split(), status=1).stderr


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: parse(None), "html must be text or bytes"),
        (lambda: parse(" "), "the page is empty"),
        (lambda: parse("page.html"), "use pagetrail.load"),
        (lambda: parse("<p>", url="shop"), "http"),
        (lambda: parse("<p>", url=7), "url"),
        (lambda: parse("<p>").blocks("best"), "'stable', 'weight'"),
        (lambda: parse("<p>").extract("good.icdl"), "must be pagetrail.Templates"),
        (lambda: parse("<p>").rdf(format="xml"), "'turtle'"),
        (lambda: parse("<p>").save("missing/a.snapshot.gz"), "No such file"),
        (lambda: load(None), "a path or an address"),
        (lambda: load(""), "neither a path nor an address"),
        (lambda: Templates(["good.icdl"]), "a path or an address"),
        (lambda: list(Templates("good.icdl").apply(["<p>"])), "pagetrail.parse"),
        (lambda: learn([], "thing"), "no examples"),
        (lambda: learn([("<p>Tea", {"name": ["Tea"]})], "thing"), "a page and its fields"),
        (lambda: learn([(parse("<p>Tea"), {"name": [None]})], "thing"), "text or a number"),
    ],
)
def test_a_wrong_argument_is_named(call, cause):
    with pytest.raises(pagetrail.PagetrailError, match=cause):
        call()


def test_an_error_comes_back_from_another_process():
    assert str(pickle.loads(pickle.dumps(pagetrail.PageError("a.html", "empty")))) == "a.html: empty"


def test_on_error_must_be_a_function():
    with pytest.raises(pagetrail.PagetrailError, match="on_error must be a function"):
        pagetrail.load_all("missing.html", on_error="ignore")


def test_loading_html_points_to_parse():
    with pytest.raises(pagetrail.PagetrailError, match=r"use pagetrail\.parse$"):
        pagetrail.load("<p>Tea")
