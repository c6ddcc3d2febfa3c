"""The three ways in which typed text can fail to be a play."""

from bot.rules.plays import Play
from bot.rules.rule_errors import PlayError


class UnreadablePlayError(PlayError):
    """The text does not describe a move on any board."""


class IllegalPlayError(PlayError):
    """The text describes a move that this roll does not allow. `likely` may be what was meant."""

    def __init__(self, message: str, likely: Play | None = None) -> None:
        self.likely = likely
        super().__init__(message)


class AmbiguousPlayError(PlayError):
    """The text could mean any of `plays`."""

    def __init__(self, plays: list[Play]) -> None:
        self.plays = plays
        choices = " or ".join(f"`{play}`" for play in plays)
        super().__init__(f"That could be more than one play. Did you mean {choices}?")
