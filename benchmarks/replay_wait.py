"""How long the replay of a usual game takes, from the tap to the picture."""

from statistics import median

from benchmarks.crowd import Crowd
from benchmarks.figures import Figure
from benchmarks.stage import fetch, stage

_GAMES = 41


async def figures(seed: int) -> list[Figure]:
    """The games are from self-play, since random plays make them far longer than people's."""
    async with stage(engine=False) as (discord, bot):
        crowd = Crowd(discord, bot, seed, matches=0)
        await crowd.arrive()
        taken = [await fetch(players, "Replay") for players in crowd.finished[:_GAMES]]
    return [
        Figure(f"The replay of a usual game, the median of {_GAMES}", median(taken), "ms", 400),
        Figure("The slowest of those replays", max(taken), "ms", 1000),
    ]
