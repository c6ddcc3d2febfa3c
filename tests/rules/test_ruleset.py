"""A variant decides its start, who opens and how a game is scored, and `Match` follows it."""

from functools import reduce
from random import Random
from typing import get_args

import msgspec
import pytest

from bot.rules import (
    BAR,
    Ending,
    Match,
    Position,
    Result,
    RuleError,
    Ruleset,
    Situation,
    Step,
    Variant,
    Win,
)
from bot.rules.actions import Accept, Action, Forfeit, Move, Offer, Opening
from bot.rules.ruleset import VARIANTS
from tests.rules.variants import Sprint, add_sprint
from tests.samples import random_action


@pytest.fixture
def sprint(monkeypatch):
    return add_sprint(monkeypatch)


def test_every_variant_that_can_be_stored_has_its_rules():
    assert set(get_args(Variant)) == set(VARIANTS)


def test_a_variant_sets_the_start_and_the_first_turn(sprint):
    now = Match.to(5, sprint).after(Opening(((2, 6),))).situation
    assert (now.position, now.turn, now.dice) == (Sprint.start, 1, None)


def test_a_variant_may_let_the_last_winner_open(sprint):
    log = [Opening(((2, 6),)), Offer(1, Win.SINGLE), Accept(0), Opening(((2, 6),))]
    assert reduce(Match.after, log, Match.to(5, sprint)).situation.turn == 0
    assert reduce(Match.after, log, Match.to(5)).situation.turn == 1


def test_a_tied_throw_opens_no_game():
    with pytest.raises(RuleError, match="thrown again"):
        Match.to(5).after(Opening(((4, 4),)))


def test_a_variant_scores_a_finished_game_a_forfeit_and_a_resignation(sprint):
    last_roll = Situation(Position.of({1: 1}, {6: 14, BAR: 1}), dice=(2, 1), rules=sprint)
    match = Match(last_roll, game=1)
    assert match.after(Move(0, (Step(1, 0),))).result == Result(0, Win.GAMMON, 1)
    assert match.after(Forfeit(1, "conceded")).result.points == 2
    with pytest.raises(RuleError, match="no longer lose a backgammon"):
        match.after(Offer(1, Win.BACKGAMMON))


def test_a_whole_match_of_a_variant_can_be_played(sprint):
    rng, match = Random(1), Match.to(3, sprint)
    while not match.over:
        match = match.after(random_action(match, rng))
    assert match.situation.score[match.winner] >= 3


@pytest.mark.parametrize(
    ("stored", "rules"),
    [
        (b"{}", Ruleset()),
        (b'{"cube":false,"variant":"nackgammon"}', Ruleset(False, variant="nackgammon")),
        (b'{"jacoby":true}', Ruleset(jacoby=True)),
    ],
)
def test_a_ruleset_is_stored_as_its_differences_from_the_standard(stored, rules):
    assert msgspec.json.decode(stored, type=Ruleset) == rules
    assert msgspec.json.encode(rules) == stored


@pytest.mark.parametrize(("length", "score"), [(0, (0, 1)), (7, (0, 7))])
def test_a_stored_forfeit_at_a_rounds_deadline_is_a_single_loss_on_time(length, score):
    stored = msgspec.json.decode(b'{"action":"forfeit","seat":0,"cause":"deadline"}', type=Action)
    match = Match.to(length).after(Opening(((3, 1),))).after(stored)
    assert match.result == Result(1, Win.SINGLE, 1, Ending.OUT_OF_TIME)
    assert (match.over, match.situation.score) == (True, score)
