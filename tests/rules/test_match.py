from collections import Counter
from functools import reduce

import pytest

from bot.rules import (
    BAR,
    MAX_CUBE,
    START,
    Cube,
    Ending,
    Match,
    Position,
    Result,
    RuleError,
    Ruleset,
    Situation,
    Step,
    Win,
)
from bot.rules.actions import (
    Accept,
    Double,
    Drop,
    Forfeit,
    Move,
    Offer,
    Opening,
    Refuse,
    Roll,
    Take,
)
from bot.rules.dice import throw
from tests.samples import random_log

OPENING = Opening(((2, 2), (3, 1)))


def play(*actions, **situation):
    return reduce(Match.after, actions, Match(Situation(**situation), game=1))


def test_the_higher_opening_throw_plays_both_dice():
    assert Match.to(5).after(Opening(((4, 4), (1, 6)))).situation == Situation(
        START, 1, (1, 6), length=5
    )


@pytest.mark.parametrize(
    ("loser", "win"),
    [
        ({6: 14}, Win.SINGLE),
        ({BAR: 14}, Win.SINGLE),
        ({6: 15}, Win.GAMMON),
        ({6: 14, 18: 1}, Win.GAMMON),
        ({6: 14, 19: 1}, Win.BACKGAMMON),
        ({6: 14, BAR: 1}, Win.BACKGAMMON),
    ],
)
def test_what_a_game_is_won_by(loser, win):
    last = Move(0, (Step(1, 0),))
    match = play(last, position=Position.of({1: 1}, loser), dice=(2, 1), cube=Cube(4, 1))
    assert (match.result, match.winner) == (Result(0, win, 4), 0)
    assert match.situation.score == (4 * win, 0)


def test_a_take_gives_the_cube_and_a_drop_costs_the_old_stake():
    assert play(Double(0), Take(1), cube=Cube(64, 0)).situation.cube == Cube(128, 1)
    assert play(Double(0), Drop(1), cube=Cube(2, 0)).result == Result(
        0, Win.SINGLE, 2, Ending.DROPPED
    )


@pytest.mark.parametrize(
    ("actions", "situation", "cause"),
    [
        ([Double(0)], {"cube": Cube(2, 1)}, "owns the cube"),
        ([Double(0)], {"dice": (3, 1)}, "before you roll"),
        ([Double(0)], {"length": 5, "score": (0, 4), "crawford": True}, "Crawford"),
        ([Double(0)], {"length": 5, "score": (3, 0), "cube": Cube(2, 0)}, "dead"),
        ([Double(0)], {"length": 1}, "dead"),
        ([Double(0)], {"cube": Cube(MAX_CUBE, 0)}, "ceiling"),
        ([Double(1)], {}, "not your turn"),
        ([Double(0), Take(0)], {}, "yours"),
        ([Double(0), Roll(1, (1, 2))], {}, "Take or drop"),
        ([Take(1)], {}, "no double"),
        ([Roll(0, (1, 2))], {"dice": (3, 1)}, "already rolled"),
        ([Move(0, ())], {}, "not rolled"),
        ([Move(0, ())], {"dice": (3, 1)}, "can be played"),
        ([Move(0, (Step(8, 5),))], {"dice": (3, 1)}, "not a legal play"),
        ([Offer(0, Win.SINGLE), Accept(0)], {}, "yours"),
        ([Offer(0, Win.SINGLE), Refuse(1), Offer(0, Win.GAMMON)], {}, "one offer"),
        ([Offer(0, Win.SINGLE), Roll(0, (1, 2)), Accept(1)], {}, "no offer"),
        ([Offer(0, Win.GAMMON)], {"position": Position.of({1: 3}, {1: 3})}, "no longer"),
        ([Forfeit(0, "conceded"), Roll(0, (1, 2))], {}, "over"),
    ],
)
def test_refusals(actions, situation, cause):
    with pytest.raises(RuleError, match=cause):
        play(*actions, **situation)


