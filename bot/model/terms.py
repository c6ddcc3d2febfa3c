"""What the players agree to before a match."""

from msgspec import Struct

from bot.model.durations import DAY
from bot.rules import SINGLE_GAME, STANDARD, Ruleset


class TimeControl(Struct, frozen=True, omit_defaults=True):
    """A player has `turn` seconds for each turn, and after those their `reserve` runs down."""

    turn: int = DAY
    reserve: int = 0  # each player's, for the whole match
    needs_claim: bool = True  # if not, a player who runs out loses at once


class Terms(Struct, frozen=True):
    length: int = SINGLE_GAME
    rated: bool = True
    time: TimeControl = TimeControl()
    thread: bool = False  # played in a thread that starts from its challenge
    level: int | None = None  # against the computer, which takes seat 1
    rules: Ruleset = STANDARD
