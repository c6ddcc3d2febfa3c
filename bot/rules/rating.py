"""What a finished match is worth: the FIBS rating formula, and the limits on thrown games.

The loser always pays for the whole stake. The winner of a game that was given up gets only as much
of it as the play bears out. docs/leaderboard.md has the rules in words, and what they achieve.
"""

from collections.abc import Iterable
from enum import StrEnum
from itertools import takewhile
from math import ceil, sqrt

from msgspec import Struct

from bot.rules.match import Ending, Match
from bot.rules.position import BAR, Position, Side

FIRST_RATING = 1500.0
_MOST_RATED_POINTS = 8
_MOST_STANDING_POINTS = 64

_NEARLY_HOME = 60  # pips, which is about where bearing off begins
_WHOLE_GAME = 24  # turns each: throwing a game that lasts this long saves no time
_CLEAR_LEAD = 10  # pips, as `_lead` estimates them
_TURNS_A_POINT = 2  # the turns that earn one point of a game that is given up
_TURNS_A_POINT_IN_A_ROW = 3  # the same for the allowance, which a clear lead doubles
_LEAST_ALLOWANCE_AHEAD = 3  # points, since a proper drop can come at the second turn


class Shortfall(StrEnum):
    """Why a win counted for less than its stake."""

    TOO_SHORT = "too_short"  # it was given up after too few turns for that stake
    REPEATED = "repeated"  # earlier wins that were given up have used the allowance


class Worth(Struct, frozen=True):
    """What a win counts for, in points."""

    stake: int
    points: int
    # Wins that the loser gave up draw on an allowance, and this is the share that this one took.
    # It is None for a win that renews the allowance.
    used: float | None = None
    shortfall: Shortfall | None = None


def counts(match: Match) -> bool:
    """Whether the match has a result to rate: it has a winner, and was not awarded.

    A match counts however soon it ended, or leaving early would cost nothing.
    """
    return match.winner is not None and match.ending != Ending.AWARDED


def stake_of(match: Match) -> int:
    """The points that the loser pays for, and the most that the winner can get."""
    game = match.result.points if match.result else 0
    return match.situation.length or min(game, _MOST_STANDING_POINTS)


def allowance_used(latest_first: Iterable[float | None]) -> float:
    """Add up the share of the allowance that a winner has used since it was last renewed.

    The argument has the `Worth.used` of each of their earlier results.
    """
    return sum(filter(None, takewhile(lambda used: used is not None, latest_first)))


def worth(match: Match, used: float = 0) -> Worth:
    """What the win counts for, when the winner has already used this share of their allowance."""
    assert match.result, "only a match with a result is worth anything"
    stake = stake_of(match)
    position, turns = match.situation.seen_by(match.result.winner), min(match.turns)
    if _played_out(match, position):
        return Worth(stake, stake)

    ahead = _lead(position) >= _CLEAR_LEAD
    alone = min(stake, max(turns // _TURNS_A_POINT, int(ahead and turns > 0)))
    if turns >= _WHOLE_GAME:
        return Worth(stake, alone, None, Shortfall.TOO_SHORT if alone < stake else None)
    if not alone:
        return Worth(stake, 0, 0, Shortfall.TOO_SHORT)

    allowance = turns / _TURNS_A_POINT_IN_A_ROW
    if ahead:
        allowance = max(2 * allowance, _LEAST_ALLOWANCE_AHEAD)
    alone = min(alone, ceil(allowance))
    left = max(0, ceil(round((1 - used) * allowance, 6)))
    points = min(alone, left)
    why = Shortfall.REPEATED if left < alone else Shortfall.TOO_SHORT if alone < stake else None
    return Worth(stake, points, points / allowance, why)


def win_chance(rating: float, opponent: float, length: int) -> float:
    """The chance that FIBS gives a player with `rating` of winning a match of this length."""
    return 1 / (10 ** ((opponent - rating) * sqrt(length) / 2000) + 1)


def rating_change(length: int, points: int, winner: float, loser: float, experience: int) -> float:
    """How far a player of this experience moves, when the result counts `points` for them."""
    # A single game is weighted by its points, so that the cube and gammons matter.
    weight = points / length if length else min(points, _MOST_RATED_POINTS)
    newcomer = max(1, 5 - experience / 100)
    return 4 * newcomer * sqrt(length or 1) * win_chance(loser, winner, length or 1) * weight


def experience_gained(length: int, points: int) -> int:
    return min(length or 1, points)


def _played_out(match: Match, position: Position) -> bool:
    """Whether the winner, who sees `position`, finished the game or had all but done so."""
    assert match.ending
    if match.ending.is_forfeit:
        return False  # its stake is the most that could be lost, not what the board shows
    mine, theirs = position.pips
    return match.ending == Ending.BORNE_OFF or mine <= min(_NEARLY_HOME, theirs)


def _lead(position: Position) -> int:
    """Estimate the mover's lead in pips, without the engine, which may not be installed."""
    mine, theirs = position.pips
    return theirs - mine + _assets(position.mine) - _assets(position.theirs)


def _assets(side: Side) -> int:
    """Value one side's structure in pips: blocking points add, and checkers far back subtract."""
    blocks = sum(count > 1 for count in side[3:8])
    return 15 * blocks - 15 * side[BAR] - 10 * sum(side[22:])
