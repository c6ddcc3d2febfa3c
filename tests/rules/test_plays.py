from itertools import permutations
from random import Random

import pytest

from bot.formats import position_id, read_position
from bot.rules import BAR, OFF, Draft, PlayError, Position, PositionError, Step, legal_plays
from tests.samples import cases, random_dice, random_position


def notations(mine, theirs, dice):
    return {str(play) for play in legal_plays(Position.of(mine, theirs), dice)}


def test_plays_and_their_notation_agree_with_gnubg():
    for case in cases("legal-plays"):
        position = read_position(case["position"]).position
        for dice in (case["dice"], case["dice"][::-1]):
            plays = legal_plays(position, dice)
            assert {str(play): position_id(play.result) for play in plays} == case["plays"], case
            assert len(plays) == len(case["plays"])


def test_either_die_but_not_both_must_be_the_larger():
    assert notations({24: 1}, {12: 2}, (5, 6)) == {"24/18"}


def test_a_closed_board_leaves_no_play():
    assert notations({BAR: 1, 6: 2}, dict.fromkeys(range(1, 7), 2), (3, 4)) == set()


def test_a_checker_hit_while_bearing_off_must_come_home_first():
    assert notations({BAR: 1, 2: 3}, {24: 1}, (2, 2)) == {"bar/17"}


def by_the_book(position, dice):
    """The rules again, slowly and plainly, to hold the fast search to."""

    def steps(position, die):
        occupied = [point for point in range(1, BAR + 1) if position.mine[point]]
        for start in [BAR] if BAR in occupied else occupied:
            if start > die and position.theirs[BAR - start + die] < 2:
                yield Step(start, start - die, position.theirs[BAR - start + die] == 1)
            elif start <= die and max(occupied) <= 6 and start in (die, max(occupied)):
                yield Step(start, OFF)

    reached = set()
    for order in set(permutations(dice * 2 if dice[0] == dice[1] else dice)):
        positions = {position}
        for used, die in enumerate(order, 1):
            positions = {p.after([step]) for p in positions for step in steps(p, die)}
            reached |= {((used, sum(order[:used])), p) for p in positions}
    most = max((rank for rank, _ in reached), default=None)
    return {p for rank, p in reached if rank == most}


def test_random_positions_follow_the_book():
    rng = Random(1)
    for _ in range(1500):
        position, dice = random_position(rng), random_dice(rng)
        assert {play.result for play in legal_plays(position, dice)} == by_the_book(position, dice)


def test_a_draft_never_leads_to_a_dead_end():
    rng = Random(2)
    for _ in range(400):
        position, dice = random_position(rng), random_dice(rng)
        moves, draft = [], Draft.of(position, dice)
        while steps := draft.next_steps():
            moves.append(rng.choice(list(steps))[:2])
            draft = Draft.of(position, dice, moves)
        assert draft.play in (legal_plays(position, dice) or [None])


def test_a_draft_refuses_a_step_that_would_waste_a_die():
    position = Position.of({24: 1}, {12: 2})
    assert Draft.of(position, (6, 5)).next_steps() == {Step(24, 18): 6}
    with pytest.raises(PlayError):
        Draft.of(position, (6, 5), [(24, 19)])


@pytest.mark.parametrize(
    ("mine", "theirs", "cause"),
    [({6: 16}, {6: 1}, "16 checkers"), ({6: 1}, {19: 1}, "6 point"), ({}, {}, "no checkers")],
)
def test_an_impossible_position_names_its_cause(mine, theirs, cause):
    with pytest.raises(PositionError, match=cause):
        Position.of(mine, theirs)
