"""A knockout's bracket."""

from bot.model.tournament import Crosstable, Outcome, Pairing, Seed


def _first_round(size: int) -> list[tuple[Seed, Seed | None]]:
    """Pair the seeds for the first round, in the bracket's order.

    The two top seeds can meet only in the final, the top four in the semi-finals, and so on. If
    the players do not fill a power of two, the top seeds get byes.
    """
    order = [0]
    while len(order) < size:
        order = [place for seed in order for place in (seed, 2 * len(order) - 1 - seed)]
    return [(a, b if b < size else None) for a, b in zip(order[::2], order[1::2], strict=True)]


def pair(crosstable: Crosstable) -> list[Pairing]:
    """Make each pairing whose two earlier ones are decided, without waiting for their round."""
    if not crosstable.pairings:
        return [
            Pairing(1, slot, (a, b), Outcome.BYE, a) if b is None else Pairing(1, slot, (a, b))
            for slot, (a, b) in enumerate(_first_round(crosstable.size))
        ]
    made = {pairing.key: pairing for pairing in crosstable.pairings}
    new = []
    for (number, slot), upper in made.items():
        lower, following = made.get((number, slot + 1)), (number + 1, slot // 2)
        if slot % 2 == 0 and lower and upper.outcome and lower.outcome and following not in made:
            new.append(Pairing(*following, (upper.winner, lower.winner)))
    return new
