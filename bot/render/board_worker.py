"""Drawing boards off the event loop: on a thread and, once that falls behind, in a worker.

A thread shares the interpreter's lock with every reply, so only a process can use another core.
A quiet host never starts one, and so never pays for its memory.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from bot.render.board_picture import warm_up
from bot.workers.parent import Worker, WorkerError

Drawing = Callable[[], bytes]  # one that pickle can send

_BEHIND = 3  # boards waiting for the thread
_MOST_SENT = 16
_WARM_UP_SECONDS = 600
_HANG_SECONDS = 1  # after this, the thread still has time to draw the board
_PIPE_BYTES = 1 << 20  # the usual pipe holds one picture, so drawing would wait for the event loop


class BoardWorker:
    """Draws each board wherever is quickest. The thread draws any that the worker fails to."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)  # each one slowly keeps up to 20 MB of free heap
        self._on_thread = 0
        self._behind = asyncio.Event()
        self._worker: Worker | None = None  # only while it is warmed up and running
        self._room = asyncio.Semaphore(_MOST_SENT)

    async def draw(self, drawing: Drawing) -> bytes:
        if worker := self._worker:
            with suppress(WorkerError):
                async with self._room:  # so that few are drawn for callers who have given up
                    return await worker.call(drawing, _HANG_SECONDS)
        return await self._in_thread(drawing)

    async def serve(self) -> None:
        """Start a worker whenever the thread falls behind, until cancelled."""
        self._room = asyncio.Semaphore(_MOST_SENT)  # the last one may belong to another event loop
        while True:
            self._behind = asyncio.Event()
            await self._behind.wait()
            with suppress(WorkerError):
                await self._run_worker()

    async def _in_thread(self, drawing: Drawing) -> bytes:
        self._on_thread += 1
        if self._on_thread >= _BEHIND:
            self._behind.set()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, drawing)
        finally:
            self._on_thread -= 1

    async def _run_worker(self) -> None:
        worker = await Worker.start(urgent=True, pipe_bytes=_PIPE_BYTES)
        try:
            await worker.call(warm_up, _WARM_UP_SECONDS)
            self._worker = worker
            await worker.ended.wait()
        finally:
            self._worker = None
            await worker.stop()
