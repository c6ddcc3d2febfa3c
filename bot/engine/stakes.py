"""What each ending of a game is worth at a score and cube. Only worker processes import this.

Everything is seen by the player on roll. Equity is +1 for a single win at the cube as it stands,
and -1 for a single loss.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import bgbot_cpp as sage

from bot.engine.evaluations import Chances
from bot.rules import MAX_LENGTH, Situation

_LARGEST_CUBE = 32  # settles any match, as every larger one does
# How the first game of a match without the cube ends, by bgsage's value of the opening position.
_NEW_GAME = Chances(0.5, 0.138, 0.007, 0.138, 0.007)


class Score(NamedTuple):
    """The score and cube, by bgsage's names and in its order. Money play is 0 away for both."""

    away1: int
    away2: int
    cube_value: int
    is_crawford: bool


def after_win(situation: Situation, times: int) -> float:
    """The equity of winning `times` the cube, or of losing it if negative."""
    if not situation.length:
        return max(-1, min(times, 1)) if situation.under_jacoby else times
    return _equity(situation, _chance_after(situation, times))


def played_out(situation: Situation, chances: Chances) -> float:
    """The equity of these chances if nobody doubles again."""
    return sum(share * after_win(situation, times) for times, share in _endings(chances).items())


def before_game(situation: Situation) -> float:
    """The equity as it stood before the opening throws."""
    if not situation.length:
        return 0.0
    mine, theirs, _, crawford = _score(situation)
    if not situation.rules.cube:
        return _equity(situation, _chance_without_cube(mine, theirs))
    return _equity(situation, sage.get_met(mine, theirs, not crawford))  # True: after Crawford


def undoubled(situation: Situation, equity: float) -> float:
    """An equity after a take, in units of the cube as it stood before the double."""
    if not situation.length:
        return 2 * equity
    return _equity(situation, match_chance(situation.after_take(), equity))


def match_chance(situation: Situation, equity: float) -> float:
    """The chance of winning the match that this equity stands for."""
    won, lost = _chance_after(situation, 1), _chance_after(situation, -1)
    return (won + lost + equity * (won - lost)) / 2


def score_to_search(situation: Situation) -> Score:
    """The score that bgsage is told.

    It has no switch for play without the cube. Nobody doubles in a Crawford game either, so it
    searches one, at the score where gammons are worth most nearly what they are here.
    """
    if situation.rules.cube:
        return _score(situation)
    return _crawford_score_like(after_win(situation, 2), after_win(situation, -2))


@cache
def _crawford_score_like(gammon_won: float, gammon_lost: float) -> Score:
    def distance(score: Score) -> float:
        won, lost = (sage.mwc2eq(_table_chance(score, times), *score) for times in (2, -2))
        return float(abs(won - gammon_won) + abs(lost - gammon_lost))

    aways = product(range(1, MAX_LENGTH + 1), repeat=2)
    return min((Score(mine, theirs, 1, True) for mine, theirs in aways), key=distance)


def _score(situation: Situation) -> Score:
    if not (length := situation.length):
        return Score(0, 0, 1, False)  # in money play, the cube's size changes no decision
    mine, theirs = situation.score[situation.turn], situation.score[1 - situation.turn]
    cube = min(situation.cube.value, _LARGEST_CUBE)
    return Score(length - mine, length - theirs, cube, situation.crawford)


def _equity(situation: Situation, match_chance: float) -> float:
    """Convert a chance of winning the match into equity at this score and cube."""
    won, lost = _chance_after(situation, 1), _chance_after(situation, -1)
    return (2 * match_chance - won - lost) / (won - lost)


def _chance_after(situation: Situation, times: int) -> float:
    """The chance of winning the match after winning `times` the cube, or losing it if negative."""
    score = _score(situation)
    if situation.rules.cube:
        return _table_chance(score, times)
    return _chance_without_cube_after(score.away1, score.away2, times * score.cube_value)


def _table_chance(score: Score, times: int) -> float:
    """Look up the chance of winning the match after winning `times` the cube, or losing it.

    bgsage's match equity table assumes that later games have the cube.
    """
    chances = [times > 0, times > 1, times > 2, times < -1, times < -2]
    return float(sage.cubeless_mwc(chances, *score))


@cache
def _chance_without_cube(mine: int, theirs: int) -> float:
    """The chance of winning a match without the cube, between games, by the points needed."""
    if min(mine, theirs) <= 0:
        return float(mine <= 0)
    endings = _endings(_NEW_GAME).items()
    return sum(share * _chance_without_cube_after(mine, theirs, won) for won, share in endings)


def _chance_without_cube_after(mine: int, theirs: int, won: int) -> float:
    return _chance_without_cube(mine - max(won, 0), theirs - max(-won, 0))


def _endings(chances: Chances) -> dict[int, float]:
    """The chance of each number of points, with losses negative."""
    return {
        3: chances.win_backgammon,
        2: chances.win_gammon - chances.win_backgammon,
        1: chances.win - chances.win_gammon,
        -1: 1 - chances.win - chances.lose_gammon,
        -2: chances.lose_gammon - chances.lose_backgammon,
        -3: chances.lose_backgammon,
    }
