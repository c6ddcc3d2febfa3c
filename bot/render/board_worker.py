"""Drawing boards off the event loop: on a thread and, once that falls behind, in a worker process.

A thread shares the interpreter's lock with every reply, so only a process can use another core.
A quiet host never starts one, and so never pays for its memory.
"""

import asyncio
import pickle
import sys
from asyncio.subprocess import Process
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from bot import workers
from bot.render.board_picture import warm_up
from bot.render.theme import THEMES

Drawing = Callable[[], bytes]  # one that pickle can send

_BEHIND = 3  # boards waiting for the thread
_IDLE_SECONDS = 600
_PATIENCE_SECONDS = 1  # after this, the thread still has time to draw the board
_SIZE_BYTES = 4


class BoardWorker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)  # each one slowly keeps up to 20 MB of free heap
        self._on_thread = 0
        self._behind = asyncio.Event()
        self._ready: Process | None = None
        self._asked: deque[asyncio.Future[bytes]] = deque()  # in the order that they are answered

    async def draw(self, drawing: Drawing) -> bytes:
        return await self._in_process(drawing) or await self._in_thread(drawing)

    async def serve(self) -> None:
        """Run the process whenever it is needed, until cancelled."""
        while True:
            self._behind = asyncio.Event()
            await self._behind.wait()
            with suppress(OSError, EOFError):  # it was idle (a timeout), died or could not start
                await self._run_process()

    async def _in_thread(self, drawing: Drawing) -> bytes:
        self._on_thread += 1
        if self._on_thread >= _BEHIND:
            self._behind.set()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, drawing)
        finally:
            self._on_thread -= 1

    async def _in_process(self, drawing: Drawing) -> bytes:
        """Empty if there is no process, or it fails."""
        if not ((process := self._ready) and process.stdin):
            return b""
        process.stdin.write(pickle.dumps(drawing))
        answer: asyncio.Future[bytes] = asyncio.Future()
        self._asked.append(answer)
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await answer
        except TimeoutError:
            workers.kill(process)
            return b""

    async def _run_process(self) -> None:
        process = await workers.start(*workers.command(__name__))
        try:
            await _receive(process)  # an empty picture says that it has warmed up
            self._ready = process
            while True:
                self._answer(await _receive(process))
        finally:
            self._ready = None
            while self._asked:
                self._answer(b"")
            workers.kill(process)
            await process.communicate()

    def _answer(self, picture: bytes) -> None:
        if not (asked := self._asked.popleft()).cancelled():
            asked.set_result(picture)


async def _receive(process: Process) -> bytes:
    assert process.stdout
    async with asyncio.timeout(_IDLE_SECONDS):
        size = int.from_bytes(await process.stdout.readexactly(_SIZE_BYTES))
        return await process.stdout.readexactly(size)


def _main() -> None:
    """Draw until the input closes, as it does however the bot ends."""
    for theme in THEMES:
        warm_up(theme)
    picture = b""
    with (
        suppress(EOFError, BrokenPipeError),
        open(sys.stdout.fileno(), "wb", closefd=False) as answers,
    ):
        while True:
            answers.write(len(picture).to_bytes(_SIZE_BYTES) + picture)
            answers.flush()
            picture = pickle.load(sys.stdin.buffer)()


if __name__ == "__main__":
    _main()
