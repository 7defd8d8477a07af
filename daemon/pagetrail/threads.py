"""A thread for work that runs an event loop, which the caller's may already do, as Jupyter's does."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Self


class OwnThread:
    """Unlike an executor's thread, it holds up neither Ctrl+C nor the end of the program."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        Thread(target=self._work, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._jobs.put(None)

    def run[Result](self, job: Callable[[], Result], timeout: float | None = None) -> Result:
        result: Future[Result] = Future()

        def attempt() -> None:
            try:
                result.set_result(job())
            except Exception as error:
                result.set_exception(error)

        self._jobs.put(attempt)
        return result.result(timeout)

    def _work(self) -> None:
        while job := self._jobs.get():
            job()
