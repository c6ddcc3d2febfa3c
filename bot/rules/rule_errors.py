"""Why something is not allowed. Every message is written for the player who tried it."""


class RuleError(ValueError):
    """The rules of backgammon do not allow this."""


class PositionError(RuleError):
    """No game of backgammon could look like this."""


class PlayError(RuleError):
    """This is not a legal play of the roll."""
