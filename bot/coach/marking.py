"""Marking an answer against the engine's stored advice, with no more work for the engine."""

from typing import NamedTuple

from bot.coach.report import Choice
from bot.engine import ERROR, Chances, CubeAdvice, Hint
from bot.engine.evaluations import tidy
from bot.rules import Situation, legal_plays
from bot.rules.actions import Double, Drop, Move, Take

# To be a puzzle's answer, a choice must lead every other by this much equity. The lead is larger
# for the cube, because engines disagree more about it.
CLEAR_PLAY, CLEAR_CUBE = 0.06, 0.1


class Option(NamedTuple):
    """One possible answer, with what the engine thinks of it."""

    choice: Choice
    loss: float | None  # equity lost against the best choice; None for a play that is not ranked
    chances: Chances | None = None  # after a play

    @property
    def is_right(self) -> bool:
        """Whether it is the best choice, or too close to it to be called an error."""
        return self.loss is not None and self.loss < ERROR


class Solution(NamedTuple):
    """A decision, with the engine's advice on it."""

    situation: Situation
    hint: Hint

    @property
    def options(self) -> list[Option]:
        """List both cube actions, or the few plays that the engine ranked, best first."""
        if self.hint.cube:
            return _cube_options(self.situation, self.hint.cube)
        seat, plays = self.situation.turn, self.hint.plays
        return [
            Option(Move(seat, play.steps), tidy(plays[0].equity - play.equity), play.chances)
            for play in plays
        ]

    @property
    def is_clear(self) -> bool:
        """Whether one answer is clearly better than every other."""
        lead = CLEAR_CUBE if self.hint.cube else CLEAR_PLAY
        return any((second.loss or 0) >= lead for second in self.options[1:2])

    def mark(self, choice: Choice) -> Option:
        """Find a choice among the options. One that the engine did not rank has no known loss."""
        same = (one for one in self.options if is_same(self.situation, one.choice, choice))
        return next(same, Option(choice, None))


def is_same(situation: Situation, one: Choice, other: Choice) -> bool:
    """Whether two choices are the same. Plays are, if they lead to the same position."""
    if isinstance(one, Move) and isinstance(other, Move):
        return situation.position.after(one.steps) == situation.position.after(other.steps)
    return one == other


def has_choice(situation: Situation) -> bool:
    """Whether the player to act has more than one legal play or cube action."""
    if situation.dice:
        return len(legal_plays(situation.position, situation.dice)) > 1
    return situation.doubled or situation.may_double


def _cube_options(situation: Situation, advice: CubeAdvice) -> list[Option]:
    seat = situation.to_act
    best: Choice
    other: Choice
    if situation.doubled:
        best, other = (Take(seat), Drop(seat)) if advice.should_take else (Drop(seat), Take(seat))
        loss = advice.take - advice.drop
    else:
        best, other = (Double(seat), None) if advice.should_double else (None, Double(seat))
        loss = advice.double - advice.no_double
    return [Option(best, 0), Option(other, tidy(abs(loss)))]
