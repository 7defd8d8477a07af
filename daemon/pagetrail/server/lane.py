"""Runs use cases off the event loop, so that it never waits for the disk."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate

from pagetrail.api.daemon_workspace import DaemonWorkspace
from pagetrail.api.workspace import Workspace
from pagetrail.home import Home


class Lane:
    """A thread with a workspace of its own, in which use cases run one after another."""

    def __init__(self, home: Home) -> None:
        self._workspace = DaemonWorkspace(home)
        self._thread = ThreadPoolExecutor(1)

    async def run[**Arguments, Result](
        self,
        use_case: Callable[Concatenate[Workspace, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        return await asyncio.wrap_future(self._thread.submit(use_case, self._workspace, *arguments, **keywords))

    def close(self) -> None:
        self._thread.shutdown()
        self._workspace.close()
