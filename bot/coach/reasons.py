"""What one play does that another does not, counted on the two boards that they leave.

Every reason is a true difference. The engine does not say which of them it cared for, so they are
ranked by a weight: roughly, how much players make of such a difference, from 1 to 10.
"""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from bot.coach import features
from bot.coach.features import BACK, MIDPOINT
from bot.engine import Chances
from bot.rules import BAR, OFF, Position, Seat, Situation, Steps
from bot.rules.position import HOME, POINTS, rearmost


class Fact(StrEnum):
    """A way in which the best play can differ from another.

    The comments say what a `Reason` of that kind counts: with the best play, then with the other.
    """

    # One number, a point.
    HITS = auto()
    AVOIDS_LOOSE_HIT = auto()
    MAKES_POINT = auto()
    MAKES_ANCHOR = auto()
    KEEPS_POINT = auto()
    KEEPS_ANCHOR = auto()
    CLEARS_POINT = auto()
    STARTS_POINT = auto()
    FILLS_GAP = auto()
    SPLITS = auto()  # to this point
    # Two numbers.
    HITS_MORE = auto()  # checkers hit
    HITS_ELSEWHERE = auto()  # the point of the hit
    PRIME = auto()  # points in a row
    SHOTS = auto()  # rolls in 36 that hit
    BLOTS = auto()  # blots in front of an opposing checker
    ESCAPES = auto()  # checkers on the far side of the board
    RUNS = auto()  # checkers in the opponent's home board
    STAYS_BACK = auto()  # the same
    ADVANCES = auto()  # the point of the last checker
    WAITS = auto()  # the same
    BURIES_FEWER = auto()  # checkers on the 1 and 2 points
    BUILDERS = auto()  # points near home with a spare checker
    UNSTACKS = auto()  # checkers on the tallest point
    BEARS_OFF = auto()  # checkers taken off
    BRINGS_HOME = auto()  # checkers still outside the home board
    WASTES_LESS = auto()  # pips needed to bring them all home
    # No numbers.
    KEEPS_CONTACT = auto()
    BREAKS_CONTACT = auto()
    # The engine's figures, as whole percentages.
    WINS_GAMMONS = auto()
    SAVES_GAMMONS = auto()
    WINS = auto()


class Reason(NamedTuple):
    """A difference between two plays, with its number for each."""

    fact: Fact
    best: int = 0
    other: int = 0


_Weighed = Iterator[tuple[float, Reason]]

# Any other point has a weight of 3.
_POINT_WEIGHTS = {18: 7, 19: 7, 20: 9, 21: 8.5, 22: 6.5, 23: 4.5, 24: 4}
_POINT_WEIGHTS |= {2: 4, 3: 6, 4: 8, 5: 9, 6: 9, 7: 7, 8: 6, 9: 5, 10: 4, 11: 4, MIDPOINT: 5}
_WORTH_STARTING = (5, 4, 7, 3)
# Facts that say much the same, of which only the weightiest is given.
_ALIKE = (
    {Fact.SHOTS, Fact.BLOTS, Fact.BREAKS_CONTACT},
    {Fact.ESCAPES, Fact.RUNS, Fact.ADVANCES, Fact.SPLITS},
    {Fact.STAYS_BACK, Fact.WAITS, Fact.KEEPS_CONTACT, Fact.KEEPS_ANCHOR, Fact.MAKES_ANCHOR},
    {Fact.BRINGS_HOME, Fact.WASTES_LESS},
    {Fact.HITS, Fact.STARTS_POINT},
    {Fact.AVOIDS_LOOSE_HIT, Fact.BURIES_FEWER},
)


