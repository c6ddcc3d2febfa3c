"""Mistakes for drills and puzzles to be made from, and an engine that is quick to start."""

import asyncio
from functools import cache
from threading import Lock

import pytest

from bot.engine import Engine
from bot.engine.worker_pool import Pool

_ONE_AT_A_TIME = Lock()
# Four good plays, which take a game past the openings that the guard lets through.
INTO_THE_MIDDLE = [
    ((6, 1), "13/7 8/7"),
    ((4, 2), "8/4 6/4"),
    ((5, 3), "8/3 6/3"),
    ((3, 1), "8/5 6/5"),
]


@pytest.fixture
def engine_in_this_process(monkeypatch):
    """The real engine's answers, without the second that each test would spend on a worker."""

    async def ask(pool, job, priority, user):
        return await asyncio.to_thread(_answer, job.func, *job.args)

    if Engine().available:
        monkeypatch.setattr(Pool, "ask", ask)


@cache
def _answer(function, *arguments):
    with _ONE_AT_A_TIME:
        return function(*arguments)


async def blunder(club, turns=(), channel=None):
    """After these turns White plays 3-1 badly, and resigns. Returns the situation of that roll."""
    channel, turns = channel or club.channel, [*turns, ((3, 1), "6/2" if turns else "24/23 6/3")]
    await club.start(*(dice for dice, _ in turns), channel=channel)
    for _, play in turns:
        player = await club.to_act(channel)
        await player.slash(channel, "roll")
        situation = (await club.live(channel)).match.situation
        await player.slash(channel, "move", play=play)
    await club.white.slash(channel, "resign", offer="single")
    await club.black.slash(channel, "accept")
    return situation


async def forget(club, player):
    warning = (await player.slash(club.channel, "forget-me")).response
    await player.click(warning, label="Erase me")


async def rows(club, table):
    sql = f"SELECT count(*) FROM {table}"
    return await club.database.read(lambda db: db.execute(sql).fetchone()[0])
