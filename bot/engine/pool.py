"""Who gets a worker next: the most urgent job, with users taking turns."""

import asyncio
from enum import IntEnum

from msgspec import Struct

from bot.engine.errors import EngineBusyError
from bot.engine.process import Worker

MOST_JOBS = 256  # of each priority, so that one kind of work never shuts out another
MOST_FOR_A_USER = 4


class Priority(IntEnum):
    LIVE_TURN = 0
    HINT = 1
    ANALYSIS = 2  # someone is waiting for it
    BACKGROUND = 3


class _Ticket(Struct, eq=False):
    priority: Priority
    user: int | None
    worker: asyncio.Future[Worker]


class Pool:
    def __init__(self, size: int) -> None:
        self._workers = [Worker() for _ in range(size)]
        self._free = list(self._workers)  # used last in, first out, so that spare ones go idle
        self._tickets: list[_Ticket] = []  # waiting or being served

    async def ask(self, job: bytes, priority: Priority, user: int | None) -> bytes:
        """Wait for a worker and its answer. Raises EngineBusyError or EngineFailedError."""
        if user is not None and sum(t.user == user for t in self._tickets) >= MOST_FOR_A_USER:
            raise EngineBusyError("The engine is still on your earlier requests. Wait for those.")
        if sum(t.priority == priority for t in self._tickets) >= MOST_JOBS:
            raise EngineBusyError("The engine has too much to do just now. Try again in a minute.")
        loop = asyncio.get_running_loop()
        ticket = _Ticket(priority, user, loop.create_future())
        self._tickets.append(ticket)
        self._serve()
        try:
            worker = await ticket.worker
            return await worker.ask(job)
        finally:
            self._tickets.remove(ticket)
            if ticket.worker.done() and not ticket.worker.cancelled():
                self._free.append(ticket.worker.result())
                self._tickets.sort(key=lambda other: other.user == user)  # to the back
                # Not at once: a caller with more to ask queues again first, keeping its priority.
                loop.call_soon(self._serve)

    async def close(self) -> None:
        await asyncio.gather(*(worker.close() for worker in self._workers))

    def _serve(self) -> None:
        while self._free and (waiting := [t for t in self._tickets if not t.worker.done()]):
            min(waiting, key=lambda ticket: ticket.priority).worker.set_result(self._free.pop())
