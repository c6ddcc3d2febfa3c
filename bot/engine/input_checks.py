"""Checks on what is sent to bgsage, which crashes or answers wrongly outside what it knows."""

from bot.engine.input_errors import (
    GameOverError,
    IllegalEntryError,
    ImpossibleSituationError,
    MatchTooLongError,
    MistimedActionError,
    UnknownRulesError,
)
from bot.formats import Entry
from bot.rules import (
    CHECKERS,
    MAX_LENGTH,
    OFF,
    WIDELY_KNOWN,
    Match,
    RuleError,
    Situation,
    check_situation,
)
from bot.rules.actions import Move


def check_supported(situation: Situation) -> None:
    """Check that this is a moment of a running game that bgsage knows, or raise EngineError."""
    if situation.rules not in WIDELY_KNOWN:
        raise UnknownRulesError
    try:
        check_situation(situation)
    except RuleError as error:
        raise ImpossibleSituationError(error) from error
    if situation.length > MAX_LENGTH:
        raise MatchTooLongError(situation.length, MAX_LENGTH)
    if CHECKERS in (situation.position.mine[OFF], situation.position.theirs[OFF]):
        raise GameOverError


def check_entry(entry: Entry) -> None:
    """Check that the situation is supported and its action belongs to it, or raise EngineError."""
    now = entry.situation
    check_supported(now)
    if isinstance(entry.action, Move) != bool(now.dice):
        raise MistimedActionError
    if isinstance(entry.action, Move) and not entry.flaw:
        try:
            Match(now, game=1).after(entry.action)
        except RuleError as error:
            raise IllegalEntryError(error) from error
