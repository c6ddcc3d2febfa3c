"""The errors that the rules raise. They hold facts, which `error_words` puts into sentences."""

from typing import Any

from bot.language import ENGLISH, Language
from bot.rules import error_words
from bot.rules.causes import Cause


class RuleError(ValueError):
    """The rules of backgammon do not allow this. `str(error)` says why, in English."""

    def __init__(self, cause: Cause, /, **facts: Any) -> None:
        self.cause = cause
        self.facts = facts

    def explain(self, lang: Language) -> str:
        """Say what is wrong, to the player who tried it."""
        return error_words.explain(lang, self.cause, self.facts)

    def __str__(self) -> str:
        return self.explain(ENGLISH)


class PositionError(RuleError):
    """No game of backgammon could look like this."""


class PlayError(RuleError):
    """This is not a legal play of the roll."""
