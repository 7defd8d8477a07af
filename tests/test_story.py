"""The README's first run: the sample shop, in a real browser with the real extension."""

import json
import re
from pathlib import Path

import pytest
import rdflib

from support.chromium import Chromium
from support.daemon import Daemon
from support.driver import wait_until
from support.story import go_shopping

SENTENCES = [
    'Arrived at "Trail shoes"',
    'Clicked "Ridge Runner 2" in block "Ridge Runner 2"',
    'Went from "Trail shoes" to "Ridge Runner 2"',
    'Selected "waterproof" in block "Materials"',
    'Clicked "Add to basket" in block "Ridge Runner 2"',
    'Filled in "Your name" in form "Registration"',
    'Submitted form "Registration"',
]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The demo, still running, after one round of its shop."""
    demo = Daemon(folder := tmp_path_factory.mktemp("demo")).start("--demo")
    try:
        shop = wait_until(lambda: re.search(r"http://\S+/shop/", demo.output))[0]
        with Chromium(Path(demo.status()["extension"]), folder / "profile") as browser:
            go_shopping(browser, shop, demo)
            wait_until(lambda: SENTENCES[-1] in demo.output)
        demo.settle()
        yield demo
    finally:
        demo.stop()


def in_activity_files(demo, pattern):
    return "".join(path.read_text() for path in Path(demo.status()["activity"]).glob(pattern))


def in_rdf_files(demo, attribute):
    dataset = rdflib.Dataset(default_union=True)
    for path in demo.home.rdf.rglob("*.trig"):
        dataset.parse(path)
    return {str(value) for _, term, value, _ in dataset if str(term).endswith(attribute)}


def test_the_log_tells_the_round_in_order(demo):
    assert [sentence for sentence in demo.sentences() if sentence in SENTENCES] == SENTENCES


def test_the_terminal_and_the_text_file_tell_it_too(demo):
    for text in (demo.output, in_activity_files(demo, "*.txt")):
        assert [sentence for sentence in SENTENCES if sentence not in text] == []


def test_the_json_file_tells_it_too(demo):
    assert {json.loads(line)["text"] for line in in_activity_files(demo, "*.jsonl").splitlines()} >= set(SENTENCES)


def test_the_rdf_names_the_products(demo):
    assert in_rdf_files(demo, "schema.org/name") >= {"Ridge Runner 2", "River Sandal"}


def test_editing_the_template_reaches_the_past_visit(demo):
    assert in_rdf_files(demo, "weight") == set()
    template = Path(demo.status()["templates"], "shop.icdl")
    template.write_text(re.sub(r"<!-- To add.*\n(.*\n).*-->", r"\1", template.read_text()))
    wait_until(lambda: in_rdf_files(demo, "weight") == {"285 g"})


def test_what_was_typed_is_nowhere(demo):
    assert demo.places_holding("Typed Secret") == []


def test_the_demo_keeps_apart_from_the_users_data(stopped_daemon):
    demo = stopped_daemon.start("--demo")
    assert Path(demo.status()["templates"], "shop.icdl").exists()
    demo.stop()
    assert demo.status()["template_files"] == []
