"""What may reach bgsage, which crashes on impossible boards and is wrong past 25 points."""

from bot.engine.engine_errors import EngineError
from bot.formats import Entry
from bot.rules import CHECKERS, MAX_LENGTH, OFF, Match, RuleError, Situation, check_situation
from bot.rules.actions import Move


def check_supported(situation: Situation) -> None:
    """Raises EngineError, naming the cause, unless this is a moment of a running game."""
    try:
        check_situation(situation)
    except RuleError as error:
        raise EngineError(str(error)) from error
    if situation.length > MAX_LENGTH:
        raise EngineError(
            f"The engine knows matches of up to {MAX_LENGTH} points, "
            f"and this one is to {situation.length}."
        )
    if CHECKERS in (situation.position.mine[OFF], situation.position.theirs[OFF]):
        raise EngineError("That game is over: one side has borne off every checker.")


def check_entry(entry: Entry) -> None:
    """Raises EngineError unless the situation is supported and the action belongs to it."""
    now = entry.situation
    check_supported(now)
    if isinstance(entry.action, Move) != bool(now.dice):
        raise EngineError("A play needs a roll, and a cube action comes before one.")
    if isinstance(entry.action, Move) and not entry.flaw:
        try:
            Match(now, game=1).after(entry.action)
        except RuleError as error:
            raise EngineError(f"That play cannot be judged. {error}") from error
