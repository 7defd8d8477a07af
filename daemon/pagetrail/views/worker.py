"""The process that builds views while the daemon runs. Each byte on its input wakes it, and the end stops it."""

import gc
import logging
import os
import signal
import sqlite3
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from threading import Event, Thread

from pagetrail.activity.entry import local_time
from pagetrail.blocks.outline import outline_of
from pagetrail.home import Home
from pagetrail.store.database import open_facts, open_views
from pagetrail.store.log import LogFilter, LogFollower
from pagetrail.store.settings import read_settings
from pagetrail.tuning import collect_garbage_rarely, give_way
from pagetrail.views.builder import Builder
from pagetrail.views.mending import mend_files
from pagetrail.views.size_cap import drop_oldest_snapshots

_RETRY_SECONDS = 5
_IDLE_SECONDS = 1
_REST_SECONDS = 0.1
_CAP_SECONDS = 60
_PROGRESS_SECONDS = 3
_log = logging.getLogger(__name__)


class Worker:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._builder = Builder(home)
        self._mending = mend_files(self._builder.views, home)
        self._wanted = Event()
        self._built = Event()
        self._stopping = False
        self._cap_checked: tuple[int | None, float] = (None, 0)

    def run(self, *, quiet: bool) -> None:
        Thread(target=self._listen, daemon=True).start()
        if not quiet:
            follower = LogFollower(open_views(self._home), LogFilter())
            Thread(target=self._print_log, args=[follower], daemon=True).start()
        with closing(self._builder):
            while not self._stopping:
                self._wanted.clear()
                try:
                    self._build()
                    if next(self._mending, True) and not self._builder.waiting() and not self._apply_size_cap():
                        # A burst of actions is taken in together, since each round rewrites their visit's files.
                        if self._wanted.is_set():
                            time.sleep(_REST_SECONDS)
                        if not self._wanted.wait(_IDLE_SECONDS):
                            outline_of.cache_clear()
                            gc.collect()
                            self._wanted.wait()
                except (sqlite3.OperationalError, OSError) as error:
                    _log.error("Cannot write the log and RDF: %s. Check the disk's free space; trying again.", error)
                    self._mending = mend_files(self._builder.views, self._home)
                    time.sleep(_RETRY_SECONDS)

    def _build(self) -> None:
        reported, was_long = time.monotonic(), False
        while self._builder.step() and not self._stopping:
            self._built.set()
            if time.monotonic() - reported > _PROGRESS_SECONDS:
                _log.info("Bringing stored visits up to date: %s tasks to go.", f"{self._builder.waiting():,}")
                reported, was_long = time.monotonic(), True
            # A command that waits for the views' lock gets its turn here.
            time.sleep(0.002)
        self._built.set()
        if was_long and not self._stopping:
            _log.info("Stored visits are up to date.")

    def _apply_size_cap(self) -> bool:
        cap, (last_cap, last_time) = read_settings(self._builder.views).size_cap, self._cap_checked
        if cap is None or (cap == last_cap and time.monotonic() - last_time < _CAP_SECONDS):
            return False
        with closing(open_facts(self._home)) as facts:
            if drop_oldest_snapshots(facts, self._builder.views, cap):
                return True
        self._cap_checked = (cap, time.monotonic())
        return False

    def _listen(self) -> None:
        while os.read(sys.stdin.fileno(), 4096):
            self._wanted.set()
        self._stopping = True
        self._wanted.set()

    def _print_log(self, follower: LogFollower) -> None:
        """In a thread of its own, so that a terminal that stops reading holds up nothing else."""
        with suppress(OSError):
            while self._built.wait():
                self._built.clear()
                for line in follower.new_lines():
                    text = line.as_text(f"{local_time(line.entry.time):%H:%M:%S}")
                    os.write(sys.stdout.fileno(), f"{text}\n".encode())


def main() -> None:
    # Ctrl+C reaches the whole process group, and the daemon stops this process in good order.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_rarely()
    logging.basicConfig(format="%(message)s", level=logging.ERROR)
    _log.setLevel(logging.INFO)
    give_way()
    Worker(Home(Path(sys.argv[1]))).run(quiet="--quiet" in sys.argv)


if __name__ == "__main__":
    main()
