"""Why something is not allowed. Every message is written for the player who tried it."""

from bot.language import Language


class RuleError(ValueError):
    """The rules of backgammon do not allow this."""

    def explain(self, lang: Language) -> str:
        return str(self)


class PositionError(RuleError):
    """No game of backgammon could look like this."""


class PlayError(RuleError):
    """This is not a legal play of the roll."""
