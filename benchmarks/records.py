"""The commands that read records, in a large server and in one a tenth of its size."""

import time
from random import Random
from statistics import median
from typing import get_args

from msgspec.structs import replace

from benchmarks.figures import Figure
from benchmarks.stage import milliseconds, stage
from bot.chat.messages.club.leaderboard_message import LeaderboardPage
from bot.model import DAY, Moment, Terms
from bot.model.standing import ALL_TIME, Order
from bot.rules.actions import Forfeit
from bot.store import Db
from tests.loopback.seating import begin, leave, write

_PLAYERS, _MATCHES_EACH = 10_000, 10
_KEENEST = 2000  # one player's matches, in the large server
_HISTORY = 730 * DAY
_LISTS = ("stats", "history", "games")
_LAST_PAGE = "/leaderboard, last page"

Times = dict[str, float]


async def figures(seed: int) -> list[Figure]:
    (small, _), (large, keen) = await _times(_PLAYERS // 10, seed), await _times(_PLAYERS, seed)
    size = f"{_PLAYERS * _MATCHES_EACH:,} matches"
    found = [Figure(f"{name} with {size}", ms, "ms", _target(name)) for name, ms in large.items()]
    for name, ms in keen.items():
        found += [
            Figure(
                f"{name} with {size}, against a tenth of them", large[name] / small[name], "x", 2
            ),
            Figure(f"{name} for a player with {_KEENEST:,} of them", ms, "ms", _target(name)),
        ]
    return found


def _target(name: str) -> float:
    return 30 if name.startswith("/leaderboard") else 20


async def _times(players: int, seed: int) -> tuple[Times, Times]:
    """Each command's median time for players at random, and some for the keenest."""
    rng, matches = Random(seed), players * _MATCHES_EACH

    def fill(db: Db) -> None:
        now = time.time()
        for number in range(matches):
            pair = rng.sample(others, 2)
            if number % (_PLAYERS * _MATCHES_EACH // _KEENEST) == 0:
                pair[0] = keenest
            change = begin(db, channel, pair, Terms(rng.choice([0, 5, 7])), rng)
            # Most are recent, so that nearly everyone is in this month's standings too.
            change.tx.moment = Moment(0, now - _HISTORY * (1 - number / matches) ** 20)
            # These commands never read a log, so each match is cut short.
            change.live.match = replace(change.live.match, turns=(30, 30))
            change.apply(Forfeit(rng.randrange(2), "conceded"))
            leave(change)
        # Nor do they read an analysis, only the figures that it leaves.
        db.create_function("any_pr", 0, lambda: round(rng.uniform(2, 40), 1))
        db.execute("UPDATE standings SET pr = any_pr(), decisions = 500")
        db.execute("UPDATE matches SET analysed = 1")
        for user in [keenest, *others]:
            leave(begin(db, discord.add_channel(), [user, rng.choice(others)], Terms(7), rng))

    async def timed(users: list, name: str, **options: str) -> float:
        asked = (discord.slash(user, channel, name, **options) for user in users)
        return median([await milliseconds(each) for each in asked])

    async def last_page(user) -> float:
        shown = await discord.slash(user, channel, "leaderboard")
        to = LeaderboardPage(user.id, "page", "rating", players, ALL_TIME)
        button = {"type": 2, "custom_id": to.custom_id}
        return await milliseconds(discord.click(user, shown.answer, button))

    async with stage(engine=True) as (discord, bot):
        channel = discord.add_channel()
        keenest, *others = (discord.add_user() for _ in range(players))
        await write(bot.database, fill)
        await bot.start()
        usual, keen = {}, {}
        for name in ("leaderboard", *_LISTS):
            usual[f"/{name}"] = await timed(rng.sample(others, 100), name)
            keen[f"/{name}"] = await timed([keenest] * 20, name)
        for period in ("all time", "this month"):
            for order in get_args(Order):
                usual[f"/leaderboard by {order}, {period},"] = await timed(
                    rng.sample(others, 30), "leaderboard", sort=order, period=period
                )
        usual[_LAST_PAGE] = median([await last_page(user) for user in rng.sample(others, 30)])
        return usual, keen
