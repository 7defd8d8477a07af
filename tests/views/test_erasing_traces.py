"""Once the facts are gone, erasing reaches every file, whatever gets in its way."""

import random
import shutil
import sys
from contextlib import closing

import msgspec
import pytest

from pagetrail.facts.database import open_facts
from pagetrail.page.tree import PageTree
from support import shop
from support.client import Client
from support.daemon import Daemon
from support.damage import fill, frozen, small_disk
from support.driver import wait_until
from support.pages import render

PRIVATE = "<title>Zebracorn</title><h1>Zebracorn</h1><p>Quixotically private words of clinic.test</p>"
FORGET = ("forget", "--site", "clinic.test", "--yes")
KILLED = 9
# Runs a command, which dies at the given one of its steps on the disk, counted from when erasing is first noted.
DYING = f"""
import os, sys
from pagetrail.cli.main import main

steps, mark = int(sys.argv.pop(1)), os.path.join(os.environ["PAGETRAIL_HOME"], "erasing.json")

def count(event, arguments):
    global steps
    if event in ("sqlite3.connect", "os.remove", "os.rename", "os.rmdir") and os.path.exists(mark):
        steps -= 1
        if not steps:
            os._exit({KILLED})

sys.addaudithook(count)
main()
"""


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("recorded")) as daemon:
        shop.go_round(client := Client(daemon))
        client.visit(render(PRIVATE, "https://clinic.test/"), shop.NOON + shop.DAY).select("p", "Quixotically private")
        daemon.run("query", "ASK {}")
    shutil.copytree(daemon.home.data, daemon.home.demo.data)
    daemon.home.browser.mkdir()
    (daemon.home.browser / "History").write_text("https://clinic.test/")
    return daemon


@pytest.fixture
def stored(recorded, stopped_daemon):
    shutil.copytree(recorded.home.data, stopped_daemon.home.data)
    return stopped_daemon


def traces(folder):
    """By plain reading, since opening the databases could itself clean them."""
    contents = {path: path.read_bytes() if path.is_file() else b"" for path in folder.rglob("*")}
    words = (b"clinic", b"zebracorn", b"quixotic")
    return [
        path for path, data in contents.items() if any(word in (path.name.encode() + data).lower() for word in words)
    ]


@pytest.mark.parametrize("steps", [1, 8, 20])
def test_the_next_command_finishes_an_erasure_that_was_killed(stored, steps):
    dying = Daemon(stored.home.data.parent, (sys.executable, "-c", DYING, steps))
    dying.run(*FORGET, status=KILLED)
    stored.run("sites")
    assert traces(stored.home.data) == []


def test_the_next_start_finishes_an_erasure_that_was_killed(stored):
    Daemon(stored.home.data.parent, (sys.executable, "-c", DYING, 1)).run(*FORGET, status=KILLED)
    stored.start().stop()
    assert traces(stored.home.data) == []
    assert stored.log("--site", "shop.test")


def test_no_copy_of_a_moved_row_is_left_among_many_visits(client, daemon):
    chance, blank = random.Random(1), render("<title>WORDS</title><p>WORDS</p>").snapshot
    for number in range(300):
        name = chance.choice(["clinic", "first", "second"])
        words = " ".join(f"{name}{chance.getrandbits(24):x}" for _ in range(chance.randint(1, 20)))
        changes = {"url": f"https://{name}.test/{number}", "title": words, "xml": blank.xml.replace("WORDS", words)}
        page = PageTree(msgspec.structs.replace(blank, **changes))
        client.visit(page, shop.NOON + chance.randrange(shop.DAY)).select("p", words)
    daemon.settle()
    daemon.run(*FORGET)
    assert traces(daemon.home.data) == []


def test_files_that_lost_views_wrote_are_erased_and_the_users_own_stay(stored):
    stored.home.views.unlink()
    (own := stored.home.rdf / "notes/mine.trig").parent.mkdir()
    own.touch()
    stored.run(*FORGET)
    assert traces(stored.home.data) == [] and own.exists()


@pytest.mark.parametrize("folder", ["rdf/clinic.test/pages", "activity", "browser", "demo/rdf"])
def test_what_cannot_be_deleted_is_an_error_until_it_is_gone(stored, folder):
    with frozen(path := stored.home.data / folder):
        result = stored.run(*FORGET, status=1)
        assert str(path) in result.stderr and "Erased" not in result.stdout
        assert any(f"Cannot delete {path}" in problem for problem in stored.status()["problems"])
    assert stored.status()["problems"] == []
    assert traces(stored.home.data) == []


@pytest.mark.parametrize("has_reserve", [True, False])
def test_status_and_forget_work_on_a_full_disk(recorded, tmp_path, has_reserve):
    with small_disk(tmp_path, "6m") as (prefix, disk):
        left_out = shutil.ignore_patterns("demo", "*-shm", *([] if has_reserve else ["reserve", "sparql"]))
        shutil.copytree(recorded.home.data, disk / "home", ignore=left_out)
        full = Daemon(tmp_path, (*prefix, sys.executable, "-m", "pagetrail"))
        fill(disk)
        assert "disk is full" in full.status()["problems"][0]
        fill(disk)
        full.run(*FORGET)
        assert traces(disk / "home") == []
        (disk / "filler").unlink()
        assert full.log() == recorded.log("--site", "shop.test")


@pytest.mark.parametrize("is_capped", [False, True])
def test_nothing_read_from_a_revised_page_is_used_again(stored, is_capped):
    if is_capped:
        stored.start().run("settings", "size-cap", "0.001kB")
        wait_until(lambda: not stored.snapshots())
        stored.stop()
    assert len(stored.json_lines("search", "words of clinic", "--json")) == 1
    with closing(open_facts(stored.home)) as facts:
        facts.executescript("""
            UPDATE pages SET (content, base, kept) = (SELECT content, base, kept FROM pages WHERE number = 1)
                WHERE site = 'clinic.test';
            INSERT INTO revisions (kind, owner) SELECT 'page', number FROM pages WHERE site = 'clinic.test';""")
    assert stored.json_lines("search", "words of clinic", "--json") == []
    [graph] = stored.home.rdf.glob("clinic.test/pages/*")
    assert "Trail shoes" in graph.read_text(encoding="utf-8")
