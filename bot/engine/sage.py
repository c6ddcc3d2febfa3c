"""bgsage's networks, asked in this project's terms. Only worker processes import this.

Its low-level module is used because `checker_play` searches every play in full and `cube_action`
reloads the networks on each call. Plies are counted as bgsage does: 1 is the bare network, and 3
is what GNU Backgammon calls 2-ply. Each costs about twenty times the one before, or more.
"""

from functools import lru_cache
from operator import sub
from typing import NamedTuple

import bgbot_cpp as sage
from bgsage.weights import bearoff_db_path, default_weights
from msgspec.structs import astuple, replace

from bot.engine import stakes
from bot.engine.evaluations import Chances
from bot.rules import BAR, Position, Situation

_bearoffs = sage.BearoffDB()
if not _bearoffs.load(bearoff_db_path()):
    raise ImportError("bgsage's bear-off database could not be read.")
_weights = default_weights()
_network = sage.BearoffStrategy(
    sage.create_strategy(
        _weights.strategy_type, _weights.weight_paths_list, _weights.hidden_sizes_list
    ),
    _bearoffs,
)


class Value(NamedTuple):
    """A player's equity with the cube and score, and their chances without."""

    equity: float
    chances: Chances

    def flipped(self) -> "Value":
        """The opponent's value."""
        return Value(-self.equity, self.chances.flipped())


def before_roll(situation: Situation, plies: int) -> Value:
    """The value for the player on roll, who may double if the cube allows."""
    return _search(situation, situation.position, plies)


def after_play(situation: Situation, result: Position, plies: int) -> Value:
    """The mover's value once their play has left `result`."""
    return _search(next_turn(situation, result), situation.position, plies).flipped()


def after_take(situation: Situation, plies: int) -> Value:
    """The doubler's value once the double is taken, in units of the cube as it stood."""
    equity, chances = before_roll(situation.after_take(), plies)
    return Value(stakes.undoubled(situation, equity), chances)


def next_turn(situation: Situation, result: Position) -> Situation:
    """The opponent about to roll, once a play has left `result`."""
    return replace(situation, position=result.flipped(), turn=1 - situation.turn, dice=None)


def usually_doubles(situation: Situation, chances: Chances) -> bool:
    """Whether these chances are enough to double in an ordinary position, at this score."""
    found = sage.cube_decision_1ply(
        astuple(chances),
        owner=_owner(situation),
        jacoby=stakes.is_jacoby(situation),
        **stakes.score_to_search(situation)._asdict(),
    )
    return bool(found.equity_dt >= found.equity_nd)


def _search(situation: Situation, root: Position, plies: int) -> Value:
    found = sage.cubeful_probs_and_equity_nply(
        _board(situation.position),
        _owner(situation),
        _network,
        plies,
        **stakes.score_to_search(situation)._asdict(),
        jacoby=stakes.is_jacoby(situation),
        beaver=False,
        root_board=_board(root),  # some positions are searched throughout with its network
    )
    chances = Chances(*found["probs"])
    if not situation.rules.cube:
        return Value(stakes.played_out(situation, chances), chances)
    return Value(found["equity"], chances)


@lru_cache(2)  # one root serves many searches
def _board(position: Position) -> tuple[int, ...]:
    mine, theirs = position.mine, position.theirs
    return (theirs[BAR], *map(sub, mine[1:BAR], theirs[BAR - 1 : 0 : -1]), mine[BAR])


def _owner(situation: Situation) -> object:
    if (owner := situation.cube.owner) is None:
        return sage.CubeOwner.CENTERED
    return sage.CubeOwner.PLAYER if owner == situation.turn else sage.CubeOwner.OPPONENT
