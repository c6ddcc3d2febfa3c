import asyncio
import os
import signal
import sys
from functools import partial

import pytest

from bot.render import render_board
from bot.render.board_worker import BoardWorker
from bot.rules import Situation
from bot.workers.parent import Worker

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it uses POSIX signals")

BOARDS = [partial(render_board, Situation(dice=(die, 1))) for die in range(1, 7)]
WHO_DRAWS = partial(eval, "b'%d' % __import__('os').getpid()")


@pytest.fixture
async def worker():
    worker = BoardWorker()
    serving = asyncio.create_task(worker.serve())
    yield worker
    serving.cancel()
    await asyncio.wait([serving])


async def rush(worker):
    """Returns the ID of the process that has taken over."""
    async with asyncio.timeout(45):
        while (process_id := int(await worker.draw(WHO_DRAWS))) == os.getpid():
            await asyncio.gather(*map(worker.draw, BOARDS))
            await asyncio.sleep(0.05)
    return process_id


async def test_boards_one_at_a_time_start_no_process(worker, monkeypatch):
    started = []
    monkeypatch.setattr(Worker, "start", lambda **options: started.append(options))
    assert [await worker.draw(board) for board in BOARDS] == [board() for board in BOARDS]
    assert not started


async def test_each_caller_gets_its_own_board_though_another_gives_up(worker):
    await rush(worker)
    first, *rest = (asyncio.create_task(worker.draw(board)) for board in BOARDS)
    await asyncio.sleep(0)
    first.cancel()
    assert await asyncio.gather(*rest) == [board() for board in BOARDS[1:]]


async def test_no_board_is_lost_when_the_process_dies_or_hangs(worker):
    for fault in (signal.SIGKILL, signal.SIGSTOP):
        os.kill(process_id := await rush(worker), fault)
        assert await asyncio.gather(*map(worker.draw, BOARDS)) == [board() for board in BOARDS]
    assert await rush(worker) != process_id
