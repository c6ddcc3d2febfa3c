"""The right cube action, and the chances that it takes to double and to take."""

from functools import lru_cache
from statistics import fmean

from msgspec.structs import replace

from bot.engine import sage, stakes
from bot.engine.evaluations import NEGLIGIBLE, Chances, CubeAdvice, tidy
from bot.engine.sage import Value
from bot.engine.search import DEEP, ROLLS, SHALLOW, STATIC, all_plays, evaluate
from bot.rules import Situation

_FAR_FROM_DOUBLING = 0.35  # where there is contact, the bare network is enough to see this loss
_NEAR = 0.15  # over this much winning chance, equities change in nearly a straight line
_LAST_DIGIT = 0.0001


@lru_cache(1)  # a double and its answer are judged one after the other
def cube_advice(situation: Situation) -> CubeAdvice:
    """The cube action, by a deep search."""
    if not (situation.doubled or situation.may_double):
        return _no_cube_to_turn(sage.before_roll(situation, DEEP))
    rolled = evaluate(situation, (all_plays(situation, dice)[0].play for dice in ROLLS), SHALLOW)
    no_double = fmean([candidate.equity for candidate in rolled], list(ROLLS.values()))
    advice = _advice(situation, no_double, sage.after_take(situation, DEEP))
    advice = replace(advice, take_point=_take_point(situation, advice))
    if advice.too_good:
        return advice
    return replace(advice, double_point=_double_point(situation, advice))


def shallow_no_double(situation: Situation) -> CubeAdvice | None:
    """The advice, if a shallow search is against doubling; None if it takes a deep one to say.

    A shallow search doubles a little early, so it can be trusted when it does not.
    """
    value = sage.before_roll(situation, SHALLOW)
    if not situation.may_double:
        return _no_cube_to_turn(value)
    taken = sage.after_take(situation, STATIC)
    if value.equity - taken.equity < _FAR_FROM_DOUBLING or not situation.position.has_contact:
        taken = sage.after_take(situation, SHALLOW)
    advice = _advice(situation, value.equity, taken)
    # The value allows for a double, so where it is the greater it is that of not doubling.
    return advice if advice.no_double - advice.double > NEGLIGIBLE else None


def _no_cube_to_turn(value: Value) -> CubeAdvice:
    equity = tidy(value.equity)
    return CubeAdvice(equity, equity, equity, value.chances.tidied(), may_double=False)


def _advice(situation: Situation, no_double: float, taken: Value) -> CubeAdvice:
    if _risks_nothing(situation):
        no_double = min(no_double, taken.equity)  # whatever the search finds
    return CubeAdvice(tidy(no_double), tidy(taken.equity), 1.0, taken.chances.tidied())


def _risks_nothing(situation: Situation) -> bool:
    """Whether any loss ends the match already, with or without a double."""
    return 0 < situation.length <= situation.score[1 - situation.turn] + situation.cube.value


def _take_point(situation: Situation, advice: CubeAdvice) -> float:
    """The taker's chance at which taking is worth the same as dropping.

    The doubler's equity falls in a straight line from that of a sure win as the taker's chance
    grows. The search gives a second point on that line, which includes the worth of the cube.
    """
    won, lost = (_after_take(situation, advice.chances.with_win(win)) for win in (1, 0))
    chance = advice.taker_chance
    fall = won - lost  # as if the cube were of no use to the taker, which is the least it can be
    if chance > 0.01:
        fall = max(fall, (won - advice.take) / chance)
    return _agreeing((won - advice.drop) / fall, chance, advice.should_take)


def _double_point(situation: Situation, advice: CubeAdvice) -> float:
    """The doubler's chance at which doubling is worth the same as waiting.

    Near that point it follows from the searched equities. Far from it they say little, and it is
    the point for an ordinary position with these gammons at this score.
    """
    if _risks_nothing(situation):
        return 0.0
    chances = advice.chances
    gain, risk = (
        abs(_after_take(situation, sure) - stakes.played_out(situation, sure))
        for sure in (chances.with_win(1), chances.with_win(0))
    )
    point = chances.win + (advice.no_double - advice.take) / (gain + risk)
    if abs(point - chances.win) > _NEAR:
        wins = (percent / 100 for percent in range(1, 100))
        usual = next((w for w in wins if sage.usually_doubles(situation, chances.with_win(w))), 1)
        if (chances.win >= usual) == advice.should_double:
            point = usual
    # A double that has to be dropped is always enough.
    return _agreeing(min(point, 1 - (advice.take_point or 0)), chances.win, advice.should_double)


def _after_take(situation: Situation, chances: Chances) -> float:
    """The doubler's equity if a double is taken and the game is played out with these chances."""
    return stakes.undoubled(situation, stakes.played_out(situation.after_take(), chances))


def _agreeing(needed: float, chance: float, is_enough: bool) -> float:
    """Adjust the chance needed, so that rounding and estimates never contradict the verdict."""
    needed = min(max(needed, 0), 1)
    return tidy(min(needed, chance) if is_enough else max(needed, chance + _LAST_DIGIT))
