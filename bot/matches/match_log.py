"""Reading a match back from its log."""

from itertools import pairwise
from typing import NamedTuple

from bot.formats import MatchRecord, record_log
from bot.model import LiveMatch
from bot.rules import Dice, Turn
from bot.rules.actions import Action, Move, Offer, Opening, Refuse, Roll
from bot.rules.dice import throw
from bot.store import Db, match_rows
from bot.store.match_rows import LogLine

_RECENT_TURNS = 6


class CheckedThrow(NamedTuple):
    number: int
    seed: int
    dice: Dice
    fair: bool


def record(live: LiveMatch, log: list[LogLine], names: tuple[str, str] = ("", "")) -> MatchRecord:
    """Replay a match's log into a record of its games, with the players called by `names`."""
    return record_log(names, live.terms.length, (line.action for line in log), live.terms.rules)


def check_dice(db: Db, live: LiveMatch) -> list[CheckedThrow]:
    """Check each throw of a match against the one that its secret gives."""
    thrown = [
        (line.seed, dice) for line in match_rows.log(db, live.id) for dice in _thrown(line.action)
    ]
    return [
        CheckedThrow(number, seed, dice, dice == throw(live.secret, number, seed))
        for number, (seed, dice) in enumerate(thrown, 1)
    ]


def recent_turns(db: Db, live: LiveMatch) -> list[Turn]:
    """Return the last few turns of the game under way."""
    log = match_rows.log(db, live.id, after=live.step - 4 * _RECENT_TURNS)
    actions = [line.action for line in log if not isinstance(line.action, Offer | Refuse)]
    turns: list[Turn] = []
    for before, action in pairwise(actions):
        if isinstance(action, Opening):
            turns.clear()
        elif isinstance(action, Move):
            turns.append(Turn(action.seat, _thrown(before)[-1], action.steps))
    return turns[-_RECENT_TURNS:]


def _thrown(action: Action) -> tuple[Dice, ...]:
    if isinstance(action, Opening):
        return action.throws
    return (action.dice,) if isinstance(action, Roll) else ()
