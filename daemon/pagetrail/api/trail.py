"""The stored data, for Python programs."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pagetrail.activity.entry import ACTIONS, LogEntry
from pagetrail.api.activity import LogFilter, VisitedPage, list_pages, log_lines
from pagetrail.api.arguments import check_choice, check_count, check_type, source_name
from pagetrail.api.failures import failures_explained
from pagetrail.api.notices import Notices
from pagetrail.api.periods import GivenTime, check_order, read_time
from pagetrail.api.records import SOURCES, RecordFilter, list_concepts, list_records, table_rows
from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.sites import parse_site
from pagetrail.sparql.messages import LONGEST_QUERY_SECONDS, QUERY_SECONDS
from pagetrail.views.records.reader import SeenRecord
from pagetrail.views.search.reader import SearchResult
lazy from pagetrail.api.querying import run_query
lazy from pagetrail.api.reports import Cohort, Report, list_reports
lazy from pagetrail.api.searching import find_words
lazy from pagetrail.records.table import TableRow
lazy from pagetrail.sparql.results import ROW_FORMATS, QueryRow, read_result


class Trail:
    """What was recorded: the user's own data, or that of a data folder. The daemon may be running or not.

    It holds nothing open, so each call sees the latest, from any thread. `since` and `until` take what the commands
    take, or a date, datetime or timedelta. `site` takes in its subdomains.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        with failures_explained(Home.default if folder is None else lambda: _home_in(folder)):
            if folder is None:
                self._workspace = Workspace.default(Notices())
            else:
                self._workspace = Workspace(_home_in(folder), Notices())
                self._workspace.finish_erasing()

    def __repr__(self) -> str:
        return f"Trail({str(self.folder)!r})"

    @property
    def folder(self) -> Path:
        return self._workspace.home.data

    def concepts(self) -> dict[str, int]:
        """Each concept's number of records."""
        with self._opened() as workspace:
            return list_concepts(workspace)

    def table(
        self,
        concept: str | None = None,
        *,
        site: str | None = None,
        since: GivenTime | None = None,
        until: GivenTime | None = None,
        source: str | None = None,
    ) -> list[TableRow]:
        """A flat dict a record, with a typed value a field: what `pandas.DataFrame` takes."""
        with self._opened() as workspace:
            return table_rows(workspace, _record_filter(concept, site, since, until, source))

    def records(
        self,
        concept: str | None = None,
        *,
        site: str | None = None,
        since: GivenTime | None = None,
        until: GivenTime | None = None,
        source: str | None = None,
        limit: int | None = None,
    ) -> list[SeenRecord]:
        """The last seen first, each with its values as the page spelt them, and their history."""
        check_count("limit", limit)
        only = _record_filter(concept, site, since, until, source)
        with self._opened() as workspace:
            return [record.described() for record in list_records(workspace, only, -1 if limit is None else limit)]

    def log(
        self,
        *,
        site: str | None = None,
        since: GivenTime | None = None,
        until: GivenTime | None = None,
        visitor: str | None = None,
        action: str | None = None,
        last: int | None = None,
    ) -> list[LogEntry]:
        """Oldest first: all that match, or the `last` few."""
        check_count("last", last)
        if action is not None:
            check_choice("action", action, ACTIONS)
        only = _log_filter(site, since, until, visitor)._replace(action=action)
        with self._opened() as workspace:
            return [line.described() for line in log_lines(workspace, only, last)]

    def pages(
        self,
        *,
        site: str | None = None,
        since: GivenTime | None = None,
        until: GivenTime | None = None,
        visitor: str | None = None,
        limit: int | None = None,
    ) -> list[VisitedPage]:
        """The visited addresses, the longest read first."""
        check_count("limit", limit)
        with self._opened() as workspace:
            return list_pages(workspace, _log_filter(site, since, until, visitor), limit)

    def search(
        self,
        words: str,
        *,
        site: str | None = None,
        since: GivenTime | None = None,
        until: GivenTime | None = None,
        limit: int | None = None,
    ) -> list[SearchResult]:
        """The selections and blocks that hold all the words. Words in "double quotes" must stand side by side."""
        check_type("words", words, str, "text")
        check_count("limit", limit)
        with self._opened() as workspace:
            answer = find_words(workspace, words, _log_filter(site, since, until), limit)
            if answer.remark:
                workspace.notices.remark(answer.remark)
            return [hit.described() for hit in answer.hits]

    def report(
        self,
        *,
        site: str | None = None,
        pages: str | None = None,
        since: GivenTime | None = None,
        until: GivenTime | None = None,
        visitor: str | None = None,
        group: str | None = None,
    ) -> list[Report]:
        """One for each group of pages whose name holds the words `pages`, the most visited first."""
        check_type("pages", pages, str | None, "text")
        check_type("group", group, str | None, "a group's name")
        only = _log_filter(site, since, until, visitor)
        with self._opened() as workspace:
            cohort = Cohort(only.since, only.until, group, visitor)
            return list(list_reports(workspace, [cohort], only.site, pages, most_rows=-1))

    def query(self, sparql: str, *, timeout: int = QUERY_SECONDS) -> list[QueryRow] | Any:
        """A dict a solution or triple, with numbers and dates as such. An ASK gives True or False.

        That is typed as Any, so that looping over the usual result needs no cast.
        """
        check_type("the query", sparql, str, "text")
        check_type("timeout", timeout, int, "a whole number of seconds")
        check_count("timeout", timeout, least=1, most=LONGEST_QUERY_SECONDS)
        pieces: list[bytes] = []
        with self._opened() as workspace:
            media_type = run_query(workspace, sparql, ROW_FORMATS, timeout, pieces.append)
        return read_result(b"".join(pieces), media_type)

    @contextmanager
    def _opened(self) -> Iterator[Workspace]:
        with failures_explained(lambda: self._workspace.home):
            yield self._workspace


def _home_in(folder: str | os.PathLike[str]) -> Home:
    """A mistyped name must not become a new, empty data folder."""
    home = Home(Path(source_name(folder)).absolute())
    if not home.facts.is_file():
        raise PagetrailError(f"{home.data} is no Pagetrail data folder: it has no {home.facts.name}")
    return home


def _log_filter(
    site: str | None, since: GivenTime | None, until: GivenTime | None, visitor: str | None = None
) -> LogFilter:
    check_type("site", site, str | None, "a host's name")
    check_type("visitor", visitor, str | None, "a visitor's name")
    start = None if since is None else read_time(since)
    end = None if until is None else read_time(until, end=True)
    check_order(start, end, "since", "until")
    return LogFilter(start, end, None if site is None else parse_site(site), visitor)


def _record_filter(
    concept: str | None, site: str | None, since: GivenTime | None, until: GivenTime | None, source: str | None
) -> RecordFilter:
    check_type("concept", concept, str | None, "a concept's name")
    if source is not None:
        check_choice("source", source, SOURCES)
    only = _log_filter(site, since, until)
    return RecordFilter(concept, only.site, only.since, only.until, source)
