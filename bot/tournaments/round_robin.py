"""Pairing a round robin, in which everyone meets everyone once."""

from bot.model.tournament import Crosstable, Outcome, Pairing, Seed


def pair(crosstable: Crosstable) -> list[Pairing]:
    """Pair the next round by the circle method: one place stays, and the others move round it.

    The two top seeds meet last. With an odd number, each player sits out once, for no point.
    """
    number, size = crosstable.round + 1, crosstable.size
    moving: list[Seed | None] = [*range(1, size), *[None] * (size % 2)]
    turn = len(moving) - (number - 1)
    circle = [0, *moving[turn:], *moving[:turn]]
    pairs = [(circle[place], circle[-1 - place]) for place in range(len(circle) // 2)]
    return [
        Pairing(number, slot, (b if a is None else a, None), Outcome.BYE)
        if a is None or b is None
        else Pairing(number, slot, (min(a, b), max(a, b)))
        for slot, (a, b) in enumerate(pairs)
    ]
