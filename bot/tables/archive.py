"""Reading a match back from its log."""

from itertools import pairwise
from typing import NamedTuple

from bot.formats import MatchRecord, record_log
from bot.rules import Dice, Turn
from bot.rules.actions import Action, Move, Offer, Opening, Refuse, Roll
from bot.rules.dice import throw
from bot.store import Db, matches
from bot.store.matches import LogLine
from bot.store.records import Table

_RECENT_TURNS = 6


class CheckedThrow(NamedTuple):
    number: int
    seed: int
    dice: Dice
    fair: bool


def record(table: Table, log: list[LogLine]) -> MatchRecord:
    return record_log(table.names, table.terms.length, (line.action for line in log))


def check_dice(db: Db, table: Table) -> list[CheckedThrow]:
    """Every throw that was played, beside what the secret gives for it."""
    thrown = [
        (line.seed, dice) for line in matches.log(db, table.id) for dice in _thrown(line.action)
    ]
    return [
        CheckedThrow(number, seed, dice, dice == throw(table.secret, number, seed))
        for number, (seed, dice) in enumerate(thrown, 1)
    ]


def recent_turns(db: Db, table: Table) -> list[Turn]:
    """The last few turns of the game under way."""
    log = matches.log(db, table.id, after=table.step - 4 * _RECENT_TURNS)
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
