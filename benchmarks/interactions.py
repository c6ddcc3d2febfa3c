"""Every command, button, menu and autocomplete, timed to its answer on the real process."""

from collections import defaultdict
from statistics import median
from unittest.mock import patch

from discord import Permissions

import cogs
from benchmarks.figures import Figure
from benchmarks.stage import stage
from benchmarks.tour import FINISHED_WITHIN, Tour
from bot.app import subclasses_in
from cogs.base import Cog
from tests.loopback import Seating, prepare, world

_ROUNDS = 3
# benchmarks/practice_times.py times these, on a long history. `Retired` stands in for `Unknown`.
_TIMED_ELSEWHERE = {"/learn", "/puzzle", "OpenPuzzle", "Unknown"}


async def figures(seed: int) -> list[Figure]:
    times: dict[str, list[float]] = defaultdict(list)
    async with stage(engine=True) as (discord, bot):
        tours = [Tour(discord, times) for _ in range(_ROUNDS)]
        await prepare(bot.database, [Seating(t.channel, t.users, late=True) for t in tours], seed)
        with patch.object(world, "PERMISSIONS", str(Permissions.all().value)):
            await bot.start()
            for number, tour in enumerate(tours, seed):
                await tour.whole_game(number)
                await tour.cube_and_offers()
                await tour.records()
                await tour.learning(number)
                await tour.tournament()
                await tour.settings()
    untimed = (_controls() | _commands(discord.commands)) - times.keys() - _TIMED_ELSEWHERE
    if untimed := {name for name in untimed if not name.endswith("Answer")}:
        raise SystemExit(f"Never timed: {', '.join(sorted(untimed))}")
    return [
        Figure(
            name if name.startswith("/") else f"Control: {name}",
            median(taken),
            "ms",
            FINISHED_WITHIN[name.removesuffix(", finished")] if name.endswith("finished") else 30,
        )
        for name, taken in times.items()
    ]


def _controls() -> set[str]:
    members = (member for cog in subclasses_in(cogs, Cog) for member in vars(cog).values())
    return {member.address_kind.__name__ for member in members if hasattr(member, "address_kind")}


def _commands(synced: dict) -> set[str]:
    verbs = {
        name: [f" {option['name']}" for option in command["options"] if option["type"] == 1]
        for name, command in synced.items()
    }
    return {f"/{name}{verb}" for name, listed in verbs.items() for verb in listed or [""]}
