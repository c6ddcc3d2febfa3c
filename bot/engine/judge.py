"""One entry's verdict, searched only as deep as could change it."""

from msgspec.structs import replace

from bot.engine import sage, stakes
from bot.engine.cube_action import cube_advice, shallow_no_double
from bot.engine.evaluations import (
    BLUNDER,
    ERROR,
    NEGLIGIBLE,
    CubeAdvice,
    Verdict,
    answering_loss,
    doubling_loss,
    tidy,
)
from bot.engine.sage import Value
from bot.engine.sampling import SIX_ROLLS, THREE_ROLLS, can_sample, sample
from bot.engine.search import (
    DEEP,
    SHALLOW,
    Candidate,
    all_plays,
    best_first,
    evaluate,
    last_ply_equity,
    leaders,
)
from bot.formats import Entry
from bot.rules import Play, Position, Situation
from bot.rules.actions import Double, Move, Take

_CLEAR_LEAD = 0.08  # a play that the bare network puts this far ahead is right
_SUSPECT = 0.01  # a play that loses this much in a shallow search may be an error
_SLIGHT, _PLAIN_ERROR = 0.005, 0.1  # outside these losses, a sample of three rolls is enough
_NARROW_ERROR = 0.03  # below this loss, a sample of six is too rough to call a play an error
_STATIC_WEIGHT = 0.25  # odd and even depths err in opposite ways, so a blend beats either


def judge(entry: Entry) -> Verdict:
    """Judge one play or cube action. A flawed entry gets only its luck and winning chance."""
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
        chance = _chance(now, advice.double, advice.chances.win)
    else:
        took = isinstance(entry.action, Take)
        loss = answering_loss(advice.take, advice.drop, took)
        equity, win = (advice.take, advice.chances.win) if took else (advice.drop, 1)
        chance = _chance(now, equity, win)
    return _with_cube_loss(Verdict(chance), loss, advice)


def _judge_turn(now: Situation, move: Move, flawed: bool) -> Verdict:
    """Judge a turn: the choice not to double, the roll's luck, and the play.

    A flawed play cannot be judged, so the best play is taken in its place.
    """
    assert now.dice
    ranked = all_plays(now, now.dice)
    before = replace(now, dice=None)
    luck, advice = _judge_roll(before, ranked[0].play.result)
    result = ranked[0].play.result if flawed else now.position.after(move.steps)
    made, best = _compare(now, ranked, next(c for c in ranked if c.play.result == result))
    loss = tidy(best.equity - made.equity)
    mattered = max(loss, ranked[0].equity - ranked[-1].equity) >= NEGLIGIBLE
    verdict = Verdict(
        _chance(now, made.equity, made.value.chances.win),
        tidy(luck),
        play_loss=loss if mattered else None,
        best=best.play.steps if loss else (),
        made_chances=made.value.chances.tidied() if loss >= ERROR else None,
        best_chances=best.value.chances.tidied() if loss >= ERROR else None,
    )
    if not (advice and advice.may_double):
        return verdict
    cube_loss = doubling_loss(advice.no_double, advice.take, advice.drop, doubled=False)
    return _with_cube_loss(verdict, cube_loss, advice)


def _with_cube_loss(verdict: Verdict, loss: float | None, advice: CubeAdvice) -> Verdict:
    return replace(verdict, cube_loss=loss, cube=advice if (loss or 0) >= ERROR else None)


def _judge_roll(now: Situation, best: Position) -> tuple[float, CubeAdvice | None]:
    """The luck of a roll whose best play leaves `best`, and the cube action before it.

    The roll is valued just as the search before it valued every roll, so luck averages zero.
    """
    if now.position == now.rules.start and now.cube.owner is None:
        return last_ply_equity(now, best) - stakes.before_game(now), None
    if advice := shallow_no_double(now):
        rolled = last_ply_equity(now, best)
    else:
        advice, rolled = cube_advice(now), sage.after_play(now, best, SHALLOW).equity
    return rolled - advice.no_double, advice


def _compare(
    now: Situation, ranked: list[Candidate], made: Candidate
) -> tuple[Candidate, Candidate]:
    """The play that was made and the best one, valued in the same way."""
    rivals = [c for c in ranked if c is not made and c.equity > made.equity - _CLEAR_LEAD]
    if not rivals:
        return made, made
    static = {candidate.play: candidate.equity for candidate in (made, *rivals)}
    plays = [made.play, *leaders(rivals, within=0.1, most=2 if made is ranked[0] else 5)]
    made, *rivals = (
        Candidate(play, Value(equity + _STATIC_WEIGHT * (static[play] - equity), chances))
        for play, (equity, chances) in evaluate(now, plays, SHALLOW)
    )
    rivals = best_first(rivals)
    if (loss := rivals[0].equity - made.equity) > _SUSPECT:
        # Players study their blunders, so more care goes into naming the best play there.
        within, most = (0.03, 3) if loss >= BLUNDER else (0.01, 2)
        made, *rivals = _look_deeper(now, made.play, leaders(rivals, within, most))
    return made, best_first([made, *rivals])[0]


def _look_deeper(now: Situation, made: Play, rivals: list[Play]) -> list[Candidate]:
    """Value the play that was made and its rivals more exactly, and return them in that order.

    A sample is used where it can be, but only a deep search may call a narrow loss an error.
    """
    if not all(can_sample(now, play) for play in (made, *rivals)):
        return evaluate(now, [made, *rivals], DEEP)
    for rolls in (THREE_ROLLS, SIX_ROLLS):
        ours = sample(now, made, rolls)
        best = best_first(sample(now, play, rolls) for play in rivals)[0]
        loss = tidy(best.equity - ours.equity)
        if loss < _SLIGHT or (loss > _PLAIN_ERROR and len(rivals) == 1):
            break
    return evaluate(now, [made, best.play], DEEP) if ERROR <= loss < _NARROW_ERROR else [ours, best]


def _chance(now: Situation, equity: float, win: float) -> float:
    """Seat 0's winning chance, from the equity and the game's chance of the player on roll."""
    chance = min(1.0, max(0.0, stakes.match_chance(now, equity) if now.length else win))
    return tidy(1 - chance if now.turn else chance)
