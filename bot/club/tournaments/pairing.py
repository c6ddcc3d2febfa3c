"""What follows from the results so far, in any format: new pairings, walkovers, the champion."""

from msgspec.structs import replace

from bot.club.tournaments import knockout, ranking, round_robin, swiss
from bot.model.tournament import Format, Outcome, Pairing, Progress, Seed

FEWEST_PLAYERS = 3
MOST_PLAYERS = {Format.KNOCKOUT: 128, Format.ROUND_ROBIN: 16, Format.SWISS: 128}

_ROUNDS = {
    Format.KNOCKOUT: knockout.rounds,
    Format.ROUND_ROBIN: round_robin.rounds,
    Format.SWISS: swiss.rounds,
}


def rounds(progress: Progress) -> int:
    return _ROUNDS[progress.format](progress.size)


def next_pairings(progress: Progress) -> list[Pairing]:
    """The pairings that can be made now, with those that need no match already decided.

    The tournament is over when there are none, and no earlier pairing is undecided.
    """
    ahead = replace(progress, pairings=list(progress.pairings))
    while new := _pair(ahead):
        for pairing in new:
            walk_over(ahead, pairing)
        ahead.pairings += new
    return ahead.pairings[len(progress.pairings) :]


def _pair(progress: Progress) -> list[Pairing]:
    if progress.format is Format.KNOCKOUT:
        return knockout.pair(progress)
    if progress.undecided or progress.round == rounds(progress) or len(progress.remaining) < 2:
        return []
    return (swiss.pair if progress.format is Format.SWISS else round_robin.pair)(progress)


def walk_over(progress: Progress, pairing: Pairing) -> None:
    """Decide an undecided pairing that lacks a player, for the other if there is one."""
    present = [seed for seed in pairing.seeds if seed not in progress.gone]
    if pairing.outcome is None and len(present) < 2:
        pairing.outcome, pairing.winner = Outcome.WALKOVER, next(iter(present), None)


def contenders(progress: Progress) -> list[Seed]:
    """Who is still in: they have neither gone nor been knocked out."""
    if progress.format is not Format.KNOCKOUT:
        return progress.remaining
    decided = (pairing for pairing in progress.pairings if pairing.outcome)
    out = {seed for pairing in decided for seed in pairing.seeds if seed != pairing.winner}
    return [seed for seed in progress.remaining if seed not in out]


def champion(progress: Progress) -> Seed | None:
    """Who has won a tournament that is over: nobody, if all have gone."""
    left = contenders(progress)
    return ranking.places(progress)[0].seed if len(left) > 1 else next(iter(left), None)
