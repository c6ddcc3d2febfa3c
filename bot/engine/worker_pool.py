"""Who gets a worker next: the most urgent job, then the user who has had the least time."""

import asyncio
from enum import IntEnum
from time import perf_counter

from msgspec import Struct

from bot.engine.engine_errors import EngineBusyError
from bot.engine.worker_process import Worker

MOST_JOBS = 256  # of each priority, so that one kind of work never shuts out another


class Priority(IntEnum):
    LIVE_TURN = 0
    HINT = 1
    ANALYSIS = 2  # someone is waiting for it
    BACKGROUND = 3


class _Request(Struct, eq=False):
    priority: Priority
    user: int | None
    worker: asyncio.Future[Worker]


class Pool:
    """A user's time counts only while they keep asking, so a short job overtakes a long one."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._workers = [Worker() for _ in range(size)]
        self._free = list(self._workers)  # used last in, first out, so that spare ones go idle
        self._requests: list[_Request] = []  # waiting or being served, oldest first
        self._seconds_used: dict[int | None, float] = {}  # by user

    async def ask(self, job: bytes, priority: Priority, user: int | None) -> bytes:
        """Wait for a worker and its answer. Raises EngineBusyError or EngineFailedError."""
        if sum(request.priority == priority for request in self._requests) >= MOST_JOBS:
            raise EngineBusyError("The engine has too much to do just now. Try again in a minute.")
        loop = asyncio.get_running_loop()
        request = _Request(priority, user, loop.create_future())
        self._requests.append(request)
        self._serve()
        try:
            worker = await request.worker
            start = perf_counter()
            answer = await worker.ask(job)
            self._seconds_used[user] += perf_counter() - start
            return answer
        finally:
            self._requests.remove(request)
            if request.worker.done() and not request.worker.cancelled():
                self._free.append(request.worker.result())
            # Not at once: a caller with more to ask queues again first, and so keeps its place.
            loop.call_soon(self._serve)

    async def close(self) -> None:
        await asyncio.gather(*(worker.close() for worker in self._workers))

    def _serve(self) -> None:
        used = {r.user: self._seconds_used.get(r.user, 0.0) for r in self._requests}
        self._seconds_used = used
        while self._free and (waiting := [r for r in self._requests if not r.worker.done()]):
            first = min(waiting, key=lambda request: (request.priority, used[request.user]))
            first.worker.set_result(self._free.pop())
