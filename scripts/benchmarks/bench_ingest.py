"""Storing actions beside ActivityWatch, reading snapshots, and staying responsive under load."""

import http.client
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from statistics import geometric_mean, median

from lxml import etree
from msgspec.structs import replace

from benchmarks.measure import Row, medians, percentile, ratio_row, scratch_daemon
from benchmarks.pages import generated_html, real_html_files, snapshots
from benchmarks.stores import SITES, Products, simulated_home, template
from pagetrail.page.tree import PageTree
from pagetrail.protocol.messages import PROTOCOL
from pagetrail.views.database import open_views, views_are_current
from support.client import Client
from support.daemon import Daemon
from support.driver import wait_until

_PEER = Path(__file__).parents[2] / ".venv-activitywatch" / Path(sys.executable).parent.name / "aw-server"
_HEAVY_QUERY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"


def rows(quick: bool) -> Iterator[Row]:
    small = PageTree(replace(Products(150).page.snapshot, url="https://other.test/"))
    with scratch_daemon() as daemon, _activitywatch() as send_theirs:
        client = Client(daemon.start("--quiet"))
        for size, requests in ((1, 200), (100, 10)):
            times = [_storing(client, small, send_theirs, size, requests) for _ in range(3 if quick else 7)]
            own, peer = map(median, zip(*times, strict=True))
            detail = f"{size * requests / own:,.0f} beside {size * requests / peer:,.0f} a second"
            yield Row(f"Actions stored by {size}, times as fast as ActivityWatch", peer / own, ">=", 3, detail)
        yield _snapshots_to_disk(daemon, client, quick)
    yield _under_load(small, quick)


def _storing(
    client: Client, page: PageTree, send_theirs: Callable[[bytes], None], size: int, requests: int
) -> list[float]:
    """Both sides' messages are made beforehand, and each is timed while the other is at rest."""
    visit, times = client.visit(page), []
    clicks = [[visit.action("click", target={"label": "Add to basket"}) for _ in range(size)] for _ in range(requests)]
    ours = [json.dumps({"protocol": PROTOCOL, "actions": batch}).encode() for batch in clicks]
    stamp = datetime.now(UTC).isoformat()
    theirs = [json.dumps([{"timestamp": stamp, "data": click} for click in batch]).encode() for batch in clicks]

    def send_ours(body: bytes) -> None:
        assert client.post("/api/actions", body) == (200, {"refused": []})

    for send, bodies in ((send_ours, ours), (send_theirs, theirs)):
        client.daemon.settle()
        times += medians(lambda send=send, bodies=bodies: list(map(send, bodies)), rounds=1)
    return times


@contextmanager
def _activitywatch() -> Iterator[Callable[[bytes], None]]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder, closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        environment = {"HOME": folder, "PATH": os.environ["PATH"]}
        command = [_PEER, "--host", "127.0.0.1", "--port", str(port)]
        server = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

        def post(path: str, body: bytes) -> bool:
            connection.request("POST", f"/api/0/buckets/{path}", body, {"Content-Type": "application/json"})
            with connection.getresponse() as response:
                response.read()
                return response.status == 200

        def create() -> bool:
            with suppress(OSError):
                return post("web", b'{"client": "bench", "type": "web.click", "hostname": "bench"}')
            connection.close()
            return False

        def send(body: bytes) -> None:
            assert post("web/events", body)

        try:
            wait_until(create)
            yield send
        finally:
            server.terminate()
            server.wait()


def _snapshots_to_disk(daemon: Daemon, client: Client, quick: bool) -> Row:
    ratios, parser = [], etree.XMLParser(huge_tree=True)
    sizes = (1_000, 10_000) if quick else (1_000, 10_000, 100_000)
    with closing(open_views(daemon.home)) as views:
        for number, snapshot in enumerate(
            snapshots([*real_html_files()[:: 3 if quick else 1], *map(generated_html, sizes)])
        ):
            times = []
            for copy in range(3):
                visit = client.visit(
                    PageTree(replace(Products(150).page.snapshot, url=f"https://site{number}-{copy}.test/"))
                )
                daemon.settle()
                sending = visit.showing(PageTree(replace(snapshot, url=visit.page.url)))
                start = time.perf_counter()
                sending()
                while not views_are_current(views):
                    time.sleep(0.001)
                times.append(time.perf_counter() - start)
            ratios.append(median(times) / medians(lambda s=snapshot: etree.fromstring(s.xml, parser), rounds=5)[0])
    detail = f"from {min(ratios):.0f} to {max(ratios):.0f}"
    return Row(
        "Snapshot received to RDF on disk, times lxml's parse (geometric mean)",
        geometric_mean(ratios),
        "<=",
        25,
        detail,
    )


def _under_load(small: PageTree, quick: bool) -> Row:
    [huge] = snapshots([generated_html(100_000)])
    with (
        scratch_daemon(simulated_home(300, elements=1_000, sites=1, revisits=1)) as daemon,
        ThreadPoolExecutor() as pool,
    ):
        visit = Client(daemon.start("--quiet")).visit(small)
        send_huge = Client(daemon).visit(small).showing(PageTree(replace(huge, url=small.url)))
        daemon.run("query", "ASK {}")

        def acknowledgements() -> float:
            times = []
            for _ in range(300 if quick else 500):
                times += medians(lambda: visit.act("click", target={"label": "Add"}), rounds=1)
                time.sleep(0.005)
            return percentile(times, 0.99)

        idle = acknowledgements()
        query = pool.submit(daemon.run, "query", _HEAVY_QUERY, "--timeout", "6", status=1)
        time.sleep(0.5)
        (daemon.home.templates / f"{SITES[0]}.icdl").write_text(template(SITES[0], "#offer .was"))
        upload = pool.submit(send_huge)
        busy = acknowledgements()
        upload.result()
        query.result()
    return ratio_row("Acknowledging under load, 99th percentile, times the idle daemon's", busy, idle, "<=", 5)
