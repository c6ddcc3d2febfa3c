"""The three ways in which typed text can fail to be a play."""

from bot.language import Language
from bot.rules import error_words
from bot.rules.causes import PlayCause
from bot.rules.errors import PlayError
from bot.rules.plays import Play
from bot.rules.position import Dice


class MistypedPlayError(PlayError):
    """The text means no legal play. Its explanation ends by suggesting one."""

    likely: Play | None = None  # what the player probably meant
    # `parse_play` adds these two: the roll, and one legal play of it, if there is any.
    dice: Dice | None = None
    example: Play | None = None

    def explain(self, lang: Language) -> str:
        cause = super().explain(lang)
        if self.likely:
            return f"{cause} {error_words.did_you_mean(lang, [self.likely])}"
        if self.dice:
            return f"{cause} {error_words.example(lang, self.dice, self.example)}"
        return cause


class UnreadablePlayError(MistypedPlayError):
    """The text does not describe a move on any board."""


class IllegalPlayError(MistypedPlayError):
    """The text describes a move that this roll does not allow."""


class AmbiguousPlayError(PlayError):
    """The text could mean any of `plays`."""

    def __init__(self, plays: list[Play], /) -> None:
        super().__init__(PlayCause.AMBIGUOUS, plays=plays)
        self.plays = plays
