"""The standings of a round robin or a Swiss, and the rules that break their ties."""

from collections import Counter
from enum import StrEnum

from msgspec import Struct

from bot.model.tournament import Crosstable, Format, Outcome, Pairing, Seed


class Criterion(StrEnum):
    POINTS = "points"  # one for each win
    HEAD_TO_HEAD = "head_to_head"  # wins against the players who have the same points
    OPPONENTS = "opponents"  # their points added up; a bye counts as an opponent with one's own
    MARGIN = "margin"  # points scored less points conceded
    STILL_LEVEL = "still_level"  # wins against the players whom nothing else separates
    SEED = "seed"


# The first criterion in which two players differ decides between them.
CRITERIA = {
    format: (Criterion.POINTS, second, Criterion.MARGIN, Criterion.STILL_LEVEL)
    for format, second in {
        Format.ROUND_ROBIN: Criterion.HEAD_TO_HEAD,
        Format.SWISS: Criterion.OPPONENTS,
    }.items()
}


class Place(Struct, frozen=True):
    seed: Seed
    figures: tuple[int, ...]  # one for each of the format's CRITERIA


def points_of(crosstable: Crosstable) -> Counter[Seed]:
    return Counter(each.winner for each in _counted(crosstable) if each.winner is not None)


def places(crosstable: Crosstable) -> list[Place]:
    """Rank everyone, best first. Those who have gone come last; a full tie goes by seed."""
    points, counted = points_of(crosstable), _counted(crosstable)
    figures: list[tuple[int, ...]] = [(points[seed],) for seed in range(crosstable.size)]
    for criterion in CRITERIA[crosstable.format][1:]:
        totals = Counter[Seed]()
        for pairing in counted:
            for seed in pairing.seeds:
                opponent = pairing.opponent_of(seed)
                if criterion is Criterion.OPPONENTS:
                    totals[seed] += points[seed if opponent is None else opponent]
                elif opponent is None:
                    continue
                elif criterion is Criterion.MARGIN:
                    margin = _margin(crosstable, pairing)
                    totals[seed] += margin if pairing.winner == seed else -margin
                else:
                    totals[seed] += pairing.winner == seed and figures[seed] == figures[opponent]
        figures = [(*earlier, totals[seed]) for seed, earlier in enumerate(figures)]
    everyone = (Place(seed, own) for seed, own in enumerate(figures))
    return sorted(everyone, key=lambda p: (p.seed in crosstable.gone, [-n for n in p.figures]))


def _counted(crosstable: Crosstable) -> list[Pairing]:
    """The decided pairings. A bye waits for its round to end, or its player would lead by it."""
    unfinished = {pairing.round for pairing in crosstable.undecided}
    return [
        pairing
        for pairing in crosstable.pairings
        if pairing.outcome and not (pairing.outcome is Outcome.BYE and pairing.round in unfinished)
    ]


def _margin(crosstable: Crosstable, pairing: Pairing) -> int:
    """By how much a pairing was lost. One that was not played counts as the heaviest loss."""
    if not pairing.score:
        return crosstable.widest_margin
    return min(abs(pairing.score[0] - pairing.score[1]), crosstable.widest_margin)


def what_separates(format: Format, above: Place, below: Place) -> Criterion:
    """Return the criterion that puts one place above the other."""
    compared = zip(CRITERIA[format], above.figures, below.figures, strict=True)
    return next((criterion for criterion, a, b in compared if a != b), Criterion.SEED)
