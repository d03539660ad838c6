"""Bounded queues of work, which keep searches off the thread that answers requests."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from fastapi import HTTPException, Request

from opencards.web.settings import Settings

T = TypeVar("T")


class BusyError(Exception):
    """The request was refused, and may be sent again."""


class Queue:
    """Its threads live as long as the server, because each keeps workspaces for the kernels."""

    def __init__(self, name: str, settings: Settings) -> None:
        self._name, self._settings = name, settings
        self._threads = ThreadPoolExecutor(settings.jobs, name)
        self.held = 0  # running or waiting; only the event loop changes it
        self.jobs: set[Future[Any]] = set()  # A job may go on after its request was cancelled.

    async def run(self, job: Callable[[], T]) -> T:
        if self.held >= self._settings.jobs + self._settings.queue:
            raise BusyError(
                f"the server is busy: its queue of {self._name} is full "
                f"({self._settings.jobs} running, {self._settings.queue} waiting). Try again shortly"
            )
        self.held += 1
        future = self._threads.submit(job)
        self.jobs.add(future)
        future.add_done_callback(self.jobs.discard)
        try:
            return await asyncio.wrap_future(future)
        finally:
            self.held -= 1

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


class Queues:
    """One for each length of job, so that a long one never holds up a short one."""

    def __init__(self, settings: Settings) -> None:
        self.quick = Queue("quick jobs", settings)
        self.puzzles = Queue("puzzles to make", settings)
        self.searches = Queue("long searches", settings)

    @property
    def is_working(self) -> bool:
        return bool(self.quick.jobs or self.puzzles.jobs or self.searches.jobs)

    def close(self) -> None:
        for queue in (self.quick, self.puzzles, self.searches):
            queue.close()


async def while_connected(request: Request, work: Awaitable[T]) -> T:
    """Cancel `work` if the client hangs up, so that it gives up its place in a queue. Read the body first."""
    working, hang_up = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([working, hang_up], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise HTTPException(499, "the client hung up")
        return working.result()
    finally:
        working.cancel()
        hang_up.cancel()
