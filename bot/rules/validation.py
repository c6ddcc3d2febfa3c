"""Checking a situation that came from outside, and not from play by the rules."""

from bot.rules.causes import PositionCause
from bot.rules.errors import PositionError
from bot.rules.position import CHECKERS, FACES, Position
from bot.rules.situation import Situation


def check_situation(situation: Situation) -> None:
    """Check that a game could reach this situation, and raise PositionError if none could.

    A match of any length passes, and so does the last board of a game, with one side borne off.
    """
    check_position(situation.position)
    length, score, cube = situation.length, situation.score, situation.cube.value
    if situation.dice and not all(die in FACES for die in situation.dice):
        raise PositionError(PositionCause.BAD_DIE)
    if situation.dice and situation.doubled:
        raise PositionError(PositionCause.DOUBLE_WITH_ROLL)
    if cube < 1 or cube.bit_count() != 1:
        raise PositionError(PositionCause.BAD_CUBE, cube=cube)
    if min(length, *score) < 0:
        raise PositionError(PositionCause.NEGATIVE_SCORE)
    if length and max(score) >= length:
        raise PositionError(PositionCause.MATCH_ALREADY_WON, score=score, length=length)
    if situation.crawford and length - 1 not in score:
        raise PositionError(PositionCause.EARLY_CRAWFORD)


def check_position(position: Position) -> None:
    """Check that the checkers could stand so, and raise PositionError if they could not."""
    if Position.of(dict(enumerate(position.mine)), dict(enumerate(position.theirs))) != position:
        raise PositionError(PositionCause.WRONG_TOTAL, limit=CHECKERS)
