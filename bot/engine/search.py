"""The best plays of a roll, searched to a chosen depth."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.engine import sage
from bot.engine.evaluations import NEGLIGIBLE, RankedPlay, tidy
from bot.engine.sage import Value
from bot.rules import OFF, Dice, Play, Position, Situation, legal_plays

STATIC, SHALLOW, DEEP = 1, 2, 3  # plies; the first is the bare network, with no search
# Each roll, with the number of the 36 throws that give it.
ROLLS = {(high, low): 1 + (high > low) for high in range(1, 7) for low in range(1, high + 1)}


class Candidate(NamedTuple):
    """A play, with the mover's value after it."""

    play: Play
    value: Value

    @property
    def equity(self) -> float:
        return self.value.equity

    @property
    def is_won_race(self) -> bool:
        return self.value.chances.win > 1 - NEGLIGIBLE and not self.play.position.has_contact

    def ranked(self) -> RankedPlay:
        return RankedPlay(self.play.steps, tidy(self.equity), self.value.chances.tidied())


def evaluate(situation: Situation, plays: Iterable[Play], plies: int) -> list[Candidate]:
    """Value each play by a search of this depth, keeping their order."""
    plays = list(plays)
    values = sage.after_plays(situation, (play.result for play in plays), plies)
    return list(map(Candidate, plays, values, strict=True))


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Sort the candidates, best first.

    In a won race, plays as good as the best get its equity, and more checkers off go first.
    """
    ranked = sorted(candidates, key=_merit, reverse=True)
    if not (best := ranked[0]).is_won_race:
        return ranked
    equal = [
        Candidate(play, Value(best.equity, chances))
        for play, (equity, chances) in ranked
        if best.equity - equity < NEGLIGIBLE
    ]
    return sorted(equal, key=lambda c: -c.play.result.mine[OFF]) + ranked[len(equal) :]


def all_plays(situation: Situation, dice: Dice) -> list[Candidate]:
    """Every play, best first by the bare network. A blocked roll has one play, of no steps."""
    plays = legal_plays(situation.position, dice) or [Play(situation.position, ())]
    return best_first(evaluate(situation, plays, STATIC))


def leaders(ranked: list[Candidate], within: float, most: int, least: int = 1) -> list[Play]:
    """The plays that are near enough the best to be worth a deeper search."""
    near = sum(ranked[0].equity - candidate.equity <= within for candidate in ranked[:most])
    return [candidate.play for candidate in ranked[: max(near, least)]]


def best_plays(situation: Situation, dice: Dice, least: int = 1) -> list[Candidate]:
    """The plays that could be best, and at least this many, best first by a deep search."""
    shallow = evaluate(situation, leaders(all_plays(situation, dice), 0.2, 12, least), SHALLOW)
    return best_first(evaluate(situation, leaders(best_first(shallow), 0.08, 5, least), DEEP))


def last_ply_equity(situation: Situation, result: Position) -> float:
    """The mover's equity as a search values its last ply, where the opponent may yet double."""
    theirs = sage.next_turn(situation, result)
    equity = sage.before_roll(theirs, STATIC).equity
    if theirs.may_double:
        equity = max(equity, min(sage.after_take(theirs, STATIC).equity, 1))
    return -equity


def _merit(candidate: Candidate) -> tuple[float, float]:
    """Rank a play by its equity, then its chances, since plays that get doubled out all tie."""
    equity, odds = candidate.value
    return equity, 2 * odds.win + odds.win_gammon - odds.lose_gammon - odds.lose_backgammon
