"""The process that builds views while the daemon runs. Each byte on its input wakes it, and the end stops it."""

import gc
import logging
import os
import signal
import sys
import time
from argparse import ArgumentParser
from contextlib import closing, suppress
from pathlib import Path
from threading import Event, Thread

from pagetrail.blocks.outline import outline_of
from pagetrail.errors import PagetrailError
from pagetrail.facts.database import open_facts
from pagetrail.facts.intake import last_action_number
from pagetrail.facts.settings import read_settings
from pagetrail.home import Home
from pagetrail.protocol.pulse import DONE, FAILING, WORKING, send_pulse
from pagetrail.storage.faults import STORAGE_ERRORS, fault_in_words
from pagetrail.times import local_time
from pagetrail.tuning import collect_garbage_rarely, give_way
from pagetrail.views.building.builder import Builder
from pagetrail.views.building.size_cap import drop_oldest_snapshots
from pagetrail.views.building.upkeep import UPKEEP_SECONDS, Upkeep
from pagetrail.views.database import ViewsReplacedError, open_views, recovering_from_damage
from pagetrail.views.erasing.steps import finish_erasing
from pagetrail.views.log.reader import LogFilter, LogFollower
from pagetrail.views.progress import are_empty

_RETRY_SECONDS = 3
_IDLE_SECONDS = 1
_REST_SECONDS = 0.1
_TURN_SECONDS = 0.002
_CAP_SECONDS = 60
_PROGRESS_SECONDS = 3
_log = logging.getLogger(__name__)


class Worker:
    """Builds when it is woken, and between times mends files and applies the size cap. It also prints the log.

    `last_action_at_start` is the number that the facts had reached before the daemon received anything.
    """

    def __init__(self, home: Home, last_action_at_start: int | None, *, quiet: bool) -> None:
        self._home = home
        self._last_action_at_start = last_action_at_start
        self._quiet = quiet
        self._wanted = Event()
        self._built = Event()
        self._stopping = Event()
        self._follower: LogFollower | None = None
        self._cap_met: int | None = None
        self._cap_due = 0.0

    def run(self) -> None:
        Thread(target=self._listen, daemon=True).start()
        Thread(target=self._print_log, daemon=True).start()
        while not self._stopping.is_set():
            # The cursors of work that failed would hold up erasing.
            gc.collect()
            try:
                self._work()
            except ViewsReplacedError:
                _log.info("Rebuilding the log, records and RDF from what was recorded.")
            except (PagetrailError, *STORAGE_ERRORS) as error:
                send_pulse(FAILING, fault_in_words(error))
                self._stopping.wait(_RETRY_SECONDS)

    def _work(self) -> None:
        """Builds until there is erasing to do, for which the views are let go."""
        with recovering_from_damage(self._home):
            finish_erasing(self._home, lambda waiting: send_pulse(WORKING))
            with closing(Builder(self._home)) as builder:
                if not self._quiet:
                    self._follower = LogFollower(open_views(self._home), LogFilter(), self._last_old_action(builder))
                self._follow_facts(builder)

    def _last_old_action(self, builder: Builder) -> int:
        """Empty views are about to take in the whole past, which must not be printed as if it were new."""
        if not are_empty(builder.views):
            return 0
        if self._last_action_at_start is not None:
            return self._last_action_at_start
        return last_action_number(builder.views)

    def _follow_facts(self, builder: Builder) -> None:
        upkeep = Upkeep(builder.writer)
        while not self._is_interrupted():
            self._wanted.clear()
            self._build(builder)
            if self._is_interrupted() or upkeep.step() or builder.waiting() or self._apply_size_cap(builder):
                send_pulse(WORKING)
            else:
                send_pulse(DONE)
                self._rest()

    def _is_interrupted(self) -> bool:
        return self._stopping.is_set() or self._home.erasing.exists()

    def _build(self, builder: Builder) -> None:
        reported, was_long = time.monotonic(), False
        while builder.step():
            if self._is_interrupted():
                return
            self._note_built()
            send_pulse(WORKING)
            if time.monotonic() - reported > _PROGRESS_SECONDS:
                _log.info("Bringing stored visits up to date: %s tasks to go.", f"{builder.waiting():,}")
                reported, was_long = time.monotonic(), True
            # A command that waits for the views' lock gets its turn here.
            time.sleep(_TURN_SECONDS)
        self._note_built()
        if was_long:
            _log.info("Stored visits are up to date.")

    def _note_built(self) -> None:
        # What came since the start is printed now, so a later rebuild must take it as old.
        self._last_action_at_start = None
        self._built.set()

    def _rest(self) -> None:
        # A burst of actions is taken in together, since each round rewrites their visit's files.
        if self._wanted.is_set():
            time.sleep(_REST_SECONDS)
        if not self._wanted.wait(_IDLE_SECONDS):
            if outline_of.cache_info().currsize:
                outline_of.cache_clear()
                gc.collect()
            self._wanted.wait(UPKEEP_SECONDS)

    def _apply_size_cap(self, builder: Builder) -> bool:
        """Says whether there is more to do at once. A cap that was met is checked again only now and then."""
        cap = read_settings(builder.views).size_cap
        if cap is None or (cap == self._cap_met and time.monotonic() < self._cap_due):
            return False
        with closing(open_facts(self._home)) as facts:
            if drop_oldest_snapshots(facts, builder.views, cap):
                return True
        self._cap_met, self._cap_due = cap, time.monotonic() + _CAP_SECONDS
        return False

    def _listen(self) -> None:
        while os.read(sys.stdin.fileno(), 4096):
            self._wanted.set()
        self._stopping.set()
        self._wanted.set()

    def _print_log(self) -> None:
        """Runs in a thread of its own, so that a terminal that stops reading holds up nothing else."""
        while self._built.wait():
            self._built.clear()
            # The builder reports damage, and then gives this another follower.
            with suppress(*STORAGE_ERRORS):
                for line in self._follower.new_lines() if self._follower else ():
                    text = line.as_text(f"{local_time(line.entry.time):%H:%M:%S}")
                    os.write(sys.stdout.fileno(), f"{text}\n".encode())


def main() -> None:
    # Ctrl+C reaches the whole process group, and the daemon stops this process in good order.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_rarely()
    logging.basicConfig(format="%(message)s", level=logging.ERROR)
    _log.setLevel(logging.INFO)
    give_way()
    parser = ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("--last-action-at-start", type=int)
    parser.add_argument("--quiet", action="store_true")
    options = parser.parse_args()
    Worker(Home(options.data), options.last_action_at_start, quiet=options.quiet).run()


if __name__ == "__main__":
    main()
