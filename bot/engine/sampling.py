"""A play's deep value, estimated from a few of the opponent's replies.

A deep search differs from a shallow one by searching one ply further after each reply. What that
changes is much the same from one reply to the next, so a few replies show most of it.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import astuple

from bot.engine import sage
from bot.engine.cube_action import shallow_no_double
from bot.engine.evaluations import Chances
from bot.engine.sage import Value
from bot.engine.search import SHALLOW, Candidate, all_plays, last_ply_equity
from bot.rules import Dice, Play, Situation

# Against a deep search, three rolls cost a sixth and are about 0.016 from it in the difference
# between two plays. Six cost a third, and are about 0.01 from it. No number is favoured.
THREE_ROLLS = ((6, 1), (5, 2), (4, 3))
SIX_ROLLS = (*THREE_ROLLS, (2, 1), (6, 4), (5, 3))


def can_sample(situation: Situation, play: Play) -> bool:
    """Whether a sample of replies can stand in for a deep search of this play.

    It cannot if the opponent may double before replying. A race is quick to search in full.
    """
    theirs = sage.next_turn(situation, play.result)
    return theirs.position.has_contact and shallow_no_double(theirs) is not None


def sample(situation: Situation, play: Play, rolls: Sequence[Dice]) -> Candidate:
    """Estimate a play's deep value from the opponent's best replies with these rolls."""
    theirs = sage.next_turn(situation, play.result)
    changes = [_change(theirs, dice) for dice in rolls]
    shallow = _numbers(sage.after_play(situation, play.result, SHALLOW).flipped())
    # Dividing by one more than the count discounts the part of a small sample that is chance.
    equity, *chances = (
        number + sum(change) / (len(rolls) + 1)
        for number, *change in zip(shallow, *changes, strict=True)
    )
    value = Value(equity, Chances(*(min(max(chance, 0), 1) for chance in chances)))
    return Candidate(play, value.flipped())


@lru_cache(32)  # a sample of six follows one of three
def _change(theirs: Situation, dice: Dice) -> list[float]:
    """What one more ply changes in the value of the best reply with these dice."""
    reply, static = all_plays(theirs, dice)[0]
    last_ply = Value(last_ply_equity(theirs, reply.result), static.chances)
    further = sage.after_play(theirs, reply.result, SHALLOW)
    return [a - b for a, b in zip(_numbers(further), _numbers(last_ply), strict=True)]


def _numbers(value: Value) -> tuple[float, ...]:
    return value.equity, *astuple(value.chances)
