import asyncio
import shutil
from pathlib import Path
from random import Random

import pytest

from bot.engine import Engine
from bot.model import Terms
from tests.loopback import Fault, Players, until
from tests.loopback.world import BOT
from tests.process import audit
from tests.process.crowd import answers, come_to_rest, gather_crowd, playing, summary

KILLS = 200 if audit.LONG else 2


def remains(bot):
    """The logs as a crash left them, read from a copy so that recovery is left to the bot."""
    copy = bot.folder / "remains"
    shutil.rmtree(copy, ignore_errors=True)
    copy.mkdir()
    for file in bot.folder.glob("backgammon.db*"):
        shutil.copy(file, copy)
    assert audit.read(copy / "backgammon.db", _integrity) == "ok"
    return audit.read(copy / "backgammon.db", audit.logs)


def _integrity(db):
    return db.execute("PRAGMA integrity_check").fetchone()[0]


async def test_kill_9_at_random_moments_loses_and_changes_nothing(discord, bot):
    discord.deadline = 3
    crowd = await gather_crowd(discord, bot, *((12, 4) if audit.LONG else (5, 1)))
    rng, known, workers_killed = Random(0), {}, 0
    for _ in range(KILLS):
        await bot.launch()
        if audit.LONG and rng.random() < 0.1:  # while it starts, or catches up
            await asyncio.sleep(rng.uniform(0, 1.5))
            await bot.kill()
        else:
            await until(lambda: bot.ready)
            async with playing(crowd):
                await answers(discord, rng.randint(1, 50))
                workers_killed += bot.kill_workers() if rng.random() < 0.3 else 0
                await answers(discord, rng.randint(1, 50))
                await asyncio.sleep(rng.uniform(0, 0.02))
                await bot.kill()
        logs = remains(bot)
        assert {match: logs[match][: len(log)] for match, log in known.items()} == known
        known = logs
    await bot.start()
    repeats = await come_to_rest(discord, bot)
    print(f"{KILLS} kills, {workers_killed} of workers: {summary(bot)}, {repeats} plays repeated")


async def test_a_post_cut_short_by_a_crash_is_not_doubled_thanks_to_its_nonce(discord, bot, seat):
    (channel,) = await seat(1)
    discord.faults.append(Fault("post", asyncio.Event(), arrived=True))
    await bot.start()
    await until(lambda: channel.messages)
    await bot.kill()
    await bot.start()
    await come_to_rest(discord, bot)
    assert (discord.requests["post"], len(channel.messages)) == (2, 1)


@pytest.mark.skipif(not Engine().available, reason="needs the engine extra")
async def test_the_computer_outlives_its_worker_and_no_worker_outlives_the_bot(discord, bot, seat):
    users = [discord.add_user(), BOT]
    (channel,) = await seat(1, users, terms=Terms(25, rated=False, level=1))

    def turns():
        return min(audit.read(bot.database, audit.matches)[0].match.turns)

    await bot.start()
    async with playing([Players(discord, channel, users, seed=0, doubles=0)]):
        await bot.hurry(lambda: turns() >= 1)
        while not any("engine" in line for line in bot.log):  # until one dies with a job in hand
            bot.kill_workers()
            await asyncio.sleep(0.05)
        goal = turns() + 2
        await bot.hurry(lambda: turns() >= goal)
    (worker,) = bot.workers()
    await bot.kill()
    await until(lambda: _has_ended(worker))
    audit.read(bot.database, audit.check_records)


@pytest.mark.parametrize("ending", ["stop", "kill"])
async def test_a_rush_starts_a_board_worker_that_ends_with_the_bot(discord, bot, seat, ending):
    users = [discord.add_user(), discord.add_user()]
    channels = await seat(10, users, shown=True)  # or posting them at the start would be a rush
    bot.env["BACKGAMMON_ENGINE_WORKERS"] = "0"
    await bot.start()
    assert not bot.workers()
    while not bot.workers():
        asked = await asyncio.gather(*(discord.slash(users[0], each, "board") for each in channels))
        assert all(interaction.answer.files for interaction in asked)
    (worker,) = bot.workers()
    await getattr(bot, ending)()
    await until(lambda: _has_ended(worker))
    assert not bot.log


def _has_ended(pid):
    try:
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True
