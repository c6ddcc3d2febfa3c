"""Working out what a file's play did on the board, whether or not it was legal."""

from collections import Counter
from typing import NamedTuple

from bot.rules import (
    BAR,
    CHECKERS,
    OFF,
    AmbiguousPlayError,
    Dice,
    Leg,
    PlayError,
    Position,
    PositionError,
    Step,
    Steps,
    find_play,
    legal_plays,
    parse_play,
)
from bot.rules.plays import dice_to_play, legal_steps
from bot.rules.validation import check_position


class Reading(NamedTuple):
    """What a file's play did."""

    steps: Steps
    result: Position | None  # None if no checkers could have moved so
    legal: bool
    guessed: bool = False  # the file leaves open which blot was hit


def read_play(position: Position, dice: Dice, play: tuple[Leg, ...] | Position) -> Reading:
    """Work out what a play did, given its legs or the position after it.

    A legal play comes back as one step for each die, in the file's own order if it has one.
    """
    if isinstance(play, Position):
        return _from_result(position, dice, play)
    if not play:
        return Reading((), position, legal=not legal_plays(position, dice))
    steps = _as_steps(position, play)
    result = _possible(position.after(steps))
    if result and all(end < start for start, end in play):
        if found := find_play(position, dice, steps):
            return Reading(
                steps if _die_by_die(position, dice, steps) else found.steps, result, True
            )
        # A checker that moves by both dice may have had to hit on its way.
        try:
            found = parse_play(" ".join(f"{start}/{end}" for start, end in play), position, dice)
            return Reading(found.steps, found.result, True)
        except AmbiguousPlayError as error:
            return Reading(error.plays[0].steps, error.plays[0].result, True, guessed=True)
        except PlayError:
            pass
    return Reading(steps if result else (), result, legal=False)


def _from_result(position: Position, dice: Dice, result: Position) -> Reading:
    """Work out the play that led to `result`, whether or not it was legal."""
    if result == position:
        return read_play(position, dice, ())
    if result.theirs[OFF] == CHECKERS:
        return Reading((), None, legal=False)
    for play in legal_plays(position, dice):
        if play.result == result:
            return Reading(play.steps, result, legal=True)
    before, after = (Counter(dict(enumerate(side))) for side in (position.mine, result.mine))
    left, reached = before - after, after - before
    for point in range(1, BAR):
        if position.theirs[BAR - point] > result.theirs[BAR - point] and not reached[point]:
            left[point] += 1  # a hit in passing
            reached[point] += 1
    starts, ends = (sorted(points.elements(), reverse=True) for points in (left, reached))
    steps = _as_steps(position, tuple(zip(starts, ends, strict=True)))
    return Reading(steps if position.after(steps) == result else (), result, legal=False)


def _as_steps(position: Position, legs: tuple[Leg, ...]) -> Steps:
    """Turn legs into steps. Hits are taken from the board, since many files do not mark them."""
    steps: list[Step] = []
    for start, end in legs:
        blot = OFF < end < BAR and position.theirs[BAR - end] == 1
        steps.append(Step(start, end, blot and all(step.end != end for step in steps)))
    return tuple(steps)


def _possible(position: Position) -> Position | None:
    try:
        check_position(position)
    except PositionError:
        return None
    return position


def _die_by_die(position: Position, dice: Dice, steps: Steps) -> bool:
    """Whether each step is a legal move by one die, in the order given."""
    numbers = dice_to_play(dice)
    return len(steps) <= len(numbers) and any(
        all(
            step in legal_steps(position.after(steps[:at]), order[at])
            for at, step in enumerate(steps)
        )
        for order in {numbers, numbers[::-1]}
    )
