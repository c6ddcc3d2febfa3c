"""The bot's end of a worker: starting it, calling functions in it, and noticing when it fails."""

import asyncio
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, cast

from bot.workers import child

COMMAND = (sys.executable, "-P", "-m", child.__name__)
IDLE_SECONDS = 600.0
# All that Python needs in order to start. The rest of the environment holds the bot's token.
_INHERITED = ("PATH", "SYSTEMROOT", "PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")


class WorkerError(Exception):
    """A worker ended before it answered. `status` is its exit status: None if it never started."""

    def __init__(self, status: int | None, hung: bool = False) -> None:
        super().__init__("hung" if hung else f"exit status {status}")
        self.status = status
        self.hung = hung  # whether it was stopped for taking too long


class _Call(NamedTuple):
    answer: asyncio.Future[bytearray | None]  # None if the worker ends first
    seconds: float


class Worker(asyncio.SubprocessProtocol):
    """One child process, which takes any number of calls at once and answers them in order.

    It is stopped if it hangs, or has no call for IDLE_SECONDS. It never starts again.
    """

    _process: asyncio.SubprocessTransport

    def __init__(self) -> None:
        self.running = True
        self.ended = asyncio.Event()  # set once the process has gone
        self._calls: deque[_Call] = deque()  # those not yet answered
        self._received = bytearray()
        self._timer: asyncio.TimerHandle | None = None
        self._hung = False

    @classmethod
    async def start(cls, *, urgent: bool = False, pipe_bytes: int = -1) -> Worker:
        """Start a worker, at a lower priority than the bot's unless it is `urgent`."""
        env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        env["PYTHONPATH"] = os.pathsep.join(sys.path)
        # In a process group of its own, a worker never hears the terminal's Ctrl-C.
        if sys.platform == "win32":
            group, flags = None, subprocess.CREATE_NEW_PROCESS_GROUP
            flags |= 0 if urgent else subprocess.BELOW_NORMAL_PRIORITY_CLASS
        else:
            group, flags = 0, 0
        try:
            process, worker = await asyncio.get_running_loop().subprocess_exec(
                cls,
                *COMMAND,
                stderr=None,
                env=env,
                process_group=group,
                creationflags=flags,
                pipesize=pipe_bytes,
            )
        except OSError as error:
            raise WorkerError(None) from error
        if sys.platform != "win32" and not urgent:
            with suppress(ProcessLookupError):  # it has ended already
                os.setpriority(os.PRIO_PROCESS, process.get_pid(), os.nice(0) + 10)
        return worker

    async def call[T](self, function: Callable[[], T], seconds: float) -> T:
        """Call a function in the worker, and return or raise what it does. It must pickle.

        Raises WorkerError if the worker ends first, or spends more than `seconds` on one call.
        """
        if self.running:
            requests = cast(asyncio.WriteTransport, self._process.get_pipe_transport(0))
            requests.write(child.packed(function))
            call = _Call(asyncio.get_running_loop().create_future(), seconds)
            self._calls.append(call)
            if len(self._calls) == 1:
                self._restart_timer()
            if answer := await call.answer:
                result, error = pickle.loads(answer)
                if error:
                    raise error
                return cast(T, result)
        raise WorkerError(self._process.get_returncode(), self._hung)

    async def stop(self) -> None:
        """Kill the process, and wait until it has gone."""
        self._kill()
        await self.ended.wait()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._process = cast(asyncio.SubprocessTransport, transport)

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._received += data
        while self.running:
            end = child.SIZE_BYTES + int.from_bytes(self._received[: child.SIZE_BYTES])
            if len(self._received) < end:
                break
            self._answer_next(self._received[child.SIZE_BYTES : end])
            del self._received[:end]
            self._restart_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._kill()
        self.ended.set()

    def _answer_next(self, answer: bytearray | None) -> None:
        future = self._calls.popleft().answer
        if not future.cancelled():
            future.set_result(answer)

    def _restart_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        seconds = self._calls[0].seconds if self._calls else IDLE_SECONDS
        self._timer = asyncio.get_running_loop().call_later(seconds, self._kill, bool(self._calls))

    def _kill(self, hung: bool = False) -> None:
        self.running = False
        self._hung |= hung
        if self._timer:
            self._timer.cancel()
        self._process.close()
        while self._calls:
            self._answer_next(None)
