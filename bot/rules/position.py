"""Where the checkers stand, and how one of them moves by one die."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from msgspec import Struct

from bot.rules.causes import PositionCause
from bot.rules.errors import PositionError

OFF = 0
HOME = 6
BAR = 25
CHECKERS = 15
POINTS = range(1, BAR)
FACES = range(1, 7)  # of a die

Seat = int  # 0 or 1: a player's side of the board, kept for the whole match
Dice = tuple[int, int]
Side = tuple[int, ...]  # how many checkers one player has on each point, from OFF to BAR
Leg = tuple[int, int]  # a checker's move from one point to another, which may take several dice


class Step(NamedTuple):
    """One checker moved by one die."""

    start: int
    end: int
    hit: bool = False


class Position(Struct, frozen=True):
    """Both players' checkers, seen by the mover.

    Each side counts its checkers from OFF to BAR in its own numbers, so the mover's
    point `n` is the opponent's `BAR - n`.
    """

    mine: Side
    theirs: Side

    @classmethod
    def of(cls, mine: Mapping[int, int], theirs: Mapping[int, int]) -> Self:
        """Build from checkers by point, the rest being off. Raises PositionError if impossible."""
        position = cls(_side(mine, on_roll=True), _side(theirs, on_roll=False))
        for point in POINTS:
            if position.mine[point] and position.theirs[BAR - point]:
                raise PositionError(PositionCause.SHARED_POINT, point=point)
        if position.mine[OFF] == position.theirs[OFF] == CHECKERS:
            raise PositionError(PositionCause.EMPTY_BOARD)
        return position

    def flipped(self) -> Position:
        """The same checkers, seen by the opponent."""
        return Position(self.theirs, self.mine)

    def after(self, steps: Iterable[Step]) -> Position:
        """The position once these steps are made, still seen by the mover."""
        mine, theirs = list(self.mine), list(self.theirs)
        for start, end, hit in steps:
            mine[start] -= 1
            mine[end] += 1
            if hit:
                theirs[BAR - end] -= 1
                theirs[BAR] += 1
        return Position(tuple(mine), tuple(theirs))

    @property
    def pips(self) -> tuple[int, int]:
        """How far the mover, then the opponent, has left to go."""
        return _pips(self.mine), _pips(self.theirs)

    @property
    def has_contact(self) -> bool:
        """Whether the two sides have yet to pass each other."""
        return rearmost(self.mine) + rearmost(self.theirs) > BAR


def rearmost(side: Side) -> int:
    """The point of the checker with furthest to go; OFF when all are off."""
    return len(bytes(side).rstrip(b"\0")) - 1


def _pips(side: Side) -> int:
    return sum(point * count for point, count in enumerate(side))


def _side(checkers: Mapping[int, int], *, on_roll: bool) -> Side:
    in_play = [checkers.get(point, 0) for point in (*POINTS, BAR)]
    if min(in_play) < 0:
        raise PositionError(
            PositionCause.MOVER_NEGATIVE if on_roll else PositionCause.OPPONENT_NEGATIVE
        )
    if (total := sum(in_play)) > CHECKERS:
        raise PositionError(
            PositionCause.MOVER_TOO_MANY if on_roll else PositionCause.OPPONENT_TOO_MANY,
            checkers=total,
            limit=CHECKERS,
        )
    return (CHECKERS - total, *in_play)


_STARTING_SIDE = {24: 2, 13: 5, 8: 3, 6: 5}
START = Position.of(_STARTING_SIDE, _STARTING_SIDE)
