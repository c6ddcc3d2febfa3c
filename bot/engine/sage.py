"""bgsage's networks, asked in this project's terms. Only worker processes import this.

Its low-level module is used because `checker_play` searches every play in full and `cube_action`
reloads the networks on each call. Plies are counted as bgsage does: 1 is the bare network, and 3
is what GNU Backgammon calls 2-ply. Each costs about twenty times the one before, or more.
"""

from collections.abc import Callable, Iterable
from operator import sub
from typing import NamedTuple

import bgbot_cpp as sage
from bgsage.weights import bearoff_db_path, default_weights
from msgspec.structs import astuple, replace

from bot.engine import stakes
from bot.engine.evaluations import Chances
from bot.rules import BAR, Position, Situation
from bot.rules.position import Side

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

    def flipped(self) -> Value:
        """The opponent's value."""
        return Value(-self.equity, self.chances.flipped())


def before_roll(situation: Situation, plies: int) -> Value:
    """The value for the player on roll, who may double if the cube allows."""
    position = situation.position
    return _searcher(situation, position, plies)(position.mine, position.theirs)


def after_play(situation: Situation, result: Position, plies: int) -> Value:
    """The mover's value once their play has left `result`."""
    return after_plays(situation, [result], plies)[0]


def after_plays(situation: Situation, results: Iterable[Position], plies: int) -> list[Value]:
    search = _searcher(next_turn(situation, situation.position), situation.position, plies)
    return [search(result.theirs, result.mine).flipped() for result in results]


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
        jacoby=situation.under_jacoby,
        **stakes.score_to_search(situation)._asdict(),
    )
    return bool(found.equity_dt >= found.equity_nd)


def _searcher(situation: Situation, root: Position, plies: int) -> Callable[[Side, Side], Value]:
    """Return a function that values two sides, the roller's first, at this cube and score."""
    owner, score = _owner(situation), stakes.score_to_search(situation)
    # These are positional, because keywords would add a third to the bare network's time. In
    # order: the default move filter, one thread, the cube and score, Jacoby, no beavers, no second
    # bear-off database, and the root position, whose network some searches use throughout.
    settings = (
        *(_network, plies, 5, 0.08, 1),
        *(score.cube_value, score.away1, score.away2, score.is_crawford),
        *(situation.under_jacoby, False, None, _board(root.mine, root.theirs)),
    )

    def search(mine: Side, theirs: Side) -> Value:
        found = sage.cubeful_probs_and_equity_nply(_board(mine, theirs), owner, *settings)
        chances = Chances(*found["probs"])
        equity = found["equity"] if situation.rules.cube else stakes.played_out(situation, chances)
        return Value(equity, chances)

    return search


def _board(mine: Side, theirs: Side) -> tuple[int, ...]:
    return (theirs[BAR], *map(sub, mine[1:BAR], theirs[BAR - 1 : 0 : -1], strict=True), mine[BAR])


def _owner(situation: Situation) -> object:
    if (owner := situation.cube.owner) is None:
        return sage.CubeOwner.CENTERED
    return sage.CubeOwner.PLAYER if owner == situation.turn else sage.CubeOwner.OPPONENT
