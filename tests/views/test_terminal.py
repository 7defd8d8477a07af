"""The daemon's terminal prints what happens while it runs, and not the past."""

from pagetrail.storage.seal import discard_views
from support import shop
from support.client import Client
from support.driver import wait_until


def told(daemon):
    return [line.partition("shop.test  ")[2] for line in daemon.output.splitlines() if "shop.test  " in line]


def buy(client, page):
    client.visit(page).click("#offer button")
    wait_until(
        lambda: f'Clicked "Add to basket" in block "{page.root.findtext(".//h1")}"' in told(client.daemon), timeout=20
    )


def test_a_new_store_prints_what_comes_before_its_builder_is_ready(stopped_daemon):
    page = shop.product(101)
    buy(Client(stopped_daemon.start()), page)
    assert told(stopped_daemon) == stopped_daemon.sentences()


def test_a_rebuild_at_the_start_prints_the_new_and_not_the_old(stopped_daemon):
    old, new = shop.product(101), shop.product(102)
    Client(stopped_daemon.start("--quiet")).visit(old, shop.NOON).click("#offer button")
    stopped_daemon.stop()
    discard_views(stopped_daemon.home)
    buy(Client(stopped_daemon.start()), new)
    assert told(stopped_daemon) == stopped_daemon.sentences()[2:]


def test_a_rebuild_while_it_runs_prints_nothing_twice(client, daemon):
    buy(client, shop.product(101))
    discard_views(daemon.home)
    assert len(daemon.sentences()) == 2
    buy(client, shop.product(102))
    assert told(daemon) == daemon.sentences()
