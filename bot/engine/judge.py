"""One entry's verdict, searched only as deep as could change it."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.engine import sage
from bot.engine.results import BLUNDER, NEGLIGIBLE, Verdict, answering_loss, doubling_loss, tidy
from bot.engine.sage import Value
from bot.engine.search import (
    DEEP,
    GLANCE,
    SHALLOW,
    Candidate,
    average,
    best_first,
    cube_advice,
    doubling_advice,
    evaluate,
    glance,
    leaders,
)
from bot.formats import Entry
from bot.rules import START, Dice, Situation
from bot.rules.actions import Double, Move, Take

_CLEAR_LEAD = 0.04  # a play that leads by this much at a glance is right
_SUSPECT = 0.01  # a shallow loss of half an error's or more is always searched deep
_GLANCE_WEIGHT = 0.25  # odd and even depths err in opposite ways, so a blend beats either


def judge(entry: Entry) -> Verdict:
    if isinstance(entry.action, Move):
        verdict = _judge_turn(entry.situation, entry.action, bool(entry.flaw))
    else:
        verdict = _judge_cube(entry)
    return Verdict(verdict.chance, verdict.luck) if entry.flaw else verdict


def _judge_cube(entry: Entry) -> Verdict:
    now = replace(entry.situation, doubled=True)
    advice = cube_advice(now)
    if isinstance(entry.action, Double):
        loss = doubling_loss(advice.no_double, advice.take, advice.drop, doubled=True)
        return Verdict(_chance(now, advice.double, advice.chances.win), cube_loss=loss)
    took = isinstance(entry.action, Take)
    chance = _chance(now, advice.take, advice.chances.win) if took else _chance(now, advice.drop, 1)
    return Verdict(chance, cube_loss=answering_loss(advice.take, advice.drop, took))


def _judge_turn(now: Situation, move: Move, flawed: bool) -> Verdict:
    """The choice not to double, the roll and its play. A flawed play is taken to be the best."""
    assert now.dice
    high, low = max(now.dice), min(now.dice)
    rolls = sage.after_rolls(now, GLANCE)
    opening = now.position == START and now.cube.owner is None and high != low
    expected = _before_opening(now, rolls) if opening else average(rolls)
    ranked = glance(now, now.dice)
    result = ranked[0].play.result if flawed else now.position.after(move.steps)
    made, best = _compare(now, ranked, next(c for c in ranked if c.play.result == result))
    loss = tidy(best.equity - made.equity)
    mattered = max(loss, ranked[0].equity - ranked[-1].equity) >= NEGLIGIBLE
    return Verdict(
        _chance(now, made.equity, made.value.chances.win),
        luck=tidy(rolls[high, low].equity - expected),
        play_loss=loss if mattered else None,
        cube_loss=None if opening else _no_double_loss(replace(now, dice=None), rolls),
        best=best.play.steps if loss else (),
    )


def _before_opening(now: Situation, rolls: Mapping[Dice, Value]) -> float:
    """The mover's equity before the opening throws: either side may start, never with a double."""
    mine, theirs = (
        average({(high, low): value for (high, low), value in side.items() if high != low})
        for side in (rolls, sage.after_rolls(replace(now, turn=1 - now.turn), GLANCE))
    )
    return (mine - theirs) / 2


def _compare(
    now: Situation, glanced: list[Candidate], made: Candidate
) -> tuple[Candidate, Candidate]:
    """The play that was made and the best one, valued at the same depth."""
    rivals = [c for c in glanced if c is not made and c.equity > made.equity - _CLEAR_LEAD]
    if not rivals:
        return made, made
    at_a_glance = {candidate.play: candidate.equity for candidate in (made, *rivals)}
    shallow = evaluate(now, [made.play, *leaders(rivals, 0.06, 4)], SHALLOW)
    made, *rivals = (
        Candidate(play, Value(equity + _GLANCE_WEIGHT * (at_a_glance[play] - equity), chances))
        for play, (equity, chances) in shallow
    )
    rivals = best_first(rivals)
    if (loss := rivals[0].equity - made.equity) > _SUSPECT:
        # A blunder is shown in the report, so more care goes into naming the best play.
        within, most = (0.03, 3) if loss >= BLUNDER else (0.01, 2)
        made, *rivals = evaluate(now, [made.play, *leaders(rivals, within, most)], DEEP)
    return made, best_first([made, *rivals])[0]


def _no_double_loss(now: Situation, rolls: Mapping[Dice, Value]) -> float | None:
    if not now.may_double:
        return None
    advice = doubling_advice(now, rolls)
    return doubling_loss(advice.no_double, advice.take, advice.drop, doubled=False)


def _chance(now: Situation, equity: float, win: float) -> float:
    """Seat 0's winning chance, from the equity and the game's chance of the player on roll."""
    chance = min(1.0, max(0.0, sage.match_chance(now, equity) if now.length else win))
    return tidy(1 - chance if now.turn else chance)
