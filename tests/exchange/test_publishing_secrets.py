"""A Graph Store's address is never kept, and a new token does not make a new store."""

import socket
from collections import defaultdict
from urllib.parse import parse_qs, urlsplit

import pytest

from support import shop
from support.bundles import unpacked
from support.client import Client
from support.daemon import Daemon
from support.released import ReleasedDaemon
from support.servers import Response, Server

OLD, NEW = "q7Zx81kfP0aa", "m2Vv55tyR9bb"
ADDRESSES = [
    "http://{host}/store?access_token={token}",
    "http://me:{token}@{host}/store",
    "http://{host}/{token}/store",
    "http://{host}/store?t={token}",
]


@pytest.fixture
def stores():
    """A server with a Graph Store for each last step and `repository`, whatever the token."""
    graphs = defaultdict(dict)

    def respond(request):
        query = parse_qs(urlsplit(request.target).query)
        store, [iri] = graphs[request.path.rpartition("/")[2], *query.get("repository", [])], query["graph"]
        if request.method == "PUT":
            store[iri] = request.body
            return Response()
        return Response(status=200 if store.pop(iri, None) else 404)

    with Server(respond) as server:
        yield f"127.0.0.1:{server.port}", graphs


def test_forgotten_graphs_are_removed_under_a_new_token(client, daemon, stores):
    host, graphs = stores
    for number, address in enumerate(ADDRESSES):
        client.visit(shop.product(101, f"site{number}.test"))
        daemon.run("publish", address.format(host=host, token=OLD))
        assert any(b"site%d.test" % number in graph for graph in graphs["store",].values())
        daemon.run("forget", "--site", f"site{number}.test", "--yes")
        assert "removed 2" in daemon.run("publish", address.format(host=host, token=NEW)).stdout
        assert len(graphs["store",]) == 2
        assert "Sent 0 graphs and removed 0" in daemon.run("publish", address.format(host=host, token=NEW)).stdout
    assert daemon.places_holding(OLD) == daemon.places_holding(NEW) == []


def test_different_stores_on_one_server_stay_apart(shopper, daemon, stores):
    host, graphs = stores
    addresses = [f"http://{host}/{rest}" for rest in ("store", "other", "store?repository=a", "store?repository=b")]
    for expected in ("Sent 9 graphs and removed 0", "Sent 0 graphs and removed 6"):
        assert all(expected in daemon.run("publish", address).stdout for address in addresses)
        daemon.run("forget", "--site", "shop.test", "--yes")
    assert [len(store) for store in graphs.values()] == [3] * 4


def test_errors_do_not_print_the_token(stopped_daemon):
    nonsense = Server(lambda request: Response(headers={"Not a header\r\n" + request.target: ""}))
    with nonsense, Server(lambda request: Response(status=403)) as refusing, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for port in (nonsense.port, refusing.port, deaf.getsockname()[1]):
            address = f"http://me:{OLD}@127.0.0.1:{port}/{OLD}?t={OLD}"
            error = stopped_daemon.run("publish", address, status=1).stderr
            assert "cannot publish" in error and OLD not in error


def test_an_erased_site_is_not_named_by_what_was_published(shopper, daemon, stores):
    host, graphs = stores
    daemon.run("publish", f"http://{host}/store")
    assert "urn:pagetrail:site:shop.test" in graphs["store",]
    assert "shop.test" not in repr(daemon.query("SELECT * FROM published"))
    daemon.stop()
    (daemon.home.templates / "shop.icdl").unlink()
    daemon.run("publish", f"http://{host}/store")
    assert "urn:pagetrail:site:shop.test" not in graphs["store",]


def test_released_tokens_are_migrated_away_and_their_stores_merged(tmp_path, stores):
    host, graphs = stores
    with ReleasedDaemon(tmp_path) as released:
        Client(released).visit(shop.product(101))
        released.settle()
        released.run("publish", ADDRESSES[0].format(host=host, token=OLD))
        released.run("forget", "--site", "shop.test", "--yes")
        released.run("publish", ADDRESSES[0].format(host=host, token=NEW))
    assert len(graphs["store",]) == 4
    today = released.upgraded()
    assert "Sent 0 graphs and removed 2" in today.run("publish", ADDRESSES[0].format(host=host, token="third")).stdout
    assert len(graphs["store",]) == 2
    assert today.places_holding(OLD) == today.places_holding(NEW) == []


def test_a_restored_home_removes_what_the_first_one_published(shopper, daemon, stores, tmp_path):
    host, graphs = stores
    daemon.run("publish", address := f"http://{host}/store?access_token={OLD}")
    daemon.run("export", backup := tmp_path / "backup.pagetrail")
    restored = Daemon(tmp_path / "restored")
    restored.run("import", backup)
    restored.run("forget", "--site", "shop.test", "--yes")
    assert "removed 6" in restored.run("publish", address).stdout
    assert len(graphs["store",]) == 3 and OLD.encode() not in unpacked(backup)
    assert "Sent 0 graphs and removed 0" in restored.run("publish", address).stdout
