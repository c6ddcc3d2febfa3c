"""Saying why a typed move is not a legal play."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple, TypeVar

from bot.rules.notation import point_name
from bot.rules.plays import Steps, dice_to_play, legal_plays, legal_steps
from bot.rules.position import BAR, HOME, OFF, Dice, Position, Step, rearmost

Leg = tuple[int, int]
T = TypeVar("T")


class Attempt(NamedTuple):
    """How far a typed move got: the steps made, and the dice and legs still left."""

    position: Position
    steps: Steps
    dice: tuple[int, ...]
    legs: tuple[Leg, ...]

    def after(self, step: Step, die: int, leg: Leg) -> "Attempt":
        rest = ((step.end, leg[1]),) if step.end > leg[1] else ()
        return Attempt(
            self.position.after([step]),
            (*self.steps, step),
            _without(self.dice, die),
            rest + _without(self.legs, leg),
        )


def explain(attempts: list[Attempt], legs: Sequence[Leg], position: Position, dice: Dice) -> str:
    """The cause, judged from the attempt that got furthest."""
    numbers = dice_to_play(dice)
    if len(legs) > len(numbers):
        return "That is more moves than you have dice."
    if position.mine[BAR] and all(start != BAR for start, _ in legs):
        return "Your checker on the bar must enter first."
    for start, end in legs:
        if start - end > sum(numbers):
            entry = " From the bar, a 1 enters on 24 and a 6 on 19." if start == BAR else ""
            return f"{_name(start, end)} is {start - end} pips, and you have {sum(numbers)}.{entry}"
        if len(legs) > 1 and end != OFF and start - end == sum(numbers):
            every = "both dice" if len(numbers) == 2 else "all four moves"
            return f"{_name(start, end)} already uses {every}."
    best = min(attempts, key=lambda attempt: (len(attempt.legs), len(attempt.steps)))
    if best.legs:
        return _stuck(best.position, max(best.legs), best.dice)
    due = len(legal_plays(position, dice)[0].steps)
    if due == len(best.steps):
        return f"Only one die can be played, so it must be the larger, the {max(dice)}."
    die, left = best.dice[0], due - len(best.steps)
    if not legal_steps(best.position, die):
        return f"You must play both dice when you can, and that leaves no way to play the {die}."
    if len(numbers) == 2:
        return f"The {die} is still to be played."
    count = ("one more {} is", "two more {}s are", "three more {}s are")[left - 1].format(die)
    return f"A double is played four times: {count} still to be played."


def _stuck(position: Position, leg: Leg, dice: tuple[int, ...]) -> str:
    start, end = leg
    if not position.mine[start]:
        return f"You have no checker on {_place(start)}."
    if start != BAR and position.mine[BAR]:
        return "Your checker on the bar must enter first."
    if not dice:
        return f"No die is left for {_name(start, end)}."
    for count in range(1, len(dice) + 1):
        for route in permutations(dice, count):
            arrives = start - sum(route) == end or (end == OFF and start < sum(route))
            if arrives and (obstacle := _obstacle(position, leg, route)):
                return obstacle
    if end == OFF:
        return _no_bear_off(position, start, dice[0])
    left = " and ".join(f"a {die}" for die in dict.fromkeys(dice))
    pips = f"{start - end} pip" + "s" * (start - end > 1)
    return f"{_name(start, end)} is {pips}, which you cannot make with {left} to play."


def _obstacle(position: Position, leg: Leg, route: Sequence[int]) -> str | None:
    point, end = leg
    for die in route:
        if step := next((step for step in legal_steps(position, die) if step.start == point), None):
            position, point = position.after([step]), step.end
        elif point == OFF:
            break
        elif point != BAR and position.mine[BAR]:
            return "Your other checker on the bar must enter first."
        elif point > die:
            way = " on the way" if point - die != end else ""
            return f"Your {point - die} point is blocked{way}: your opponent holds it."
        else:
            return _no_bear_off(position, point, die)
    return None


def _no_bear_off(position: Position, point: int, die: int) -> str:
    if rearmost(position.mine) > HOME:
        return "You can bear off only when every checker is home, on points 1 to 6."
    if die < point:
        return f"A {die} is too small to bear off from {_place(point)}."
    return f"A {die} cannot bear off from {_place(point)} while you have checkers on higher points."


def _name(start: int, end: int) -> str:
    return f"{point_name(start)}/{point_name(end)}"


def _place(point: int) -> str:
    return "the bar" if point == BAR else f"your {point} point"


def _without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    at = items.index(item)
    return items[:at] + items[at + 1 :]
