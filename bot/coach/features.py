"""What players count on a board. Each count is the mover's, in the mover's numbers."""

from itertools import combinations_with_replacement, groupby

from bot.rules import BAR, Position, legal_plays
from bot.rules.position import HOME, Side, rearmost

MIDPOINT = 13
BACK = BAR - HOME  # the opponent's home board starts at this point
_BUILDING = range(4, 12)


def shots(position: Position) -> list[int]:
    """List the lowest point that can be hit by each of the opponent's 36 rolls that can hit."""
    if not blots(position):
        return []
    theirs, found = position.flipped(), []
    for low, high in combinations_with_replacement(range(1, 7), 2):
        plays = legal_plays(theirs, (high, low))
        if hits := [BAR - step.end for play in plays for step in play.steps if step.hit]:
            found += [min(hits)] * (1 if low == high else 2)
    return found


def blots(position: Position) -> int:
    """Count the lone checkers that an opposing checker has yet to pass."""
    return _ahead_of_opponent(position).count(1)


def prime(position: Position) -> int:
    """Count the most points held in a row that an opposing checker has yet to pass."""
    runs = groupby(count >= 2 for count in _ahead_of_opponent(position))
    return max((len(list(run)) for held, run in runs if held), default=0)


def anchors(position: Position) -> int:
    """Count the points held in the opponent's home board."""
    return sum(count >= 2 for count in position.mine[BACK:BAR])


def builders(position: Position) -> int:
    """Count which of the 4 to 11 points have a checker that can move and give up no point."""
    return sum(position.mine[point] not in (0, 2) for point in _BUILDING)


def pips_to_home(position: Position) -> int:
    """Count the pips that it takes to bring every checker into the home board."""
    return sum(pips * count for pips, count in enumerate(position.mine[HOME:]))


def checkers_apart(one: Position, other: Position) -> int:
    """Count the checkers, of both sides, that must move to turn one board into the other."""
    return side_apart(one.mine, other.mine) + side_apart(one.theirs, other.theirs)


def side_apart(one: Side, other: Side) -> int:
    """Count the checkers that must move to turn one side into the other."""
    return sum(a - b for a, b in zip(one, other, strict=True) if a > b)


def _ahead_of_opponent(position: Position) -> tuple[int, ...]:
    return position.mine[BAR + 1 - rearmost(position.theirs) : BAR]
