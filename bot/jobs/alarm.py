"""Running a job at a set time, with no task waiting in between."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from math import inf

from bot.chat.failures import DISCORD_FAILURES, for_log
from bot.engine import EngineError
from bot.matches import Service
from bot.model import AT_ONCE
from bot.store import StorageError

log = logging.getLogger(__name__)

RETRY = 10  # seconds, after a job has failed


async def attempt(job: Awaitable[None], what: str) -> bool:
    """Run work that nobody is waiting for, logging a failure. Returns whether it went well."""
    try:
        await job
    except (StorageError, EngineError) as error:
        log.warning("%s must wait: %s", what, error)
    except DISCORD_FAILURES as error:
        log.warning("%s must wait for Discord (%s)", what, for_log(error))
    except Exception:
        log.exception("%s failed", what)
    else:
        return True
    return False


class Alarm:
    """Runs one job when it is woken: never twice at once, and again soon if it fails.

    Its times are Unix times, unless it runs `on_uptime`.
    """

    def __init__(
        self,
        service: Service,
        job: Callable[[], Awaitable[None]],
        what: str,
        *,
        on_uptime: bool = False,
    ) -> None:
        self._service, self._job, self._what, self._on_uptime = service, job, what, on_uptime
        self._due = inf
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._closed = False

    def now(self) -> float:
        moment = self._service.now()
        return moment.uptime if self._on_uptime else moment.unix

    def wake(self, due: float | None = AT_ONCE) -> None:
        """Have the job run at `due`, unless it is set to run sooner. With None, do nothing."""
        if due is not None and due < self._due:
            self._due = due
            self._arm()

    async def close(self) -> None:
        self._closed = True
        self._arm()
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def _arm(self) -> None:
        """Set the timer for the next run, or start that run if its time has come."""
        if self._timer:
            self._timer.cancel()
        if self._task or self._closed or self._due == inf:
            return
        if (wait := self._due - self.now()) > 0:
            self._timer = asyncio.get_running_loop().call_later(wait, self._ring)
        else:
            self._ring()

    def _ring(self) -> None:
        self._due = inf
        self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        if not await attempt(self._job(), self._what):
            self._due = self.now() + RETRY
        self._task = None
        self._arm()
