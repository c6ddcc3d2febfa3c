"""bgsage's networks, asked in this project's terms. Only worker processes import this.

Its low-level module is used because `checker_play` searches every play in full and `cube_action`
reloads the networks on each call. Plies are counted as bgsage does: 1 is the bare network, and 3
is what GNU Backgammon calls 2-ply. Each costs about twenty times the one before, or more.
"""

from collections.abc import Sequence
from typing import NamedTuple

import bgbot_cpp as sage
from bgsage.weights import bearoff_db_path, default_weights
from msgspec.structs import replace

from bot.engine.results import Chances
from bot.rules import BAR, Cube, Position, Seat, Situation

Board = list[int]
Probabilities = Sequence[float]  # in the order of Chances

_LARGEST_CUBE = 32  # settles any match, as every larger one does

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

    @property
    def merit(self) -> tuple[float, float]:
        """For ranking. Plays that all face a cash tie in equity, and their chances decide."""
        odds = self.chances
        return self.equity, 2 * odds.win + odds.win_gammon - odds.lose_gammon - odds.lose_backgammon


class _Stakes(NamedTuple):
    """The score and cube as one seat sees them, in the order that bgsage takes them."""

    away1: int
    away2: int
    cube_value: int
    is_crawford: bool


def before_roll(situation: Situation, plies: int) -> Value:
    """The value for the player on roll, who may double if the cube allows."""
    board = _board(situation.position)
    equity, odds = _search(situation, situation.turn, board, board, plies)
    return Value(equity, Chances(*odds))


def after_play(situation: Situation, result: Position, plies: int) -> Value:
    """The mover's value once their play has left `result`."""
    board, root = _board(result.flipped()), _board(situation.position)
    equity, odds = _search(situation, 1 - situation.turn, board, root, plies)
    return Value(-equity, Chances(1 - odds[0], odds[3], odds[4], odds[1], odds[2]))


def before_game(situation: Situation) -> float:
    """The equity of the player on roll as it stood before the opening throws."""
    if not situation.length:
        return 0.0
    mine, theirs, _, crawford = _stakes(situation, situation.turn)
    return _equity(situation, sage.get_met(mine, theirs, not crawford))  # True: after Crawford


def after_take(situation: Situation, plies: int) -> Value:
    """The doubler's value once the double is taken, in units of the cube as it stood."""
    taken = replace(situation, cube=Cube(2 * situation.cube.value, 1 - situation.turn))
    equity, chances = before_roll(taken, plies)
    if not situation.length:
        return Value(2 * equity, chances)
    return Value(_equity(situation, match_chance(taken, equity)), chances)


def after_win(situation: Situation, times: int) -> float:
    """The equity of the player on roll if they win `times` the cube, or lose it if negative."""
    if not situation.length:
        return times
    outcome = [times > 0, times > 1, times > 2, times < -1, times < -2]
    return _equity(situation, sage.cubeless_mwc(outcome, *_stakes(situation, situation.turn)))


def match_chance(situation: Situation, equity: float) -> float:
    """The chance of winning the match for the player on roll, given their equity."""
    return float(sage.eq2mwc(equity, *_stakes(situation, situation.turn)))


def _equity(situation: Situation, match_chance: float) -> float:
    return float(sage.mwc2eq(match_chance, *_stakes(situation, situation.turn)))


def _search(
    situation: Situation, seat: Seat, board: Board, root: Board, plies: int
) -> tuple[float, Probabilities]:
    found = sage.cubeful_probs_and_equity_nply(
        board,
        _owner(situation.cube, seat),
        _network,
        plies,
        **_stakes(situation, seat)._asdict(),
        jacoby=False,
        beaver=False,
        root_board=root,  # some positions are searched throughout with their root's network
    )
    return found["equity"], found["probs"]


def _board(position: Position) -> Board:
    mine, theirs = position.mine, position.theirs
    return [theirs[BAR], *(mine[n] - theirs[BAR - n] for n in range(1, BAR)), mine[BAR]]


def _owner(cube: Cube, seat: Seat) -> object:
    if cube.owner is None:
        return sage.CubeOwner.CENTERED
    return sage.CubeOwner.PLAYER if cube.owner == seat else sage.CubeOwner.OPPONENT


def _stakes(situation: Situation, seat: Seat) -> _Stakes:
    if not (length := situation.length):
        return _Stakes(0, 0, 1, False)  # in a single game, the cube's size changes no decision
    score, cube = situation.score, min(situation.cube.value, _LARGEST_CUBE)
    return _Stakes(length - score[seat], length - score[1 - seat], cube, situation.crawford)
