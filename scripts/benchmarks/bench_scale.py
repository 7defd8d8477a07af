"""Years of browsing beside a tenth of them, and how soon commands answer."""

import http.client
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing

import psutil
from msgspec.structs import replace

from benchmarks.measure import Row, medians, ratio_row, scratch_daemon
from benchmarks.stores import SITES, Products, simulated_home
from pagetrail.page.tree import PageTree
from support.client import Client
from support.daemon import Daemon

_PAGES = (
    "",
    "visits/5",
    "records",
    "records?sort=in_view",
    "search?words=ridge",
    "report",
    "templates",
    "sparql",
    "settings",
)
_COMMANDS = (("log", "-n", "100"), ("search", "ridge"), ("records", "-n", "100"))


def rows(quick: bool) -> Iterator[Row]:
    visits = 3_000 if quick else 100_000
    with scratch_daemon(simulated_home(visits)) as large, scratch_daemon(simulated_home(visits // 10)) as small:

        def compare(name: str, job: Callable[[Daemon], object], rounds: int = 5) -> Row:
            times = medians(lambda: job(large), lambda: job(small), rounds=rounds)
            return ratio_row(f"{name} at {visits:,} visits, times at {visits // 10:,}", *times, "<=", 1.5)

        yield compare("Start-up", lambda daemon: daemon.start().stop(), 3)
        clients = {daemon: Client(daemon.start("--quiet")) for daemon in (large, small)}
        time.sleep(2 if quick else 10)
        processes = [process := psutil.Process(large.process.pid), *process.children()]
        megabytes = sum(each.memory_info().rss for each in processes) / 1e6
        yield Row(f"Memory of the idle daemon's processes at {visits:,} visits, in MB", megabytes, "<=", 150)

        snapshot = Products(150).page.snapshot

        def ingest(daemon: Daemon) -> None:
            for _ in range(20):
                clients[daemon].visit(
                    PageTree(replace(snapshot, url=f"https://{SITES[0]}/products/{time.time_ns()}"))
                ).click("#buy")
            daemon.settle()

        yield compare("Ingest", ingest, 3)
        dashboards = {daemon: _dashboard(daemon) for daemon in clients}
        for page in _PAGES:
            yield compare(f"Dashboard page /{page}", lambda daemon, page=page: dashboards[daemon](page), 9)
        for command in _COMMANDS:
            yield compare(f"The first 100 rows of {command[0]}", lambda daemon, command=command: daemon.run(*command))
        for command in (("--help",), ("status",), ("log", "-n", "100")):
            bare = [sys.executable, "-c", "pass"]
            times = medians(
                lambda c=command: large.run(*c), lambda bare=bare: subprocess.run(bare, check=True), rounds=9
            )
            yield ratio_row(f"pagetrail {command[0]}, times python -c pass", *times, "<=", 10)


def _dashboard(daemon: Daemon) -> Callable[[str], None]:
    def get(path: str, **headers: str) -> http.client.HTTPResponse:
        with closing(http.client.HTTPConnection("127.0.0.1", daemon.port)) as connection:
            connection.request("GET", path, headers=headers)
            (response := connection.getresponse()).read()
        assert response.status < 400, path
        return response

    entered = get(daemon.run("open", "--print").stdout.strip().removeprefix(daemon.url)).headers
    return lambda page: get(entered["Location"] + page, Cookie=entered["Set-Cookie"].partition(";")[0]).close()
