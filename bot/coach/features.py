"""What players count on a board. Each count is the mover's, in the mover's numbers."""

from itertools import combinations_with_replacement, groupby

from bot.rules import BAR, Position, legal_plays
from bot.rules.position import HOME, rearmost

MIDPOINT = 13
BACK = BAR - HOME  # the opponent's home board starts at this point
_BUILDING = range(4, 12)


def shots(position: Position) -> int:
    """How many of the opponent's 36 rolls have a legal play that hits."""
    if not blots(position):
        return 0
    theirs = position.flipped()
    return sum(
        1 if low == high else 2
        for low, high in combinations_with_replacement(range(1, 7), 2)
        if any(step.hit for play in legal_plays(theirs, (high, low)) for step in play.steps)
    )


def blots(position: Position) -> int:
    """Lone checkers that an opposing checker has yet to pass."""
    return _ahead_of_opponent(position).count(1)


def prime(position: Position) -> int:
    """The most points held in a row that an opposing checker has yet to pass."""
    runs = groupby(count >= 2 for count in _ahead_of_opponent(position))
    return max((len(list(run)) for held, run in runs if held), default=0)


def anchors(position: Position) -> int:
    """Points held in the opponent's home board."""
    return sum(count >= 2 for count in position.mine[BACK:BAR])


def builders(position: Position) -> int:
    """How many of the 4 to 11 points have a checker that can move without giving up a point."""
    return sum(position.mine[point] not in (0, 2) for point in _BUILDING)


def pips_to_home(position: Position) -> int:
    return sum(pips * count for pips, count in enumerate(position.mine[HOME:]))


def checkers_apart(one: Position, other: Position) -> int:
    """How many checkers, of both sides, must be put elsewhere to turn one board into the other."""
    pairs = zip(one.mine + one.theirs, other.mine + other.theirs, strict=True)
    return sum(a - b for a, b in pairs if a > b)


def _ahead_of_opponent(position: Position) -> tuple[int, ...]:
    return position.mine[BAR + 1 - rearmost(position.theirs) : BAR]
