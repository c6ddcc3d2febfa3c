"""The standings of a round robin or a Swiss, and the rules that break their ties."""

from collections import Counter
from enum import StrEnum

from msgspec import Struct

from bot.model.tournament import Crosstable, Format, Outcome, Seed


class Criterion(StrEnum):
    POINTS = "points"  # one for each win
    HEAD_TO_HEAD = "head_to_head"  # wins against the players who have the same points
    OPPONENTS = "opponents"  # their points added up; a bye counts as an opponent with one's own
    MARGIN = "margin"  # points scored less points conceded, in the matches that were played
    SEED = "seed"


# The first criterion in which two players differ decides between them.
CRITERIA = {
    Format.ROUND_ROBIN: (Criterion.POINTS, Criterion.HEAD_TO_HEAD, Criterion.MARGIN),
    Format.SWISS: (Criterion.POINTS, Criterion.OPPONENTS, Criterion.MARGIN),
}


class Place(Struct, frozen=True):
    seed: Seed
    figures: tuple[int, ...]  # one for each of the format's CRITERIA


def points_of(crosstable: Crosstable) -> Counter[Seed]:
    return Counter(pairing.winner for pairing in crosstable.pairings if pairing.winner is not None)


def places(crosstable: Crosstable) -> list[Place]:
    """Rank everyone, best first. Those who have gone come last; a full tie goes by seed."""
    points = points_of(crosstable)
    totals = {criterion: Counter[Seed]() for criterion in Criterion} | {Criterion.POINTS: points}
    for pairing in crosstable.pairings:
        if pairing.outcome is None:
            continue
        for seed in pairing.seeds:
            opponent = pairing.opponent_of(seed)
            theirs = points[seed if opponent is None else opponent]
            totals[Criterion.OPPONENTS][seed] += theirs
            totals[Criterion.HEAD_TO_HEAD][seed] += (
                pairing.winner == seed and theirs == points[seed]
            )
            if pairing.outcome is Outcome.PLAYED and pairing.score:
                margin = min(abs(pairing.score[0] - pairing.score[1]), crosstable.widest_margin)
                totals[Criterion.MARGIN][seed] += margin if pairing.winner == seed else -margin
    everyone = (
        Place(seed, tuple(totals[criterion][seed] for criterion in CRITERIA[crosstable.format]))
        for seed in range(crosstable.size)
    )
    return sorted(everyone, key=lambda p: (p.seed in crosstable.gone, [-n for n in p.figures]))


def what_separates(format: Format, above: Place, below: Place) -> Criterion:
    """Return the criterion that puts one place above the other."""
    compared = zip(CRITERIA[format], above.figures, below.figures, strict=True)
    return next((criterion for criterion, a, b in compared if a != b), Criterion.SEED)
