"""What may reach bgsage, which crashes on impossible boards and is wrong past 25 points."""

from bot.engine.errors import EngineError
from bot.formats import Entry
from bot.rules import (
    CHECKERS,
    MAX_LENGTH,
    OFF,
    Match,
    Position,
    PositionError,
    RuleError,
    Situation,
)
from bot.rules.actions import Move


def check_situation(situation: Situation) -> None:
    """Raises EngineError, naming the cause, unless this is a moment of a running game."""
    if situation.length > MAX_LENGTH:
        raise EngineError(
            f"The engine knows matches of up to {MAX_LENGTH} points, "
            f"and this one is to {situation.length}."
        )
    if situation.length and not all(0 <= score < situation.length for score in situation.score):
        raise EngineError("At that score the match is over, so there is nothing to analyse.")
    if situation.dice and not all(1 <= die <= 6 for die in situation.dice):
        raise EngineError("Dice show the numbers 1 to 6.")
    if situation.cube.value < 1 or situation.cube.value.bit_count() != 1:
        raise EngineError(f"No cube shows {situation.cube.value}.")
    _check_position(situation.position)


def check_entry(entry: Entry) -> None:
    """Raises EngineError unless the situation is sound and the action belongs to it."""
    now = entry.situation
    check_situation(now)
    if isinstance(entry.action, Move) != bool(now.dice):
        raise EngineError("A play needs a roll, and a cube action comes before one.")
    if isinstance(entry.action, Move) and not entry.flaw:
        try:
            Match(now, game=1).after(entry.action)
        except RuleError as error:
            raise EngineError(f"That play cannot be judged. {error}") from error


def _check_position(position: Position) -> None:
    try:
        rebuilt = Position.of(dict(enumerate(position.mine)), dict(enumerate(position.theirs)))
    except PositionError as error:
        raise EngineError(str(error)) from error
    if rebuilt != position:
        raise EngineError(f"Each side has {CHECKERS} checkers, on the board or borne off.")
    if CHECKERS in (position.mine[OFF], position.theirs[OFF]):
        raise EngineError("That game is over: one side has borne off every checker.")
