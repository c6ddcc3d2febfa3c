"""The bot's end of one worker process, which starts on demand and stops when idle."""

import asyncio
import logging
from asyncio.subprocess import Process

from bot import workers
from bot.engine.engine_errors import EngineCrashedError, EngineFailedError

log = logging.getLogger(__name__)

COMMAND = workers.command("bot.engine.worker_main")
HANG_SECONDS = 60.0  # a job takes about a second at most, but gives way to all else on the machine
IDLE_SECONDS = 600.0


class Worker:
    """Serves one caller at a time, who does the exchange itself: no task waits while idle."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._stopped: list[Process] = []
        self._idle: asyncio.TimerHandle | None = None
        self._closed = False

    async def ask(self, job: bytes) -> bytes:
        """The answer to a job. Raises EngineFailedError if none comes."""
        if self._idle:
            self._idle.cancel()
        answer = b""
        try:
            async with asyncio.timeout(HANG_SECONDS):
                answer = await self._exchange(job)
        except (OSError, EOFError) as error:  # a timeout too
            if self._closed:
                raise EngineFailedError("The bot is shutting down. Try again shortly.") from error
            log.warning("The engine failed with %r on %s", error, job.decode())
            if isinstance(error, TimeoutError):
                raise EngineFailedError("The engine took too long. Please try again.") from error
            status = self._process.returncode if self._process else None
            raise EngineCrashedError(status) from error
        finally:
            # After a cancelled exchange too, or the next caller would get this one's answer.
            if not answer:
                self._stop()
        self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._stop)
        return answer

    async def close(self) -> None:
        self._closed = True
        self._stop()
        for process in self._stopped:
            await process.wait()

    async def _exchange(self, job: bytes) -> bytes:
        if not self._closed and (not self._process or self._process.returncode is not None):
            self._stop()
            self._process = await workers.start(*COMMAND)
        if self._closed or not (process := self._process):
            raise EOFError
        assert process.stdin
        assert process.stdout
        process.stdin.write(job + b"\n")
        answer = await process.stdout.readline()
        if not answer.endswith(b"\n"):
            await process.wait()  # for its exit status
            raise EOFError
        return answer

    def _stop(self) -> None:
        if self._idle:
            self._idle.cancel()
        if process := self._process:
            self._process = None
            self._stopped = [old for old in (*self._stopped, process) if old.returncode is None]
            workers.kill(process)
