"""Finding out why a typed move is not a legal play."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from bot.rules.causes import PlayCause
from bot.rules.move_text.errors import IllegalPlayError
from bot.rules.notation import point_name
from bot.rules.plays import Steps, dice_to_play, legal_plays, legal_steps
from bot.rules.position import BAR, HOME, OFF, Dice, Leg, Position, Step, rearmost


class Attempt(NamedTuple):
    """How far a typed move got: the steps made, and the dice and legs still left."""

    position: Position
    steps: Steps
    dice: tuple[int, ...]
    legs: tuple[Leg, ...]

    def after(self, step: Step, die: int, leg: Leg) -> Attempt:
        rest = ((step.end, leg[1]),) if step.end > leg[1] else ()
        return Attempt(
            self.position.after([step]),
            (*self.steps, step),
            _without(self.dice, die),
            rest + _without(self.legs, leg),
        )


def why_illegal(
    attempts: list[Attempt], legs: Sequence[Leg], position: Position, dice: Dice
) -> IllegalPlayError:
    """Return the error for a move that no attempt could finish as a legal play.

    Faults that need no attempt come first. Otherwise, the attempt that got furthest shows it.
    """
    numbers = dice_to_play(dice)
    total, is_double = sum(numbers), len(numbers) > 2
    if len(legs) > len(numbers):
        return IllegalPlayError(PlayCause.TOO_MANY_MOVES)
    if position.mine[BAR] and all(start != BAR for start, _ in legs):
        return IllegalPlayError(PlayCause.MUST_ENTER)
    for start, end in legs:
        if (pips := start - end) > total:
            return IllegalPlayError(
                PlayCause.TOO_FAR_FROM_BAR if start == BAR else PlayCause.TOO_FAR,
                move=_notation(start, end),
                pips=pips,
                total=total,
            )
        if len(legs) > 1 and end != OFF and pips == total:
            return IllegalPlayError(
                PlayCause.USES_ALL_FOUR if is_double else PlayCause.USES_BOTH_DICE,
                move=_notation(start, end),
            )
    best = min(attempts, key=lambda attempt: (len(attempt.legs), len(attempt.steps)))
    if best.legs:
        return _why_stuck(best.position, max(best.legs), best.dice)
    due = len(legal_plays(position, dice)[0].steps)
    if due == len(best.steps):
        return IllegalPlayError(PlayCause.MUST_PLAY_LARGER, die=max(dice))
    die = best.dice[0]
    if not legal_steps(best.position, die):
        return IllegalPlayError(PlayCause.MUST_PLAY_BOTH, die=die)
    if is_double:
        return IllegalPlayError(PlayCause.DOUBLE_UNFINISHED, die=die, left=due - len(best.steps))
    return IllegalPlayError(PlayCause.DIE_UNPLAYED, die=die)


def _why_stuck(position: Position, leg: Leg, dice: tuple[int, ...]) -> IllegalPlayError:
    """Return the error for a leg that cannot be played with the dice that are left."""
    start, end = leg
    if not position.mine[start]:
        if start == BAR:
            return IllegalPlayError(PlayCause.NO_CHECKER_ON_BAR)
        return IllegalPlayError(PlayCause.NO_CHECKER_ON_POINT, point=start)
    if start != BAR and position.mine[BAR]:
        return IllegalPlayError(PlayCause.MUST_ENTER)
    move, pips = _notation(start, end), start - end
    if not dice:
        return IllegalPlayError(PlayCause.NO_DIE_LEFT, move=move)
    for count in range(1, len(dice) + 1):
        for route in permutations(dice, count):
            arrives = sum(route) == pips or (end == OFF and sum(route) > pips)
            if arrives and (obstacle := _obstacle(position, leg, route)):
                return obstacle
    high, low = max(dice), min(dice)
    if end == OFF:
        return _why_not_off(position, start, high)
    if high == low:
        return IllegalPlayError(PlayCause.DIE_DOES_NOT_FIT, move=move, pips=pips, die=high)
    return IllegalPlayError(PlayCause.DICE_DO_NOT_FIT, move=move, pips=pips, high=high, low=low)


def _obstacle(position: Position, leg: Leg, route: Sequence[int]) -> IllegalPlayError | None:
    """Return the error for whatever stops a checker that plays these dice in this order."""
    point, end = leg
    for die in route:
        if step := next((step for step in legal_steps(position, die) if step.start == point), None):
            position, point = position.after([step]), step.end
        elif point == OFF:
            break
        elif point != BAR and position.mine[BAR]:
            return IllegalPlayError(PlayCause.OTHER_MUST_ENTER)
        elif point <= die:
            return _why_not_off(position, point, die)
        elif point - die == end:
            return IllegalPlayError(PlayCause.BLOCKED, point=end)
        else:
            return IllegalPlayError(PlayCause.BLOCKED_ON_THE_WAY, point=point - die)
    return None


def _why_not_off(position: Position, point: int, die: int) -> IllegalPlayError:
    """Return the error for a checker that this die cannot bear off."""
    if rearmost(position.mine) > HOME:
        return IllegalPlayError(PlayCause.NOT_ALL_HOME)
    if die < point:
        return IllegalPlayError(PlayCause.DIE_TOO_SMALL, die=die, point=point)
    return IllegalPlayError(PlayCause.HIGHER_CHECKERS, die=die, point=point)


def _notation(start: int, end: int) -> str:
    return f"{point_name(start)}/{point_name(end)}"


def _without[T](items: tuple[T, ...], item: T) -> tuple[T, ...]:
    at = items.index(item)
    return items[:at] + items[at + 1 :]