def test_the_crawford_game_comes_once():
    crawford = play(Double(0), Drop(1), OPENING, length=5, score=(3, 1))
    assert crawford.situation.crawford
    for action in (Offer(0, Win.SINGLE), Accept(1), OPENING):
        crawford = crawford.after(action)
    assert (crawford.situation.score, crawford.situation.crawford) == ((4, 2), False)
    both = play(Double(1), Drop(0), OPENING, turn=1, length=5, score=(4, 3))
    assert not both.situation.crawford


def test_a_resignation_is_times_the_cube_and_a_cancelled_match_has_no_winner():
    assert play(Offer(1, Win.GAMMON), Accept(0), cube=Cube(2, 1)).situation.score == (4, 0)
    cancelled = play(Offer(1, None), Accept(0), length=5)
    assert (cancelled.over, cancelled.winner) == (True, None)


def test_a_forfeit_costs_the_match_or_the_most_that_can_still_be_lost():
    concede = Forfeit(0, "conceded")
    assert play(concede, length=11, score=(9, 2)).situation.score == (9, 11)
    assert play(concede, cube=Cube(2, 0)).result.points == 6
    assert play(concede, position=Position.of({8: 15}, {1: 3})).result.points == 2
    assert play(concede, position=Position.of({3: 14}, {24: 3})).result.points == 1


@pytest.mark.parametrize("length", [0, 1, 3, 7])
def test_random_matches_keep_every_checker_and_end_at_their_length(length):
    for seed in range(8):
        match = Match.to(length)
        for action in random_log(length, seed):
            match = match.after(action)
            position = match.situation.position
            assert sum(position.mine) == sum(position.theirs) == 15
            assert min(position.mine + position.theirs) == 0
        score = match.situation.score
        assert score[match.winner] >= max(length, 1) > score[1 - match.winner]


def test_every_roll_is_equally_likely():
    rolls = Counter(throw("secret", number, 7) for number in range(36_000))
    chi_square = sum((count - 1000) ** 2 / 1000 for count in rolls.values())
    assert len(rolls) == 36
    assert chi_square < 66.6  # 35 degrees of freedom, p = 0.001


@pytest.mark.parametrize(
    ("situation", "cause"),
    [
        (Situation(length=5, score=(0, 4), crawford=True), "Crawford"),
        (Situation(rules=Ruleset(cube=False)), "without the cube"),
        (Situation(length=5, score=(4, 0)), "dead"),
        (Situation(cube=Cube(2, 1)), "owns the cube"),
        (Situation(), "before you roll"),
    ],
)
def test_a_double_after_the_roll_is_refused_for_its_true_cause(situation, cause):
    rolled = Match(situation, game=1).after(Roll(0, (3, 1)))
    with pytest.raises(RuleError, match=cause):
        rolled.after(Double(0))


@pytest.mark.parametrize(("cube", "win"), [(Cube(), Win.SINGLE), (Cube(2, 1), Win.GAMMON)])
def test_under_the_jacoby_rule_a_gammon_needs_a_turned_cube(cube, win):
    position = Position.of({1: 1}, {6: 15})
    now = Situation(position, dice=(2, 1), cube=cube, rules=Ruleset(jacoby=True))
    assert Match(now, game=1).after(Move(0, (Step(1, 0),))).result.win == win


def test_every_game_starts_from_its_rulesets_position():
    rules = Ruleset(cube=False, variant="nackgammon")
    game = [Opening(((3, 1),)), Offer(0, Win.SINGLE), Accept(1), Opening(((3, 1),))]
    now = reduce(Match.after, game, Match.to(2, rules)).situation
    assert (now.position.pips, now.crawford, now.may_double) == ((194, 194), False, False)


@pytest.mark.parametrize(
    ("actions", "ending"),
    [
        ([Offer(0, Win.SINGLE), Accept(1)], Ending.RESIGNED),
        ([Offer(0, None), Accept(1)], Ending.CANCELLED),
        ([Forfeit(0, "conceded")], Ending.CONCEDED),
        ([Forfeit(0, "time")], Ending.OUT_OF_TIME),
        ([], None),
    ],
)
def test_a_game_knows_how_it_ended(actions, ending):
    assert reduce(Match.after, actions, Match(Situation(), game=1)).ending == ending
