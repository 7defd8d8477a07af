import pytest
from hypothesis import settings

from support.client import Client
from support.daemon import Daemon
from support.shop import go_round, shop_template

pytest_plugins = ["support.browsers"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
def stopped_daemon(tmp_path):
    """An empty home, for commands that need no daemon and for tests that start it themselves."""
    daemon = Daemon(tmp_path / "daemon")
    yield daemon
    started = daemon.port
    daemon.stop()
    assert not started or "Traceback" not in daemon.output, daemon.output


@pytest.fixture
def daemon(stopped_daemon):
    return stopped_daemon.start()


@pytest.fixture
def client(daemon):
    return Client(daemon)


@pytest.fixture
def shopper(client):
    """A client that has been round the sample shop once, with its template in force."""
    client.daemon.write_template("shop.icdl", shop_template())
    go_round(client)
    return client
