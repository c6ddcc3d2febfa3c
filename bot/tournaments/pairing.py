"""What follows from the results so far, in any format: new pairings, walkovers, the champion."""

from msgspec.structs import replace

from bot.model.tournament import Crosstable, Format, Outcome, Pairing, Seed, Status, Tournament
from bot.tournaments import knockout, ranking, round_robin, swiss

FEWEST_PLAYERS = 3
MOST_PLAYERS = {Format.KNOCKOUT: 128, Format.ROUND_ROBIN: 16, Format.SWISS: 128}


def rounds(crosstable: Crosstable) -> int:
    """Count the rounds. A Swiss has as many as a knockout, so at most one player stays unbeaten."""
    size = crosstable.size
    if crosstable.format is Format.ROUND_ROBIN:
        return size if size % 2 else size - 1
    return (size - 1).bit_length()


def next_pairings(crosstable: Crosstable) -> list[Pairing]:
    """Return the pairings that can be made now. Byes and walkovers come already decided.

    The tournament is over when there are none, and no earlier pairing is undecided.
    """
    ahead = replace(crosstable, pairings=list(crosstable.pairings))
    while new := _pair(ahead):
        for pairing in new:
            walk_over(ahead, pairing)
        ahead.pairings += new
    return ahead.pairings[len(crosstable.pairings) :]


def _pair(crosstable: Crosstable) -> list[Pairing]:
    if crosstable.format is Format.KNOCKOUT:
        return knockout.pair(crosstable)
    if (
        crosstable.undecided
        or crosstable.round == rounds(crosstable)
        or len(crosstable.remaining) < 2
    ):
        return []
    return (swiss.pair if crosstable.format is Format.SWISS else round_robin.pair)(crosstable)


def walk_over(crosstable: Crosstable, pairing: Pairing) -> None:
    """Decide a pairing as a walkover if it lacks a player. The other, if there is one, wins."""
    present = [seed for seed in pairing.seeds if seed not in crosstable.gone]
    if pairing.outcome is None and len(present) < 2:
        pairing.outcome, pairing.winner = Outcome.WALKOVER, next(iter(present), None)


def contenders(crosstable: Crosstable) -> list[Seed]:
    """List the players who are still in, having neither gone nor been knocked out."""
    if crosstable.format is not Format.KNOCKOUT:
        return crosstable.remaining
    decided = (pairing for pairing in crosstable.pairings if pairing.outcome)
    out = {seed for pairing in decided for seed in pairing.seeds if seed != pairing.winner}
    return [seed for seed in crosstable.remaining if seed not in out]


def still_to_meet(crosstable: Crosstable, seed: Seed) -> set[Seed]:
    """Find the opponents against whom a player is known to have a match to finish."""
    own = [each for each in crosstable.pairings if seed in each.seeds]
    paired = {other for each in own for other in each.seeds}
    known = set(crosstable.remaining) if crosstable.format is Format.ROUND_ROBIN else paired
    return known - {seed} - {other for each in own if each.outcome for other in each.seeds}


def champion(crosstable: Crosstable) -> Seed | None:
    """Return the winner of a tournament that is over, or None if every player has gone."""
    left = contenders(crosstable)
    return ranking.places(crosstable)[0].seed if len(left) > 1 else next(iter(left), None)


def seed_still_in(tournament: Tournament, user_id: int) -> Seed | None:
    """A user's seed, if they have signed up and have neither gone nor been knocked out."""
    seed, status = tournament.seed_of(user_id), tournament.status
    playing = status is Status.RUNNING and seed in contenders(tournament.crosstable)
    return seed if playing or status is Status.SIGN_UP else None
