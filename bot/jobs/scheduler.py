"""Working on each of many matches, channels or other IDs when its time comes."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Collection

from discord.app_commands import Cooldown

from bot.jobs.alarm import RETRY, Alarm, attempt
from bot.matches import Service
from bot.model import AT_ONCE, HOUR
from bot.store import Db

_CLOSING_SECONDS = 5
_LOOK_AGAIN_SECONDS = 1


class Scheduler:
    """Calls `work(id)` for each ID when it falls due. The work has to give that ID a later time.

    `soonest(db, n)` lists the next n IDs with their times. No ID is worked on twice at once, or
    while it is `busy_elsewhere`. If its work raises, it is retried, after a longer wait each time.
    """

    def __init__(
        self,
        service: Service,
        soonest: Callable[[Db, int], list[tuple[int, float]]],
        work: Callable[[int], Awaitable[None]],
        what: str,
        *,
        most_at_once: int = 32,
        most_a_second: int | None = None,
        on_uptime: bool = False,
        busy_elsewhere: Collection[int] = (),
    ) -> None:
        self._service, self._soonest, self._work = service, soonest, work
        self._what, self._most, self._busy_elsewhere = what, most_at_once, busy_elsewhere
        self._alarm = Alarm(service, self._start_due, what, on_uptime=on_uptime)
        self._rate = Cooldown(most_a_second, per=1) if most_a_second else None
        self._now = self._alarm.now
        self._working: dict[int, asyncio.Task[None]] = {}
        self._failed: dict[int, float] = {}  # each with the time of its retry
        self.failures: Counter[int] = Counter()  # in a row

    def wake(self, due: float | None = AT_ONCE) -> None:
        self._alarm.wake(due)

    def retry(self, key: int) -> None:
        """Look for due work now, including this ID's even if it is waiting after a failure."""
        self._failed.pop(key, None)
        self.wake()

    async def close(self) -> None:
        await self._alarm.close()
        if self._working:
            _, unfinished = await asyncio.wait(self._working.values(), timeout=_CLOSING_SECONDS)
            for task in unfinished:
                task.cancel()

    async def _start_due(self) -> None:
        """Start the work of each ID that is due, and set the alarm for the next one."""
        await self._service.end_outage()  # a failed write stops uptime, and this starts it again
        self._failed = {key: retry for key, retry in self._failed.items() if retry > self._now()}
        self.wake(min(self._failed.values(), default=None))
        if not (room := self._room()):
            return
        busy = {*self._working, *self._failed}  # work that ends during the read wakes the alarm
        enough = room + len(busy) + len(self._busy_elsewhere) + 1
        for key, due in await self._service.read(self._soonest, enough):
            if key in busy:
                continue
            if due > self._now():
                self.wake(due)
                return
            if key in self._busy_elsewhere:
                self.wake(self._now() + _LOOK_AGAIN_SECONDS)
            elif not self._room():
                return
            else:
                if self._rate:
                    self._rate.update_rate_limit(self._now())
                self._working[key] = asyncio.create_task(self._work_on(key))

    def _room(self) -> int:
        """How many more may start now. If the rate allows none, sets the alarm for when it will."""
        room = self._most - len(self._working)
        if not self._rate:
            return room
        if wait := self._rate.get_retry_after(self._now()):
            self.wake(self._now() + wait + 0.001)
        return min(room, self._rate.get_tokens(self._now()))

    async def _work_on(self, key: int) -> None:
        if await attempt(self._work(key), f"{self._what} {key}"):
            del self.failures[key]
        else:
            self._failed[key] = self._now() + min(RETRY << self.failures[key], HOUR)
            self.failures[key] += 1
        del self._working[key]
        self.wake()