def reasons(
    situation: Situation,
    best: Steps,
    other: Steps,
    best_chances: Chances | None = None,
    other_chances: Chances | None = None,
) -> list[Reason]:
    """List what `best` does that `other` does not, the weightiest first. It may be nothing."""
    before = situation.position
    boards = before, before.after(best), before.after(other)
    found = list(_racing(*boards))
    if before.has_contact:
        found += [*_hitting(*boards), *_safety(*boards[1:])]
    if boards[1].has_contact:
        found += [*_points(*boards), *_back_checkers(*boards), *_spares(*boards)]
    if best_chances and other_chances:
        found += _figures(situation, best_chances, other_chances)
    kept: list[Reason] = []
    for _, reason in sorted(found, key=lambda weighed: -weighed[0]):
        if not any({reason.fact, earlier.fact} <= alike for earlier in kept for alike in _ALIKE):
            kept.append(reason)
    return kept


def _hitting(before: Position, best: Position, other: Position) -> _Weighed:
    hit, hit_by_other = (
        {point for point in POINTS if after.theirs[BAR - point] < before.theirs[BAR - point]}
        for after in (best, other)
    )
    if len(hit) > max(len(hit_by_other), 1):
        yield 10, Reason(Fact.HITS_MORE, len(hit), len(hit_by_other))
    elif hit and not hit_by_other:
        yield 10, Reason(Fact.HITS, *hit)
    elif len(hit) == len(hit_by_other) and hit != hit_by_other:
        yield 7, Reason(Fact.HITS_ELSEWHERE, max(hit - hit_by_other), max(hit_by_other - hit))
    elif loose := [p for p in hit_by_other - hit if p <= HOME and other.mine[p] == 1]:
        yield 4.5, Reason(Fact.AVOIDS_LOOSE_HIT, min(loose))


def _safety(best: Position, other: Position) -> _Weighed:
    hits, other_hits = features.shots(best), features.shots(other)
    shots, other_shots = len(hits), len(other_hits)
    if shots < other_shots:
        # A back checker loses little by being hit, so only the other shots add weight.
        costly, other_costly = (sum(p < BACK - 1 for p in each) for each in (hits, other_hits))
        saved = min(other_costly - costly, other_shots - shots)
        weight = 3 + 0.5 * saved + 1.5 * (costly == 0 < other_costly)
        yield min(weight, 8.75), Reason(Fact.SHOTS, shots, other_shots)
    blots, other_blots = features.blots(best), features.blots(other)
    if blots < other_blots and shots <= other_shots:
        yield 2.5 + other_blots - blots, Reason(Fact.BLOTS, blots, other_blots)
    if best.has_contact != other.has_contact:
        yield 9, Reason(Fact.KEEPS_CONTACT if best.has_contact else Fact.BREAKS_CONTACT)


def _points(before: Position, best: Position, other: Position) -> _Weighed:
    for point in POINTS:
        if best.mine[point] >= 2 > other.mine[point]:
            weight, is_anchor = _POINT_WEIGHTS.get(point, 3), point >= BACK
            if before.mine[point] < 2:
                yield weight, Reason(Fact.MAKES_ANCHOR if is_anchor else Fact.MAKES_POINT, point)
            else:
                fact = Fact.KEEPS_ANCHOR if is_anchor else Fact.KEEPS_POINT
                yield weight - 0.75, Reason(fact, point)
    prime, other_prime = features.prime(best), features.prime(other)
    # A hit alone can put a checker behind a prime that both plays keep, which is no reason.
    comparable = other_prime == features.prime(Position(other.mine, best.theirs))
    if comparable and prime > max(other_prime, 3):
        yield 3 + prime, Reason(Fact.PRIME, prime, other_prime)
    last = rearmost(before.mine)
    if last < BACK and before.mine[last] >= 2 and other.mine[last] and not best.mine[last]:
        yield 6, Reason(Fact.CLEARS_POINT, last)
    for point in _WORTH_STARTING:
        if best.mine[point] == 1 and not before.mine[point] and not other.mine[point]:
            yield 3.5, Reason(Fact.STARTS_POINT, point)
            break


