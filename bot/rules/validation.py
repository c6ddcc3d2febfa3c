"""Checking a situation that came from outside, and not from play by the rules."""

from bot.rules.position import CHECKERS, FACES, Position
from bot.rules.rule_errors import PositionError
from bot.rules.situation import Situation


def check_situation(situation: Situation) -> None:
    """Raises PositionError, naming the cause, if no game could look like this.

    A match of any length passes, and so does the last board of a game, with one side borne off.
    """
    check_position(situation.position)
    length, score, cube = situation.length, situation.score, situation.cube.value
    if situation.dice and not all(die in FACES for die in situation.dice):
        raise PositionError("A die shows 1 to 6.")
    if situation.dice and situation.doubled:
        raise PositionError("A double comes before the roll, not with it.")
    if cube < 1 or cube.bit_count() != 1:
        raise PositionError(f"No cube shows {cube}.")
    if min(length, *score) < 0:
        raise PositionError("A score is never below 0.")
    if length and max(score) >= length:
        raise PositionError(f"At {score[0]}-{score[1]}, a match to {length} is already over.")
    if situation.crawford and length - 1 not in score:
        raise PositionError("It is the Crawford game, but nobody is one point from winning.")


def check_position(position: Position) -> None:
    """Raises PositionError, naming the cause, if checkers could not stand so."""
    if Position.of(dict(enumerate(position.mine)), dict(enumerate(position.theirs))) != position:
        raise PositionError(f"Each side has {CHECKERS} checkers, on the board or borne off.")
