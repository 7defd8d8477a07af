"""The order in which the builder does its tasks."""

import sqlite3

import pytest

from pagetrail.activity.entry import DAY
from pagetrail.storage.sqlite import run_script
from pagetrail.views.database import VIEWS_SCHEMA
from pagetrail.views.work import Priority, Task, enqueue, enqueue_day, enqueue_later, next_task, take


@pytest.fixture
def views():
    run_script(views := sqlite3.connect(":memory:"), VIEWS_SCHEMA)
    yield views
    views.close()


def order(views):
    tasks = []
    while task := next_task(views):
        take(views, task)
        tasks.append(task)
    return tasks


def test_the_newest_goes_first_whatever_its_kind(views):
    enqueue(views, "visit", [(1, 300), (2, 100)])
    enqueue(views, "page", [(3, 200)])
    assert order(views) == [("visit", 1), ("page", 3), ("visit", 2)]


def test_the_oldest_visit_goes_before_revisions_and_an_erasure_ends_last(views):
    enqueue_later(views, "erasure", [0], Priority.LAST)
    enqueue_later(views, "replay", [1], Priority.REVISED_VISIT)
    enqueue(views, "visit", [(1, 0)])
    enqueue_later(views, "record", [1], Priority.DEFERRED)
    enqueue_later(views, "page", [1], Priority.REVISED_PAGE)
    assert [task.kind for task in order(views)] == ["visit", "page", "replay", "record", "erasure"]


def test_a_task_queued_twice_is_done_once_at_its_newer_time(views):
    enqueue(views, "visit", [(1, 300), (2, 200), (1, 100)])
    assert order(views) == [("visit", 1), ("visit", 2)]


def test_deferring_a_waiting_task_does_not_put_it_back(views):
    enqueue(views, "record", [(1, 200), (2, 100)])
    enqueue_later(views, "record", [1], Priority.DEFERRED)
    assert order(views) == [("record", 1), ("record", 2)]


def test_a_deferred_task_comes_forward_when_it_is_queued_as_usual(views):
    enqueue_later(views, "record", [1], Priority.DEFERRED)
    enqueue(views, "record", [(1, 200), (2, 100)])
    assert order(views) == [("record", 1), ("record", 2)]


def test_a_day_is_written_after_its_first_visit_in_the_easternmost_zone(views):
    enqueue_day(views, 100)
    enqueue(views, "visit", [(1, 100 * DAY - 14 * 3_600_000), (2, 98 * DAY)])
    assert order(views) == [("visit", 1), ("day", 100), ("visit", 2)]


def test_taking_says_whether_the_task_was_waiting(views):
    enqueue(views, "replay", [(1, 100)])
    assert [take(views, Task("replay", 1)), take(views, Task("replay", 1))] == [True, False]
