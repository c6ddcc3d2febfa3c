"""Each level's PR as GNU Backgammon judges it: python -m benchmarks.levels [LEVEL...]"""

import asyncio
import sys
from random import Random
from statistics import quantiles
from time import perf_counter

from msgspec import Struct

from benchmarks.analysis import ask_gnubg, decisions
from bot.chat.levels import level_title
from bot.engine import LEVELS, Engine
from bot.formats import MatchRecord, record_log
from bot.language import ENGLISH
from bot.model.performance import performance_rating
from bot.rules import Match
from bot.rules.actions import Action, Opening, Roll

DECISIONS = 1000
LENGTH = 5


class Strength(Struct, frozen=True):
    pr: float
    decisions: int
    reply: float  # wall-clock seconds for a whole turn, at the 95th percentile


def measure(level: int) -> Strength:
    """The level plays seeded matches against itself until enough decisions are judged."""
    rng = Random(level)
    losses: list[float] = []
    replies: list[float] = []
    while len(losses) < DECISIONS:
        record = asyncio.run(_play(level, rng, replies))
        losses += decisions(list(ask_gnubg(record)[1].values()))
    return Strength(
        performance_rating(sum(losses), len(losses)), len(losses), quantiles(replies, n=20)[-1]
    )


async def _play(level: int, rng: Random, replies: list[float]) -> MatchRecord:
    engine, match = Engine(), Match.to(LENGTH)
    log: list[Action] = []
    start = perf_counter()
    while not match.over:
        seat = match.situation.to_act
        if match.between_games:
            first, second = rng.sample(range(1, 7), 2)
            log.append(Opening(((first, second),)))
        elif action := await engine.decide(match, seat, level):
            log.append(action)
            replies.append(perf_counter() - start)
            start = perf_counter()
        else:
            log.append(Roll(seat, (rng.randint(1, 6), rng.randint(1, 6))))
        match = match.after(log[-1])
    await engine.close()
    return record_log(("left", "right"), LENGTH, log)


if __name__ == "__main__":
    for number in [int(word) for word in sys.argv[1:]] or LEVELS:
        found = measure(number)
        print(
            f"{number} {level_title(ENGLISH, number):12} PR {found.pr:5.2f} on {found.decisions:,} "
            f"decisions, 95% of replies within {found.reply * 1000:.0f} ms",
            flush=True,
        )