def _back_checkers(before: Position, best: Position, other: Position) -> _Weighed:
    back_before, back, other_back = (sum(board.mine[BACK:]) for board in (before, best, other))
    far_before, far, other_far = (sum(b.mine[MIDPOINT + 1 :]) for b in (before, best, other))
    if back < min(back_before, other_back):
        if far < min(far_before, other_far):
            yield 7.5, Reason(Fact.ESCAPES, far, other_far)
        else:
            yield 5.5, Reason(Fact.RUNS, back, other_back)
    elif back > other_back:
        yield 4, Reason(Fact.STAYS_BACK, back, other_back)
    last, other_last = rearmost(best.mine), rearmost(other.mine)
    if last < other_last and BACK <= other_last < BAR:
        yield 4.25, Reason(Fact.ADVANCES, last, other_last)
    elif other_last < last and BACK <= last < BAR:
        yield 2.5, Reason(Fact.WAITS, last, other_last)
    start = rearmost(before.mine)
    if BACK <= start < BAR and other.mine[start] == before.mine[start] == 2 == best.mine[start] + 1:
        for point in range(BACK - 1, start):
            if best.mine[point] == 1 and not before.mine[point]:
                yield 5.75, Reason(Fact.SPLITS, point)


def _spares(before: Position, best: Position, other: Position) -> _Weighed:
    buried, other_buried = (sum(board.mine[1:3]) for board in (best, other))
    if buried < other_buried and rearmost(best.mine) > HOME:
        yield 3.75 + other_buried - buried, Reason(Fact.BURIES_FEWER, buried, other_buried)
    builders, other_builders = features.builders(best), features.builders(other)
    if builders > other_builders and rearmost(best.mine) >= MIDPOINT:
        yield 2 + builders - other_builders, Reason(Fact.BUILDERS, builders, other_builders)
    tallest, other_tallest = (max(board.mine[1:BAR]) for board in (best, other))
    if other_tallest > max(tallest, 4):
        yield 2.75, Reason(Fact.UNSTACKS, tallest, other_tallest)


def _racing(before: Position, best: Position, other: Position) -> _Weighed:
    is_race = not best.has_contact
    off, other_off = (board.mine[OFF] - before.mine[OFF] for board in (best, other))
    if off > other_off:
        yield 9 if is_race else 5.5, Reason(Fact.BEARS_OFF, off, other_off)
    # With checkers still far back, or the opponent far from off, there is no hurry to get home.
    if is_race or rearmost(best.mine) <= MIDPOINT or best.theirs[OFF]:
        outside, other_outside = (sum(board.mine[HOME + 1 :]) for board in (best, other))
        if outside < other_outside:
            yield 7 if is_race else 3, Reason(Fact.BRINGS_HOME, outside, other_outside)
        pips, other_pips = features.pips_to_home(best), features.pips_to_home(other)
        if pips < other_pips:
            yield 6 if is_race else 2, Reason(Fact.WASTES_LESS, pips, other_pips)
    if is_race:
        gaps = [p for p in range(1, HOME + 1) if not before.mine[p] and not other.mine[p]]
        if filled := [point for point in gaps if best.mine[point]]:
            yield 4, Reason(Fact.FILLS_GAP, max(filled))


def _figures(situation: Situation, best: Chances, other: Chances) -> _Weighed:
    wins = _percentages(Fact.WINS, best.win, other.win)
    if wins.best > wins.other:
        yield 0, wins  # says that the play is better, rather than why
    won = _percentages(Fact.WINS_GAMMONS, best.win_gammon, other.win_gammon)
    if won.best - won.other >= 2 and gammons_count(situation, situation.turn):
        yield min(1 + 0.7 * (won.best - won.other), 7), won
    lost = _percentages(Fact.SAVES_GAMMONS, best.lose_gammon, other.lose_gammon)
    if lost.other - lost.best >= 2 and gammons_count(situation, 1 - situation.turn):
        yield min(1 + 0.7 * (lost.other - lost.best), 7), lost


def _percentages(fact: Fact, best: float, other: float) -> Reason:
    return Reason(fact, round(100 * best), round(100 * other))


def gammons_count(situation: Situation, winner: Seat) -> bool:
    """Whether a gammon is worth more to `winner` than a plain win, as the cube stands."""
    if situation.length:
        return situation.score[winner] + situation.cube.value < situation.length
    return not situation.under_jacoby
