"""The engine's workers, and the queue of jobs that wait for them."""

import asyncio
import logging
from collections.abc import Callable
from enum import IntEnum
from time import perf_counter

from msgspec import Struct

from bot.engine.engine_errors import (
    EngineBusyError,
    EngineClosedError,
    EngineCrashedError,
    EngineError,
    EngineHungError,
)
from bot.rules import RuleError
from bot.workers.parent import Worker, WorkerError

log = logging.getLogger(__name__)

MOST_JOBS = 256  # of each priority, so that one kind of work never shuts out another
HANG_SECONDS = 60.0  # a job takes about a second at most, but gives way to all else on the machine


class Priority(IntEnum):
    LIVE_TURN = 0
    HINT = 1
    ANALYSIS = 2  # someone is waiting for it
    BACKGROUND = 3


class _Slot:
    """Room for one worker, which is started when a job needs it, and again whenever it ends."""

    worker: Worker | None = None


class _Request(Struct, eq=False):
    priority: Priority
    user: int | None
    slot: asyncio.Future[_Slot]


class Pool:
    """Gives each free worker the most urgent job, of the user who has had the least time.

    A user's time counts only while they keep asking, so a short match overtakes a long one.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self._slots = [_Slot() for _ in range(size)]
        self._free = list(self._slots)  # used last in, first out, so that spare workers go idle
        self._requests: list[_Request] = []  # waiting or being served, oldest first
        self._seconds_used: dict[int | None, float] = {}  # by user
        self._closed = False

    async def ask[T](self, job: Callable[[], T], priority: Priority, user: int | None) -> T:
        """Wait for a worker, and call the job in it. A fault raises EngineFailedError."""
        if sum(request.priority == priority for request in self._requests) >= MOST_JOBS:
            raise EngineBusyError
        loop = asyncio.get_running_loop()
        request = _Request(priority, user, loop.create_future())
        self._requests.append(request)
        self._serve()
        try:
            slot = await request.slot
            start = perf_counter()
            answer = await self._run(job, slot)
            self._seconds_used[user] += perf_counter() - start
            return answer
        except EngineError, RuleError:
            raise
        except Exception as error:
            if self._closed:
                raise EngineClosedError from error
            ended = isinstance(error, WorkerError)  # and so left no traceback
            log.warning("The engine failed with %r on %r", error, job, exc_info=not ended)
            if isinstance(error, WorkerError) and error.hung:
                raise EngineHungError from error
            raise EngineCrashedError(error) from error
        finally:
            self._requests.remove(request)
            if request.slot.done() and not request.slot.cancelled():
                self._free.append(request.slot.result())
            # Serve later, so that a caller with more to ask queues again and keeps its place.
            loop.call_soon(self._serve)

    async def close(self) -> None:
        self._closed = True
        await asyncio.gather(*(slot.worker.stop() for slot in self._slots if slot.worker))

    async def _run[T](self, job: Callable[[], T], slot: _Slot) -> T:
        if self._closed:
            raise EngineClosedError
        if not (slot.worker and slot.worker.running):
            slot.worker = await Worker.start()
        try:
            if self._closed:  # while the worker was starting
                raise EngineClosedError
            return await slot.worker.call(job, HANG_SECONDS)
        except BaseException:
            # A cancelled job stops its worker too, or the next job would have to wait for it.
            await slot.worker.stop()
            raise

    def _serve(self) -> None:
        used = {r.user: self._seconds_used.get(r.user, 0.0) for r in self._requests}
        self._seconds_used = used
        while self._free and (waiting := [r for r in self._requests if not r.slot.done()]):
            first = min(waiting, key=lambda request: (request.priority, used[request.user]))
            first.slot.set_result(self._free.pop())
