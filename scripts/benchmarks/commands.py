"""Runs Pagetrail's commands as a user does, and says what they cost."""

import resource
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    """In seconds. `cpu` misses those of a browser's processes that end with nobody waiting for them."""

    wall: float = 0
    cpu: float = 0

    def __add__(self, other: Cost) -> Cost:
        return Cost(self.wall + other.wall, self.cpu + other.cpu)


def run_pagetrail(*arguments: str | Path) -> tuple[str, Cost]:
    """The command's standard output, and its cost from start to exit."""
    started, cpu_before = time.perf_counter(), _children_cpu()
    result = subprocess.run([sys.executable, "-m", "pagetrail", *arguments], capture_output=True, encoding="utf-8")
    if result.returncode:
        sys.exit(result.stderr)
    return result.stdout, Cost(time.perf_counter() - started, _children_cpu() - cpu_before)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
