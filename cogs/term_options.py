"""The options that `/challenge` and `/tournament create` share."""

from typing import TypeVar

from discord import app_commands
from discord.app_commands import Choice

from bot.matches.time_control import PACES

F = TypeVar("F")


def time_choices(times: dict[str, int]) -> list[Choice[int]]:
    return [Choice(name=name, value=seconds) for name, seconds in times.items()]


def term_options(command: F) -> F:
    described = app_commands.describe(
        length="Play to this many points, instead of one game",
        rated="Whether it counts for the leaderboard (usually yes)",
        time="Time for each turn (usually a day)",
        cube="Whether the stake can be doubled (usually yes). Without it, the dice roll themselves",
        variant="Nackgammon starts with four checkers back, for a longer fight",
    )(command)
    return app_commands.choices(time=time_choices(PACES))(described)
