"""Timing, and the rows that report it."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Literal

from pagetrail.home import Home
from support.daemon import Daemon


@dataclass
class Row:
    """`detail` gives the medians behind a ratio."""

    name: str
    value: float
    bound: Literal[">=", "<="]
    target: float
    detail: str = ""

    @property
    def met(self) -> bool:
        return self.value >= self.target if self.bound == ">=" else self.value <= self.target


def medians(*jobs: Callable[[], object], rounds: int, clock: Callable[[], float] = time.perf_counter) -> list[float]:
    """Each job's median seconds. The jobs take turns, so a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = clock()
            job()
            taken.append(clock() - start)
    return [median(taken) for taken in times]


def ratio_row(name: str, ours: float, theirs: float, bound: Literal[">=", "<="], target: float) -> Row:
    """From two times in seconds: how many times as fast Pagetrail is for `>=`, and how many times as slow for `<=`."""
    detail = f"{ours * 1000:.3g} ms beside {theirs * 1000:.3g} ms"
    return Row(name, theirs / ours if bound == ">=" else ours / theirs, bound, target, detail)


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


@contextmanager
def scratch_daemon(like: Home | None = None) -> Iterator[Daemon]:
    """Not yet started, on an empty home or on a copy of one."""
    with tempfile.TemporaryDirectory() as folder:
        daemon = Daemon(Path(folder))
        if like:
            shutil.copytree(like.data, daemon.home.data)
        try:
            yield daemon
        finally:
            daemon.stop()
