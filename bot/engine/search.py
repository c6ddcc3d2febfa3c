"""The best play and the right cube action, searched to a chosen depth."""

from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import astuple, replace

from bot.engine import sage
from bot.engine.results import Chances, CubeAdvice, RankedPlay
from bot.engine.sage import ROLLS, Value
from bot.rules import Dice, Play, Situation, legal_plays

GLANCE, SHALLOW, DEEP = 1, 2, 3  # plies


class Candidate(NamedTuple):
    play: Play
    value: Value

    @property
    def equity(self) -> float:
        return self.value.equity

    def ranked(self) -> RankedPlay:
        return RankedPlay(self.play.steps, tidy(self.equity), _tidy_chances(self.value.chances))


def tidy(number: float) -> float:
    """Without digits that mean nothing, and never -0.0."""
    return round(number, 4) + 0.0


def rank(situation: Situation, plays: Iterable[Play], plies: int) -> list[Candidate]:
    """These plays, best first."""
    valued = (Candidate(play, sage.after_play(situation, play.result, plies)) for play in plays)
    return sorted(valued, key=lambda candidate: candidate.value.merit, reverse=True)


def glance(situation: Situation, dice: Dice) -> list[Candidate]:
    """Every play, best first by the bare network. A blocked roll has one play, of no steps."""
    plays = legal_plays(situation.position, dice) or [Play(situation.position, ())]
    return rank(situation, plays, GLANCE)


def leaders(ranked: list[Candidate], within: float, most: int, least: int = 1) -> list[Play]:
    """The plays that are near enough the best to be worth a deeper look."""
    near = sum(ranked[0].equity - candidate.equity <= within for candidate in ranked[:most])
    return [candidate.play for candidate in ranked[: max(near, least)]]


def best_plays(situation: Situation, dice: Dice, least: int = 1) -> list[Candidate]:
    """The plays that could be best, and at least this many, best first by a deep search."""
    shallow = rank(situation, leaders(glance(situation, dice), 0.2, 12, least), SHALLOW)
    return rank(situation, leaders(shallow, 0.08, 5, least), DEEP)


def average(rolls: Mapping[Dice, Value]) -> float:
    return fmean([value.equity for value in rolls.values()], [ROLLS[dice] for dice in rolls])


def cube_advice(
    situation: Situation, plies: int, rolls: Mapping[Dice, Value] | None = None
) -> CubeAdvice:
    """The cube action before the roll. `rolls` are its values a ply less deep, if at hand."""
    if not (situation.doubled or replace(situation, dice=None).may_double):
        equity, chances = sage.before_roll(situation, plies)
        equity = tidy(equity)
        return CubeAdvice(equity, equity, equity, _tidy_chances(chances), may_double=False)
    no_double = average(rolls or sage.after_rolls(situation, plies - 1))
    take, chances = sage.after_take(situation, plies)
    if 0 < situation.length <= situation.score[1 - situation.turn] + situation.cube.value:
        # Any loss ends the match already, so a double risks nothing, whatever the search finds.
        no_double = min(no_double, take)
    return CubeAdvice(tidy(no_double), tidy(take), 1.0, _tidy_chances(chances))


def _tidy_chances(chances: Chances) -> Chances:
    return Chances(*map(tidy, astuple(chances)))
