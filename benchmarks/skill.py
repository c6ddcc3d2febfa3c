"""How soon each order knows who is best: python -m benchmarks.skill [--clubs N] [--no-cube]

A club is twelve computer players of known strength. They play rated games in random pairs through
the bot's own match, analysis and leaderboard code.
"""

import argparse
import asyncio
import time
from itertools import combinations, count
from math import inf
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from bot.coach.match_reports import MatchReports
from bot.engine import Engine, Level
from bot.engine.computer_player import decide
from bot.matches import Service, Transaction
from bot.matches.start import start
from bot.model import Player, Terms, Venue
from bot.model.standing import ALL_TIME, Order
from bot.rules import Ruleset, dice
from bot.store import Database, Db
from bot.store.leaderboard_rows import Ranking

_SERVER = 1
_GAMES_EACH = 3
# By user ID, best first: how far each misjudges a play. Level 4 has 0.038, and level 1 has 0.21.
_NOISE = {number + 1: 0.02 + 0.02 * number for number in range(12)}


async def measure(seed: int, cube: bool) -> dict[Order, float]:
    """The share of one club's pairs that each order has the right way round."""
    rng, engine, ids = Random(seed), Engine(), count(1)
    terms = Terms(rules=Ruleset(cube=cube))
    with TemporaryDirectory() as folder:
        service = Service(Database(Path(folder) / "club.db"), dice.throw, time.time)
        await service.open()
        try:
            for _ in range(_GAMES_EACH):
                drawn = rng.sample(list(_NOISE), len(_NOISE))
                for pair in zip(drawn[::2], drawn[1::2], strict=True):
                    match_id = next(ids)
                    await service.run(_play, match_id, terms, pair, rng.randbytes(32).hex())
                    await MatchReports(service, engine).analyse(match_id)
            return {order: await service.read(_in_order, order) for order in ("skill", "rating")}
        finally:
            await engine.close()
            await service.close()


def _play(tx: Transaction, match_id: int, terms: Terms, pair: tuple[int, int], secret: str) -> None:
    players = [Player(user_id, f"Player {user_id}") for user_id in pair]
    change = start(tx, match_id, terms, Venue(_SERVER, 1), players, secret)
    while not (match := change.live.match).over:
        seat = match.awaited
        change.apply(decide(match, seat, Level(_NOISE[pair[seat]])) or change.roll(seat))
    change.save()


def _in_order(db: Db, order: Order) -> float:
    """A tie is half right. Whoever is not listed counts as last."""
    ranking = Ranking(db, _SERVER, order, ALL_TIME, time.time())
    ranks = [place.rank if (place := ranking.place_of(each)) else inf for each in _NOISE]
    return fmean(
        (better < worse) + (better == worse) / 2 for better, worse in combinations(ranks, 2)
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.skill", description=__doc__)
    parser.add_argument("--clubs", type=int, default=8)
    parser.add_argument("--seed", type=int, default=1, help="of the first club")
    parser.add_argument("--no-cube", action="store_true")
    given = parser.parse_args()
    clubs = []
    for seed in range(given.seed, given.seed + given.clubs):
        clubs.append(asyncio.run(measure(seed, not given.no_cube)))
        print(f"Seed {seed}:", *(f"{order} {share:.0%}" for order, share in clubs[-1].items()))
    print("Mean:", *(f"{order} {fmean(club[order] for club in clubs):.1%}" for order in clubs[0]))
