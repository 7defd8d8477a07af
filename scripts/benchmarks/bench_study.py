"""Importing a study of 500 simulated visitors, and reporting on it."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, suppress

import psutil

from benchmarks.measure import Row, medians, scratch_daemon
from benchmarks.stores import SITES, Products, browse, kept_home
from pagetrail.home import Home
from pagetrail.views.database import open_views
from pagetrail.views.report.model import Cohort
from pagetrail.views.report.reader import ReportReader
from pagetrail.views.report.totals import page_groups

_VISITORS = 500
_ACTIONS_A_VISIT = 40


def rows(quick: bool) -> Iterator[Row]:
    actions = 40_000 if quick else 2_000_000
    large, small = _study(actions), _study(actions // 10)
    with scratch_daemon(large) as source, scratch_daemon() as target:
        source.run("export", file := source.home.data.parent / "backup")
        start, peak = time.perf_counter(), 0
        with subprocess.Popen(
            [*target.command, "import", file],
            env=target.environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as importing:
            while importing.poll() is None:
                with suppress(psutil.Error):
                    peak = max(peak, psutil.Process(importing.pid).memory_info().rss)
                time.sleep(0.05)
        assert target.query("SELECT count(*) FROM actions")[0][0] >= actions
        yield Row(
            f"Memory of importing {actions:,} actions, in MB",
            peak / 1e6,
            "<=",
            500,
            f"in {time.perf_counter() - start:.0f} s",
        )
    whole, tenth = medians(lambda: _report(large), lambda: _report(small), rounds=3)
    detail = f"{tenth:.2f} s at a tenth of the size"
    yield Row(f"A page's report at {actions:,} actions, in seconds", whole, "<=", round(max(2 * tenth, 1), 2), detail)


def _study(actions: int) -> Home:
    """Every visit is to one group of 200 pages, which is the hardest case for its report."""
    visits, sites = actions // _ACTIONS_A_VISIT, SITES[:1]
    return kept_home(
        f"study-{actions}",
        sites,
        lambda facts: browse(facts, Products(150), visits, sites, 200, _VISITORS, _ACTIONS_A_VISIT - 3),
    )


def _report(home: Home) -> None:
    with closing(open_views(home)) as views:
        assert ReportReader(views, page_groups(views)[0], Cohort()).report().blocks
