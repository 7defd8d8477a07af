"""Every `pagetrail` command in the manual's shell blocks runs, and every link leads somewhere."""

import json
import re
import shlex
from pathlib import Path

import pytest

from pagetrail.cli.main import COMMANDS
from support import shop

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def commands_in(text):
    lines = (line for block in re.findall(r"```sh\n(.*?)```", text, re.DOTALL) for line in block.splitlines())
    return [shlex.split(line)[1:] for line in lines if line.startswith("pagetrail ")]


@pytest.mark.parametrize(
    "page", [path for path, text in PAGES.items() if commands_in(text)], ids=lambda path: path.name
)
def test_the_commands_run(shopper, daemon, tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    daemon.run("visitors", "rename", "Test browser", "Chromium")
    Path("product.html").write_text(shop.html("product", 101), encoding="utf-8")
    Path("shop.html").write_text(shop.html("listing"), encoding="utf-8")
    examples = map(json.loads, re.findall(r"```json\n(.*?)```", PAGES[page], re.DOTALL))
    listed = {name: entry for example in examples for name, entry in example.get("pages", {}).items()}
    Path("examples.json").write_text(json.dumps({"pages": listed}))
    for command in commands_in(PAGES[page]):
        daemon.run(*command, input="w\n")


def test_links_lead_somewhere_and_every_command_is_in_the_manual():
    for page, text in PAGES.items():
        for target, _, heading in (link.partition("#") for link in re.findall(r"\]\(([\w./#-]+)\)", text)):
            file = (page.parent / target).resolve() if target else page
            assert file.exists(), (page, target)
            assert not heading or f"# {heading.replace('-', ' ')}\n" in PAGES[file].lower(), (page, heading)
    assert [name for name in COMMANDS if f"pagetrail {name}" not in "".join(PAGES.values())] == []
