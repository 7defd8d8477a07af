"""The README's first run: the sample shop, in a real browser with the real extension."""

import json
import re
from pathlib import Path

import pytest
import rdflib

from support.chromium import Chromium
from support.driver import wait_until
from support.story import go_shopping


@pytest.fixture
def demo(stopped_daemon):
    return stopped_daemon.start("--demo")


def test_browsing_the_shop_gives_sentences_rdf_and_files(demo, tmp_path):
    status = demo.status()
    shop = wait_until(lambda: re.search(r"http://\S+/shop/", demo.output))[0]
    with Chromium(Path(status["extension"]), tmp_path / "profile") as browser:
        go_shopping(browser, shop, demo)
        wait_until(lambda: 'Submitted form "Registration"' in demo.output)

        expected = [
            'Arrived at "Trail shoes"',
            'Clicked "Ridge Runner 2" in block "Ridge Runner 2"',
            'Went from "Trail shoes" to "Ridge Runner 2"',
            'Selected "waterproof" in block "Materials"',
            'Clicked "Add to basket" in block "Ridge Runner 2"',
            'Filled in "Your name" in form "Registration"',
            'Submitted form "Registration"',
        ]
        assert [sentence for sentence in demo.sentences() if sentence in expected] == expected
        assert [sentence for sentence in expected if sentence not in demo.output] == []

        def in_folder(pattern):
            return "".join(path.read_text(encoding="utf-8") for path in Path(status["activity"]).glob(pattern))

        wait_until(lambda: all(sentence in in_folder("*.txt") for sentence in expected))
        assert {json.loads(line)["text"] for line in in_folder("*.jsonl").splitlines()} >= set(expected)

        def values(attribute):
            dataset = rdflib.Dataset(default_union=True)
            for path in Path(status["rdf"]).rglob("*.trig"):
                dataset.parse(path)
            return {str(value) for _, term, value, _ in dataset if str(term).endswith(attribute)}

        assert {"Ridge Runner 2", "River Sandal"} <= values("schema.org/name")
        assert values("weight") == set()

        template = Path(status["templates"], "shop.icdl")
        template.write_text(re.sub(r"<!-- To add.*\n(.*\n).*-->", r"\1", template.read_text(encoding="utf-8")))
        browser.goto(f"{shop}products/102")
        wait_until(lambda: values("weight") == {"285 g", "240 g"})
    assert demo.places_holding("Typed Secret") == []


def test_the_demo_keeps_apart_from_the_users_data(demo):
    assert Path(demo.status()["templates"], "shop.icdl").exists()
    demo.stop()
    assert demo.status()["template_files"] == []
