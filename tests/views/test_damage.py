"""A view that is missing, damaged or unwritable never gives a silent wrong answer."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psutil
import pytest

from pagetrail.facts.database import open_facts
from pagetrail.facts.settings import home_secret
from support import shop
from support.client import Client
from support.daemon import Daemon
from support.damage import delete, frozen, garble, garble_head, truncate
from support.driver import wait_until

COUNT = ("query", "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")
READERS = [COUNT, ("rdf",), ("log", "--json"), ("records",), ("search", "waterproof", "--json"), ("report",)]


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("recorded")) as daemon:
        daemon.write_template("shop.icdl", shop.shop_template())
        shop.go_round(Client(daemon))
    return daemon


@pytest.fixture(scope="module")
def answers(recorded):
    return {reader: recorded.run(*reader).stdout for reader in READERS}


@pytest.fixture
def stored(recorded, answers, stopped_daemon):
    shutil.copytree(recorded.home.data, stopped_daemon.home.data)
    return stopped_daemon


def files_of(daemon):
    paths = [*daemon.home.rdf.rglob("*.trig"), *daemon.home.activity.glob("*")]
    return {path.relative_to(daemon.home.data): path.read_bytes() for path in paths if path.is_file()}


def dashboard_text(daemon):
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
    opener.open(daemon.run("open", "--print").stdout.strip()).read()
    with closing(open_facts(daemon.home)) as facts:
        return opener.open(f"{daemon.url}/dashboard/{home_secret(facts, 'dashboard path')}/").read().decode()


@pytest.mark.parametrize("running", [False, True])
def test_damaged_files_are_rebuilt_before_they_are_read(stored, recorded, answers, running):
    if running:
        stored.start()
    for damage, reader in ((delete, COUNT), (garble, ("rdf",)), (truncate, ("log", "--json"))):
        damage(stored.home.rdf)
        damage(stored.home.activity)
        assert stored.run(*reader).stdout == answers[reader]
        assert files_of(stored) == files_of(recorded)


def test_the_daemon_mends_files_that_nobody_asks_for(stored, recorded):
    stored.start().status()
    garble(stored.home.rdf)
    garble(stored.home.activity)
    wait_until(lambda: files_of(stored) == files_of(recorded), timeout=30)


def test_a_damaged_index_is_rebuilt_under_a_live_worker(stored, answers):
    stored.start().run(*COUNT)
    for damage, part in ((delete, "store"), (garble, "store"), (truncate, "state.json"), (delete, "")):
        damage(stored.home.sparql / part)
        assert stored.run(*COUNT).stdout == answers[COUNT]


def test_first_queries_at_once_all_count_right(stored, answers):
    delete(stored.home.sparql)
    stored.home.views.unlink()
    with ThreadPoolExecutor(4) as pool:
        assert {result.stdout for result in pool.map(lambda _: stored.run(*COUNT), range(4))} == {answers[COUNT]}


@pytest.mark.parametrize("running", [False, True])
def test_a_damaged_views_database_is_rebuilt_for_each_reader(stored, answers, running):
    (stored.start() if running else stored).status()
    for damage, reader in zip([garble, delete, truncate, garble_head, garble, delete], READERS, strict=True):
        damage(stored.home.views)
        assert stored.run(*reader).stdout == answers[reader]


def test_the_daemon_and_commands_agree_after_the_views_shared_memory_is_deleted(stored):
    client, before = Client(stored.start()), len(stored.log())
    (stored.home.data / "views.sqlite-shm").unlink()
    client.visit(shop.product(102))
    assert len(stored.log()) == before + 1


def test_a_changed_word_in_the_views_database_is_noticed(stored):
    before = stored.sentences()
    stored.home.views.write_bytes(stored.home.views.read_bytes().replace(b"waterproof", b"fireproof!"))
    assert stored.sentences() == before


def test_sound_views_are_not_rebuilt_after_a_copy_or_a_crash(stored, recorded):
    Client(stored.start()).visit(shop.product(102))
    stored.settle()
    stored.kill()
    stored.log()
    epoch = "SELECT value FROM progress WHERE name = 'epoch'"
    assert stored.query(epoch) == recorded.query(epoch)


def test_views_follow_facts_that_were_put_back(stored, recorded):
    Client(stored.start()).visit(shop.product(102))
    stored.settle()
    stored.stop()
    for path in stored.home.data.glob("facts.sqlite*"):
        path.unlink()
    shutil.copy(recorded.home.facts, stored.home.facts)
    assert stored.log() == recorded.log()


@pytest.mark.parametrize("damage", [garble_head, truncate, lambda path: path.write_bytes(b"")])
def test_damaged_facts_get_an_error_and_are_left_alone(stored, damage):
    damage(stored.home.facts)
    before = stored.home.facts.read_bytes()
    assert f"{stored.home.facts} is damaged" in stored.run("log", status=1).stderr
    assert stored.home.facts.read_bytes() == before


def test_an_unwritable_folder_is_named_and_retried_and_holds_up_nothing(stored):
    client, folder = Client(stored.start()), stored.home.rdf / "shop.test/pages"
    with frozen(folder), frozen(stored.home.activity):
        client.visit(shop.product(102))
        client.visit(shop.product(103, "other.test"))
        assert len(stored.log("--since", "1h")) == 2
        assert list(stored.home.rdf.glob("other.test/pages/*"))
        whole = stored.run(*COUNT).stdout
        for shown in (stored.run("status").stdout, dashboard_text(stored)):
            assert str(folder) in shown and str(stored.home.activity) in shown
    wait_until(lambda: len(list(folder.iterdir())) == 4 and len(list(stored.home.activity.iterdir())) == 4, timeout=30)
    assert stored.status()["problems"] == []
    delete(stored.home.sparql)
    assert stored.run(*COUNT).stdout == whole


def test_a_builder_that_keeps_crashing_is_a_problem_and_answers_say_so(stored):
    client = Client(stored.start())
    with ThreadPoolExecutor(3) as pool:
        stored.settle()
        for builder in psutil.Process(stored.process.pid).children():
            builder.kill()
        client.visit(shop.product(102))
        commands = [
            pool.submit(stored.status),
            pool.submit(stored.run, "log"),
            pool.submit(stored.run, "rdf", status=1),
        ]

        def kill_until_done():
            for builder in psutil.Process(stored.process.pid).children():
                builder.kill()
            return all(command.done() for command in commands)

        wait_until(kill_until_done, timeout=60)
    status, log, rdf = (command.result() for command in commands)
    assert all("builder stopped" in text for text in (status["problems"][0], log.stderr, rdf.stderr))
    wait_until(lambda: not stored.status()["problems"], timeout=30)
