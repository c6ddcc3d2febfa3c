"""The commands that read records, in a large server and in one a tenth of its size."""

from random import Random
from statistics import median

from msgspec.structs import replace

from benchmarks.figures import Figure
from benchmarks.stage import leave, milliseconds, sit, stage, write
from bot.rules.actions import Forfeit
from bot.store import Db

_COMMANDS = ("leaderboard", "stats", "history", "games")
_PLAYERS, _MATCHES_EACH = 10_000, 10
_KEENEST = 2000  # one player's matches, in the large server


async def figures(seed: int) -> list[Figure]:
    (small, _), (large, keen) = await _times(_PLAYERS // 10, seed), await _times(_PLAYERS, seed)
    size = f"{_PLAYERS * _MATCHES_EACH:,} matches"
    return [
        figure
        for name in _COMMANDS
        for figure in (
            Figure(f"/{name} with {size}", large[name], "ms", 20),
            Figure(
                f"/{name} with {size}, against a tenth of them", large[name] / small[name], "x", 2
            ),
            Figure(f"/{name} for a player with {_KEENEST:,} of them", keen[name], "ms", 20),
        )
    ]


async def _times(players: int, seed: int) -> tuple[dict[str, float], dict[str, float]]:
    """Each command's median time for players at random, and for the keenest."""
    rng = Random(seed)

    def fill(db: Db) -> None:
        for number in range(players * _MATCHES_EACH):
            pair = rng.sample(others, 2)
            if number % (_PLAYERS * _MATCHES_EACH // _KEENEST) == 0:
                pair[0] = keenest
            sitting = sit(db, channel, pair, rng.choice([0, 5, 7]), rng)
            # These commands never read a log, so each match is cut short.
            sitting.live.match = replace(sitting.live.match, turns=(2, 2))
            sitting.play(Forfeit(rng.randrange(2), "conceded"))
            leave(sitting)
        for user in [keenest, *others]:
            leave(sit(db, discord.add_channel(), [user, rng.choice(others)], 7, rng))

    async def timed(name: str, users: list) -> float:
        return median([await milliseconds(discord.slash(user, channel, name)) for user in users])

    async with stage(engine=False) as (discord, bot):
        channel = discord.add_channel()
        keenest, *others = (discord.add_user() for _ in range(players))
        await write(bot, fill)
        await bot.start()
        usual = {name: await timed(name, rng.sample(others, 100)) for name in _COMMANDS}
        return usual, {name: await timed(name, [keenest] * 20) for name in _COMMANDS}
