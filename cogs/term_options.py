"""The options that `/challenge` and `/tournament create` share."""

from typing import TypeVar

from discord import app_commands
from discord.app_commands import Choice

from bot.language import translatable
from bot.model import DAY, HOUR, MINUTE

F = TypeVar("F")

_TURN_TIMES = {
    translatable("5 minutes"): 5 * MINUTE,
    translatable("1 hour"): HOUR,
    translatable("1 day"): DAY,
    translatable("3 days"): 3 * DAY,
    translatable("1 week"): 7 * DAY,
}


def time_choices(times: dict[str, int]) -> list[Choice[int]]:
    """Make an option's choices from lengths of time in seconds, by name."""
    return [Choice(name=name, value=seconds) for name, seconds in times.items()]


def term_options(command: F) -> F:
    """Describe the options of a command that set a match's terms."""
    described = app_commands.describe(
        length=translatable("Play to this many points, instead of one game"),
        rated=translatable("Whether it counts for the leaderboard (usually yes)"),
        time=translatable("Time for each turn (usually a day)"),
        cube=translatable(
            "Whether the stake can be doubled (usually yes). Without it, the dice roll themselves"
        ),
        variant=translatable("Nackgammon starts with four checkers back, for a longer fight"),
    )(command)
    return app_commands.choices(time=time_choices(_TURN_TIMES))(described)
