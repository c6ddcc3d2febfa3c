"""The options that `/challenge` and `/tournament create` share."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Choice

from bot.language import translatable
from bot.matches.clock import TURN_TIMES
from bot.model import DAY, HOUR, MINUTE
from bot.rules import Variant

_NAMES = {
    5 * MINUTE: translatable("5 minutes"),
    10 * MINUTE: translatable("10 minutes"),
    HOUR: translatable("1 hour"),
    3 * HOUR: translatable("3 hours"),
    DAY: translatable("1 day"),
    3 * DAY: translatable("3 days"),
    7 * DAY: translatable("1 week"),
    14 * DAY: translatable("2 weeks"),
}
_VARIANTS: dict[Variant, str] = {
    # Translators: the usual game of backgammon, among the choices of `variant`.
    "standard": translatable("standard"),
    "nackgammon": translatable("nackgammon"),
}


def duration_choices(durations: Iterable[int]) -> list[Choice[int]]:
    """Make an option's choices from lengths of time in seconds."""
    return [Choice(name=_NAMES[seconds], value=seconds) for seconds in durations]


def term_options[F](command: F) -> F:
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
    variants = [Choice[str](name=name, value=variant) for variant, name in _VARIANTS.items()]
    timed = app_commands.choices(time=duration_choices(TURN_TIMES))(described)
    return app_commands.choices(variant=variants)(timed)
