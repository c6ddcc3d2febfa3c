"""Drawing boards off the event loop: on a thread and, once that falls behind, in a worker process.

A thread shares the interpreter's lock with every reply, so only a process can use another core.
A quiet host never starts one, and so never pays for its memory.
"""

import asyncio
import pickle
import sys
from asyncio.subprocess import Process
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from bot import workers
from bot.render.board_picture import warm_up

Drawing = Callable[[], bytes]  # one that pickle can send

_BEHIND = 3  # boards waiting for the thread
_MOST_SENT = 16
_IDLE_SECONDS = 600
_HUNG_SECONDS = 1  # after this, the thread still has time to draw the board
_PIPE_BYTES = 1 << 20  # the usual pipe holds one picture, so drawing would wait for the event loop
_SIZE_BYTES = 4


class BoardWorker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)  # each one slowly keeps up to 20 MB of free heap
        self._on_thread = 0
        self._behind = asyncio.Event()
        self._ready: Process | None = None
        self._room = asyncio.Semaphore(_MOST_SENT)
        self._asked: asyncio.Queue[asyncio.Future[bytes]] = asyncio.Queue()

    async def draw(self, drawing: Drawing) -> bytes:
        if self._ready:
            async with self._room:  # so that a board is not drawn for a caller who has given up
                if picture := await self._in_process(drawing):
                    return picture
        return await self._in_thread(drawing)

    async def serve(self) -> None:
        """Run the process whenever it is needed, until cancelled."""
        self._room, self._asked = asyncio.Semaphore(_MOST_SENT), asyncio.Queue()  # for this loop
        while True:
            self._behind = asyncio.Event()
            await self._behind.wait()
            with suppress(OSError, EOFError):  # it was idle or hung (timeouts), or it died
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
        if not (self._ready and self._ready.stdin):
            return b""
        self._ready.stdin.write(pickle.dumps(drawing))
        answer: asyncio.Future[bytes] = asyncio.Future()
        self._asked.put_nowait(answer)
        return await answer

    async def _run_process(self) -> None:
        command, answer = workers.command(__name__), None
        process = await workers.start(
            *command, urgent=True, pipesize=_PIPE_BYTES, limit=_PIPE_BYTES
        )
        try:
            await _receive(process, _IDLE_SECONDS)  # an empty picture says that it has warmed up
            self._ready = process
            while True:
                async with asyncio.timeout(_IDLE_SECONDS):
                    answer = await self._asked.get()
                _give(answer, await _receive(process, _HUNG_SECONDS))
        finally:
            self._ready = None
            _give(answer, b"")
            while not self._asked.empty():
                _give(self._asked.get_nowait(), b"")
            workers.kill(process)
            await process.communicate()


def _give(answer: asyncio.Future[bytes] | None, picture: bytes) -> None:
    if answer and not answer.done():  # its caller may have given up
        answer.set_result(picture)


async def _receive(process: Process, seconds: float) -> bytes:
    assert process.stdout
    async with asyncio.timeout(seconds):
        size = int.from_bytes(await process.stdout.readexactly(_SIZE_BYTES))
        return await process.stdout.readexactly(size)


def _main() -> None:
    """Draw until the input closes, as it does however the bot ends."""
    warm_up()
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
