"""The best play and the right cube action, searched to a chosen depth."""

from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import astuple

from bot.engine import sage
from bot.engine.results import Chances, CubeAdvice, RankedPlay, tidy
from bot.engine.sage import ROLLS, Value
from bot.rules import Dice, Play, Situation, legal_plays

GLANCE, SHALLOW, DEEP = 1, 2, 3  # plies
_FAR_FROM_DOUBLING = 0.35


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


def average(rolls: Mapping[Dice, Value]) -> float:
    return fmean([value.equity for value in rolls.values()], [ROLLS[dice] for dice in rolls])


def cube_advice(situation: Situation) -> CubeAdvice:
    """The cube action, by a deep search."""
    if situation.doubled or situation.may_double:
        return _weigh_cube(situation, sage.after_rolls(situation, SHALLOW), DEEP)
    equity, chances = sage.before_roll(situation, DEEP)
    equity = tidy(equity)
    return CubeAdvice(equity, equity, equity, _tidy_chances(chances), may_double=False)


def doubling_advice(situation: Situation, rolls: Mapping[Dice, Value]) -> CubeAdvice:
    """Whether to double, given a glance at each roll, searched deep only if it may be right.

    A shallow search doubles a little early, so its word against doubling can be trusted.
    """
    advice = _weigh_cube(situation, rolls, GLANCE)
    if advice.no_double - advice.take < _FAR_FROM_DOUBLING or not situation.position.has_contact:
        advice = _weigh_cube(situation, rolls, SHALLOW)
    return cube_advice(situation) if advice.should_double else advice


def _weigh_cube(situation: Situation, rolls: Mapping[Dice, Value], plies: int) -> CubeAdvice:
    no_double = average(rolls)
    take, chances = sage.after_take(situation, plies)
    if 0 < situation.length <= situation.score[1 - situation.turn] + situation.cube.value:
        # Any loss ends the match already, so a double risks nothing, whatever the search finds.
        no_double = min(no_double, take)
    return CubeAdvice(tidy(no_double), tidy(take), 1.0, _tidy_chances(chances))


def _tidy_chances(chances: Chances) -> Chances:
    return Chances(*map(tidy, astuple(chances)))
