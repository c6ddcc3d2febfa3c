"""Many matches at once, between a few people and against the computer."""

import asyncio
from contextlib import asynccontextmanager
from random import Random

from bot.engine import Engine
from bot.model import Terms
from tests.loopback import Players, Seating, prepare, until
from tests.loopback.world import BOT
from tests.process import audit


async def gather_crowd(discord, bot, friendly, computer=0):
    """Everyone doubles and drops freely, so that matches end and ratings move all the time."""
    rng, users = Random(0), [discord.add_user() for _ in range(4)]
    seatings = [
        Seating(discord.add_channel(), rng.sample(users, 2), Terms(length=n % 2 * 3))
        for n in range(friendly)
    ] + [
        Seating(discord.add_channel(), [users[n], BOT], Terms(3, rated=False, level=n + 1))
        for n in range(computer if Engine().available else 0)
    ]
    await prepare(bot.database, seatings)
    return [
        Players(discord, seating.channel, seating.users, seed, doubles=0.25, rematch=True)
        for seed, seating in enumerate(seatings)
    ]


@asynccontextmanager
async def playing(crowd, pause=0.02):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(players.play(pause)) for players in crowd]
        yield
        for task in tasks:
            task.cancel()


async def answers(discord, more):
    """Wait until so many more interactions have been answered."""
    goal = discord.requests["answer"] + more
    await until(lambda: discord.requests["answer"] >= goal, "play to go on")


async def come_to_rest(discord, bot):
    """With nobody asking, the bot shows all that it owes. Returns how many plays were repeats."""
    await bot.hurry(lambda: audit.read(bot.database, audit.settled), "every match to be shown")
    assert await bot.stop() == 0
    if not audit.read(bot.database, audit.settled):  # a last click was still on its way
        await bot.start()
        return await come_to_rest(discord, bot)
    return audit.read(bot.database, audit.check_shown, discord)


def summary(bot):
    matches = audit.read(bot.database, audit.matches)
    return (
        f"{len(matches)} matches ({sum(t.computer is not None for t in matches)} with the computer,"
        f" {sum(t.players[0].rating is not None for t in matches)} rated to their end),"
        f" {sum(live.step for live in matches)} actions"
    )
