"""Every legal way to play a roll."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from bot.rules.notation import write_steps
from bot.rules.position import BAR, HOME, OFF, POINTS, Dice, Position, Step

Steps = tuple[Step, ...]


class Play(Struct, frozen=True):
    """A whole turn's steps from one position. `str(play)` is standard notation."""

    position: Position
    steps: Steps

    @property
    def result(self) -> Position:
        """The position afterwards, still seen by the mover."""
        return self.position.after(self.steps)

    def __str__(self) -> str:
        return write_steps(self.steps)


def legal_plays(position: Position, dice: Dice) -> list[Play]:
    """List each legal play of the roll. The list is empty if nothing can move.

    Two ways of reaching the same position count as one play.
    """
    return [Play(position, steps) for steps in endings(position, dice_to_play(dice)).values()]


def find_play(position: Position, dice: Dice, steps: Iterable[Step]) -> Play | None:
    """The legal play that ends where these steps do, if there is one."""
    board = pack(position) + sum(_CHANGE[step] for step in steps)
    found = endings(position, dice_to_play(dice)).get(board)
    return Play(position, found) if found else None


def dice_to_play(dice: Dice) -> tuple[int, ...]:
    """The numbers that a roll gives, largest first: four of them for a double."""
    high, low = max(dice), min(dice)
    return (high,) * 4 if high == low else (high, low)


def legal_steps(position: Position, die: int) -> list[Step]:
    """Each way to move one checker by this die, whatever that does to the rest of the roll."""
    return [step for step, _ in _steps(bytes(position.mine + position.theirs), die, BAR)]


# The search keeps a position as one integer, a byte for each point of each side. A step is then
# one addition, and two routes to the same position meet in a dictionary.

_THEIRS = 2 * BAR + 1  # the opponent's checkers on the mover's point `n` are byte `_THEIRS - n`


def pack(position: Position) -> int:
    """Pack a position into one integer, with a byte for each point of each side."""
    return int.from_bytes(bytes(position.mine + position.theirs), "little")


def _change(step: Step) -> int:
    hit = (1 << 8 * _THEIRS) - (1 << 8 * (_THEIRS - step.end)) if step.hit else 0
    return (1 << 8 * step.end) - (1 << 8 * step.start) + hit


_CHANGE = {
    step: _change(step)
    for start in (*POINTS, BAR)
    for end in range(start)
    for step in (Step(start, end, False), Step(start, end, True))
}
# Indexed by start, end and the number of opposing checkers there.
_STEP = [
    [[(s, _CHANGE[s]) for s in (Step(start, end), Step(start, end, True))] for end in range(start)]
    for start in range(BAR + 1)
]


def _steps(board: bytes, die: int, top: int) -> list[tuple[Step, int]]:
    """The legal steps from `top` down, each with its change to the packed position."""
    back = len(board[: BAR + 1].rstrip(b"\0")) - 1
    starts = (BAR,) if back == BAR else range(min(back, top), die, -1)
    found = [
        _STEP[start][start - die][opposed]
        for start in starts
        if board[start] and (opposed := board[_THEIRS - start + die]) < 2
    ]
    # A die above the highest occupied point takes from that point.
    if OFF < back <= HOME and (start := min(die, back)) <= top and board[start]:
        found.append(_STEP[start][OFF][0])
    return found


def endings(position: Position, dice: Sequence[int]) -> dict[int, Steps]:
    """Map each packed position that these dice can reach to one way of reaching it.

    The dice must be given largest first.
    """
    board = pack(position)
    most, found = _play_in_order(board, dice)
    if len(set(dice)) == 2:
        used, others = _play_in_order(board, dice[::-1])
        # As many dice as possible; and if either but not both, the larger.
        if used > most:
            return others
        if used == most == 2:
            return others | found
    return found


def _play_in_order(board: int, dice: Sequence[int]) -> tuple[int, dict[int, Steps]]:
    """Play the dice in this order. Return how many could be played, and the positions reached."""
    # Any play of a double can be made back checkers first, so other orders need no search.
    back_first = len(set(dice)) == 1
    reached: dict[int, Steps] = {board: ()}
    used = 0
    for die in dice:
        further = {
            board + change: (*made, step)
            for board, made in reached.items()
            for step, change in _steps(
                board.to_bytes(_THEIRS + 1, "little"),
                die,
                made[-1].start if back_first and made else BAR,
            )
        }
        if not further:
            break
        reached = further
        used += 1
    return used, reached if used else {}
