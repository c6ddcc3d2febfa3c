"""Calling functions in a worker. tests/engine/test_workers.py has its crashes and hangs."""

import asyncio
import os
from functools import partial

import pytest

from bot.rules import START, AmbiguousPlayError, PlayError, Position, parse_play
from bot.workers.parent import Worker, WorkerError

SECONDS = 45


@pytest.fixture
async def worker():
    worker = await Worker.start()
    yield worker
    await worker.stop()


async def test_many_calls_at_once_each_get_their_own_answer_whatever_its_size(worker):
    sent = [bytes([n]) * 7**n for n in (8, 0, 1, 7, 2, 6)]
    assert await asyncio.gather(*(worker.call(partial(bytes, s), SECONDS) for s in sent)) == sent


async def test_what_a_library_prints_is_not_taken_for_an_answer(worker):
    assert await worker.call(partial(os.write, 1, b"loading weights\n"), SECONDS) == 16
    assert await worker.call(partial(abs, -3), SECONDS) == 3


@pytest.mark.parametrize(
    ("text", "position", "kind"),
    [
        ("24/1", START, PlayError),
        ("8/4", Position.of({8: 2}, {18: 1, 20: 1}), AmbiguousPlayError),
    ],
)
async def test_an_error_arrives_with_its_facts_and_the_worker_goes_on(worker, text, position, kind):
    parse = partial(parse_play, text, position, (3, 1))
    with pytest.raises(kind) as here:
        parse()
    with pytest.raises(kind) as there:
        await worker.call(parse, SECONDS)
    assert "in parse_play" in vars(there.value).pop("__notes__")[0]
    assert (str(there.value), vars(there.value)) == (str(here.value), vars(here.value))
    assert await worker.call(partial(abs, -3), SECONDS) == 3


async def test_a_crash_fails_every_call_in_hand_and_every_later_one(worker):
    calls = (worker.call(each, SECONDS) for each in (partial(os._exit, 3), int))
    failures = await asyncio.gather(*calls, return_exceptions=True)
    assert [(each.status, each.hung) for each in failures] == [(3, False)] * 2
    with pytest.raises(WorkerError):
        await worker.call(int, SECONDS)


async def test_a_replays_worker_loads_neither_asyncio_nor_discord(worker):
    modules = "__import__('bot.render.gif') and set(__import__('sys').modules)"
    assert not {"asyncio", "discord"} & await worker.call(partial(eval, modules), SECONDS)
