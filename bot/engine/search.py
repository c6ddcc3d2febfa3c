"""The best play and the right cube action, searched to a chosen depth."""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import astuple

from bot.engine import sage
from bot.engine.results import NEGLIGIBLE, Chances, CubeAdvice, RankedPlay, tidy
from bot.engine.sage import Value
from bot.rules import Dice, Play, Situation, legal_plays

GLANCE, SHALLOW, DEEP = 1, 2, 3  # plies
_ROLLS = list(combinations_with_replacement(range(1, 7), 2))
_FAR_FROM_DOUBLING = 0.35  # where there is contact, a glance is enough to see this loss


class Candidate(NamedTuple):
    play: Play
    value: Value

    @property
    def equity(self) -> float:
        return self.value.equity

    def ranked(self) -> RankedPlay:
        return RankedPlay(self.play.steps, tidy(self.equity), _tidy_chances(self.value.chances))


def evaluate(situation: Situation, plays: Iterable[Play], plies: int) -> list[Candidate]:
    return [Candidate(play, sage.after_play(situation, play.result, plies)) for play in plays]


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: candidate.value.merit, reverse=True)


def glance(situation: Situation, dice: Dice) -> list[Candidate]:
    """Every play, best first by the bare network. A blocked roll has one play, of no steps."""
    plays = legal_plays(situation.position, dice) or [Play(situation.position, ())]
    return best_first(evaluate(situation, plays, GLANCE))


def leaders(ranked: list[Candidate], within: float, most: int, least: int = 1) -> list[Play]:
    """The plays that are near enough the best to be worth a deeper look."""
    near = sum(ranked[0].equity - candidate.equity <= within for candidate in ranked[:most])
    return [candidate.play for candidate in ranked[: max(near, least)]]


def best_plays(situation: Situation, dice: Dice, least: int = 1) -> list[Candidate]:
    """The plays that could be best, and at least this many, best first by a deep search."""
    shallow = evaluate(situation, leaders(glance(situation, dice), 0.2, 12, least), SHALLOW)
    return best_first(evaluate(situation, leaders(best_first(shallow), 0.08, 5, least), DEEP))


def cube_advice(situation: Situation) -> CubeAdvice:
    """The cube action, by a deep search."""
    if not (situation.doubled or situation.may_double):
        return _without_cube(sage.before_roll(situation, DEEP))
    rolled = evaluate(situation, (glance(situation, dice)[0].play for dice in _ROLLS), SHALLOW)
    no_double = fmean([c.equity for c in rolled], [1 if a == b else 2 for a, b in _ROLLS])
    return _weigh_cube(situation, no_double, sage.after_take(situation, DEEP))


def shallow_no_double(situation: Situation) -> CubeAdvice | None:
    """The advice, if a shallow search is against doubling; None if it takes a deep one to say.

    A shallow search doubles a little early, so its word against doubling can be trusted.
    """
    value = sage.before_roll(situation, SHALLOW)
    if not situation.may_double:
        return _without_cube(value)
    taken = sage.after_take(situation, GLANCE)
    if value.equity - taken.equity < _FAR_FROM_DOUBLING or not situation.position.has_contact:
        taken = sage.after_take(situation, SHALLOW)
    advice = _weigh_cube(situation, value.equity, taken)
    # The value allows for a double, so where it is the greater it is that of not doubling.
    return advice if advice.no_double - advice.double > NEGLIGIBLE else None


def _without_cube(value: Value) -> CubeAdvice:
    equity = tidy(value.equity)
    return CubeAdvice(equity, equity, equity, _tidy_chances(value.chances), may_double=False)


def _weigh_cube(situation: Situation, no_double: float, taken: Value) -> CubeAdvice:
    if 0 < situation.length <= situation.score[1 - situation.turn] + situation.cube.value:
        # Any loss ends the match already, so a double risks nothing, whatever the search finds.
        no_double = min(no_double, taken.equity)
    return CubeAdvice(tidy(no_double), tidy(taken.equity), 1.0, _tidy_chances(taken.chances))


def _tidy_chances(chances: Chances) -> Chances:
    return Chances(*map(tidy, astuple(chances)))
