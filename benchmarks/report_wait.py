"""How long the report takes after a 7-point match played here: python -m benchmarks.report_wait"""

import asyncio
from time import time

from benchmarks.figures import Figure, table
from benchmarks.stage import fetch, stage
from bot.model import Terms
from tests.loopback import Players, Seating, prepare

_LONGEST_THOUGHT = 1.0  # seconds before each tap, which is quicker than people play


async def figures(seed: int) -> list[Figure]:
    """Random plays are nearly all errors, which are the slowest to judge."""
    async with stage(engine=True) as (discord, bot):
        channel, users = discord.add_channel(), [discord.add_user(), discord.add_user()]
        await prepare(bot.database, [Seating(channel, users, Terms(7))], seed)
        await bot.start()
        players = Players(discord, channel, users, seed, doubles=0.03)
        await players.play(_LONGEST_THOUGHT)
        taken = await fetch(players, "Report")
    return [Figure("The report, asked for as a 7-point match ends", taken, "ms", 1000)]


if __name__ == "__main__":
    print(table(asyncio.run(figures(int(time())))))
