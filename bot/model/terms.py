"""What the players agree to before a match."""

from msgspec import Struct

from bot.model.durations import DAY
from bot.rules import SINGLE_GAME, STANDARD, Ruleset


class Terms(Struct, frozen=True):
    length: int = SINGLE_GAME
    rated: bool = True
    pace: int = DAY  # seconds for each turn
    thread: bool = False  # played in a thread that starts from its challenge
    level: int | None = None  # against the computer, which takes seat 1
    rules: Ruleset = STANDARD
