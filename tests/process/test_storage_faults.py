import asyncio
import resource
import sqlite3
from contextlib import closing, contextmanager
from random import Random

import pytest

from tests.loopback import Players, until
from tests.process import audit
from tests.process.crowd import answers, come_to_rest, gather_crowd, playing, summary


@contextmanager
def full_disk(bot, room=0):
    """Every write that reaches past `room` bytes of its file fails, part-way if it straddles it."""
    before = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (room, before[1]))
    yield
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database, timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def test_a_move_that_cannot_be_saved_is_refused_and_can_be_made_later(discord, bot, seat):
    users = [discord.add_user(), discord.add_user()]
    channels = await seat(2, users)
    await bot.start()
    for channel, trouble in zip(channels, (full_disk, locked), strict=True):
        await bot.hurry(lambda: audit.read(bot.database, audit.settled))
        before = audit.read(bot.database, audit.logs)
        with trouble(bot):
            refused = await Players(discord, channel, users, seed=0, taps=0).act()
        assert not refused.public
        assert "not done" in refused.answer.content
        assert audit.read(bot.database, audit.logs) == before
        assert (await Players(discord, channel, users, seed=0, taps=0).act()).public
        assert audit.read(bot.database, audit.logs) != before
    assert await come_to_rest(discord, bot) == 0
    assert sum("database refused" in line for line in bot.log) == 2


@pytest.mark.skipif(not audit.LONG, reason="set LONG_TESTS=1")
async def test_play_goes_on_as_the_disk_fills_and_the_database_locks(discord, bot):
    discord.deadline = 3
    crowd, rng = await gather_crowd(discord, bot, 8, 2), Random(0)
    await bot.start()
    async with playing(crowd):
        for number in range(20):
            await answers(discord, rng.randint(50, 150))
            logged = len(bot.log)
            with locked(bot) if number % 2 else full_disk(bot, rng.randrange(1 << 20)):
                await until(lambda logged=logged: len(bot.log) > logged)
                await asyncio.sleep(rng.uniform(0, 1.5))
    repeats = await come_to_rest(discord, bot)
    sent = discord.interactions.values()
    refused = sum("not done" in i.answer.content for i in sent if i.answer)
    late = sum(i.seconds is None for i in sent)
    assert not late, "an interaction went unanswered"
    print(f"{refused} refusals: {summary(bot)}, {repeats} plays repeated")
