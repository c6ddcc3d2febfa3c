"""One entry's verdict, searched only as deep as could change it."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.engine import sage
from bot.engine.results import NEGLIGIBLE, CubeAdvice, Verdict, is_plain_cube
from bot.engine.sage import Value
from bot.engine.search import (
    DEEP,
    GLANCE,
    SHALLOW,
    Candidate,
    average,
    cube_advice,
    glance,
    leaders,
    rank,
    tidy,
)
from bot.formats import Entry
from bot.rules import START, Dice, Position, Situation
from bot.rules.actions import Double, Move, Take

# For each deeper search: the lead over all others that clears the play made without it, and
# how far behind the best, and how many, the plays that it looks at may be.
_DEEPER = ((SHALLOW, 0.08, 0.12, 6), (DEEP, 0.0, 0.03, 3))
_CLEAR_CUBE = 0.05  # a cube action that is right by this much needs no deep search


def judge(entry: Entry) -> Verdict:
    now, action = entry.situation, entry.action
    if isinstance(action, Move):
        assert now.dice
        return _judge_turn(now, now.dice, None if entry.flaw else now.position.after(action.steps))
    now = replace(now, doubled=True)
    advice = cube_advice(now, DEEP)
    if isinstance(action, Double):
        equity, loss = advice.double, _doubling_loss(advice, advice.double)
    else:
        equity = advice.take if isinstance(action, Take) else advice.drop
        loss = tidy(equity - advice.double) if abs(advice.take - advice.drop) > NEGLIGIBLE else None
    win = advice.chances.win if isinstance(action, Double | Take) else 1.0
    return Verdict(_chance(now, equity, win), cube_loss=None if entry.flaw else loss)


def _judge_turn(now: Situation, dice: Dice, result: Position | None) -> Verdict:
    """A roll and its play, which left `result`; None if that play is not to be judged."""
    rolls = sage.after_rolls(now, GLANCE)
    opening = now.position == START and now.cube.owner is None and dice[0] != dice[1]
    expected = _before_opening(now, rolls) if opening else average(rolls)
    value = rolls[max(dice), min(dice)]
    luck = tidy(value.equity - expected)
    ranked = glance(now, dice)
    if not any(candidate.play.result == result for candidate in ranked):
        return Verdict(_chance(now, value.equity, value.chances.win), luck)
    assert result
    made, best = _compare(now, ranked, result)
    loss = tidy(best.equity - made.equity)
    mattered = max(loss, ranked[0].equity - ranked[-1].equity) >= NEGLIGIBLE
    return Verdict(
        _chance(now, made.equity, made.value.chances.win),
        luck,
        play_loss=loss if mattered else None,
        cube_loss=None if opening else _no_double_loss(now, rolls),
        best=best.play.steps if loss else (),
    )


def _before_opening(now: Situation, rolls: Mapping[Dice, Value]) -> float:
    """The mover's equity before the opening throws: either side may start, never with a double."""
    theirs = sage.after_rolls(replace(now, turn=1 - now.turn), GLANCE)
    return average({dice: rolls[dice] for dice in rolls if dice[0] != dice[1]}) / 2 - (
        average({dice: theirs[dice] for dice in theirs if dice[0] != dice[1]}) / 2
    )


def _compare(
    now: Situation, ranked: list[Candidate], result: Position
) -> tuple[Candidate, Candidate]:
    """The play that was made and the best one, valued at the same depth."""
    made = next(candidate for candidate in ranked if candidate.play.result == result)
    for plies, clear, within, most in _DEEPER:
        rivals = [c for c in ranked if c is not made and c.equity > made.equity - clear]
        if not rivals:
            break
        ranked = rank(now, [made.play, *leaders(rivals, within, most)], plies)
        made = next(candidate for candidate in ranked if candidate.play is made.play)
    return made, ranked[0]


def _no_double_loss(now: Situation, rolls: Mapping[Dice, Value]) -> float | None:
    if not replace(now, dice=None).may_double:
        return None
    advice = cube_advice(now, SHALLOW, rolls)
    if advice.no_double - advice.double < _CLEAR_CUBE:
        advice = cube_advice(now, DEEP)
    return _doubling_loss(advice, advice.no_double)


def _doubling_loss(advice: CubeAdvice, chosen: float) -> float | None:
    loss = tidy(max(advice.no_double, advice.double) - chosen)
    plain = is_plain_cube(advice.no_double, advice.take, advice.drop)
    return None if plain and loss < NEGLIGIBLE else loss


def _chance(now: Situation, equity: float, win: float) -> float:
    """Seat 0's winning chance, from the equity and the game's chance of the player on roll."""
    chance = min(1.0, max(0.0, sage.match_chance(now, equity) if now.length else win))
    return tidy(1 - chance if now.turn else chance)
