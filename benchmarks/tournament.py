"""A Swiss of 128: pairing its rounds, and opening its 64 threads while other games go on."""

import asyncio
from random import Random
from time import perf_counter, process_time

from benchmarks.figures import Figure, percentile
from benchmarks.stage import ROUND_TRIP, milliseconds, stage
from bot.model import Terms
from bot.model.tournament import Crosstable, Format, Outcome
from bot.tournaments.pairing import next_pairings
from tests.loopback import Players, Seating, prepare, until
from tests.loopback.entrants import Entrants
from tests.loopback.rate_limits import A_SECOND, IN_A_CHANNEL, WINDOW, RateLimits

_SIZE, _OTHER_GAMES = 128, 10


async def figures(seed: int) -> list[Figure]:
    return await _pairing(seed) + await _opening(seed)


async def _pairing(seed: int) -> list[Figure]:
    """Every round of five tournaments, on a thread, as a transaction is."""
    rng, slowest, stall = Random(seed), 0.0, 0.0
    for size in [_SIZE] * 4 + [_SIZE - 1]:
        crosstable = Crosstable(Format.SWISS, size)
        while not crosstable.pairings or crosstable.undecided:
            for pairing in crosstable.undecided:
                pairing.outcome, pairing.winner = Outcome.PLAYED, rng.choice(pairing.seeds)
            began = process_time()
            work = asyncio.create_task(asyncio.to_thread(next_pairings, crosstable))
            while not work.done():
                asleep = perf_counter()
                await asyncio.sleep(0.001)
                stall = max(stall, perf_counter() - asleep)
            slowest = max(slowest, process_time() - began)
            crosstable.pairings += work.result()
    return [
        Figure("A Swiss round of 128: slowest pairing, CPU", 1000 * slowest, "ms", 1000),
        Figure("A Swiss round of 128: longest wait of the event loop", 1000 * stall, "ms", 50),
    ]


async def _opening(seed: int) -> list[Figure]:
    async with stage(engine=False, real_host=True) as (discord, bot):
        cup, rng = Entrants(discord, discord.add_channel(), _SIZE), Random(seed)
        seatings = [
            Seating(discord.add_channel(), [discord.add_user(), discord.add_user()], Terms(25))
            for _ in range(_OTHER_GAMES)
        ]
        await prepare(bot.database, seatings, seed)
        await bot.start()
        await cup.sign_up(Format.SWISS.value)
        await until(lambda: all(seating.channel.messages for seating in seatings))
        discord.rate_limits = limits = RateLimits()
        replies: list[float] = []

        def opened() -> bool:
            return sum(bool(thread.messages) for thread in cup.threads) == _SIZE // 2

        async def play(players: Players) -> None:
            while not opened():
                await asyncio.sleep(rng.uniform(1, 3))
                if interaction := players.act():
                    replies.append(await milliseconds(interaction) - 1000 * ROUND_TRIP)

        began = perf_counter()
        await cup.start()
        async with asyncio.timeout(600):
            await asyncio.gather(
                *(play(Players(discord, s.channel, s.users, seed, doubles=0)) for s in seatings)
            )
        took = perf_counter() - began
    fastest = _SIZE / 2 / IN_A_CHANNEL * WINDOW
    return [
        Figure("Its 64 threads: time to open them all", took, "s", 1.25 * fastest),
        Figure(
            "Its 64 threads: requests in the busiest second", limits.busiest_second, "", A_SECOND
        ),
        Figure("Its 64 threads: requests refused for their rate", limits.refused, "", 0.5),
        Figure("Its 64 threads: p99 reply in other games", percentile(replies, 0.99), "ms", 100),
    ]
