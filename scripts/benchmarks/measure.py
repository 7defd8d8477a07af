"""Timing, and the rows that report it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import Literal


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
