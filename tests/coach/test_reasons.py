from random import Random

import pytest

from bot.chat.messages.coach.reason_sentences import first_reason, second_reason
from bot.coach import features
from bot.coach.kinds import Kind, kind_of
from bot.coach.reasons import Fact, Reason, reasons
from bot.coach.report import entries_of
from bot.engine import Chances
from bot.formats import read_match
from bot.language import ENGLISH
from bot.rules import START, Position, Ruleset, Situation, legal_plays, parse_play
from tests.coach import counting
from tests.samples import DATA, random_dice, random_position

EVEN = Chances(0.5, 0.1, 0, 0.1, 0)
OPENING = {24: 2, 13: 5, 8: 3, 6: 5}


def why(mine, theirs, dice, best, other, *chances, **situation):
    position = Position.of(mine, theirs)
    plays = (parse_play(text, position, dice).steps for text in (best, other))
    return reasons(Situation(position, dice=dice, **situation), *plays, *chances)


@pytest.mark.parametrize(
    ("distance", "shots"), [(1, 11), (2, 12), (3, 14), (6, 17), (7, 6), (11, 2), (12, 3), (13, 0)]
)
def test_shots_at_a_lone_blot_are_those_of_the_textbooks(distance, shots):
    assert len(features.shots(Position.of({1 + distance: 1}, {24: 1}))) == shots


def test_shots_agree_with_brute_force_on_strewn_boards():
    rng = Random(1)
    for position in (random_position(rng) for _ in range(40)):
        assert len(features.shots(position)) == counting.shots(counting.board_of(position))


def test_every_kind_of_reason_is_given_and_true_by_brute_force():
    rng, given = Random(2), set()
    record = read_match((DATA / "selfplay/selfplay-03.mat").read_bytes())
    situations = [entry.situation for entry in entries_of(record) if entry.situation.dice][::2]
    situations += [Situation(random_position(rng), dice=random_dice(rng)) for _ in range(40)]
    situations += [Situation(Position.of({9: 2, 4: 2}, {17: 2}), dice=(3, 2))] * 25
    for now in situations:
        plays = legal_plays(now.position, now.dice)
        for _ in range(2 if len(plays) > 1 else 0):
            steps = [play.steps for play in rng.sample(plays, 2)]
            chances = [Chances(*(rng.random() for _ in range(5))) for _ in steps]
            for reason in reasons(now, *steps, *chances):
                assert counting.holds(reason, now.position, *steps, chances), (reason, now)
                given.add(reason.fact)
    assert given == set(Fact)


@pytest.mark.parametrize("fact", Fact)
@pytest.mark.parametrize("numbers", [(1, 0), (1, 2), (4, 0), (4, 2)])
def test_a_reason_claims_the_same_whether_it_comes_first_or_second(fact, numbers):
    reason = Reason(fact, *numbers)
    claim = second_reason(ENGLISH, reason).removeprefix("That play also ")
    assert first_reason(ENGLISH, reason, "24/20", "Ann") == f"With `24/20`, Ann {claim}"


def test_the_brute_force_count_rejects_what_is_untrue():
    plays = [parse_play(text, START, (3, 1)).steps for text in ("8/5 6/5", "13/9")]
    assert counting.holds(Reason(Fact.MAKES_POINT, 5), START, *plays)
    for untrue in (Reason(Fact.MAKES_POINT, 6), Reason(Fact.SHOTS, 0, 9), Reason(Fact.HITS, 5)):
        assert not counting.holds(untrue, START, *plays)


@pytest.mark.parametrize(
    ("mine", "theirs", "dice", "best", "other", "first"),
    [
        (OPENING, OPENING, (3, 1), "8/5 6/5", "24/20", Reason(Fact.MAKES_POINT, 5)),
        (OPENING, OPENING, (3, 1), "8/5 6/5", "24/23 13/10", Reason(Fact.MAKES_POINT, 5)),
        ({13: 3, 7: 1}, {24: 1}, (4, 2), "13/7", "13/9 13/11", Reason(Fact.SHOTS, 0, 21)),
        (OPENING, OPENING, (6, 5), "24/13", "13/2", Reason(Fact.ESCAPES, 1, 2)),
        (OPENING, {24: 2, 5: 1}, (3, 1), "24/20*", "8/5 6/5", Reason(Fact.HITS, 20)),
        ({6: 1, 2: 1, 1: 1}, {6: 3}, (2, 1), "2/off 1/off", "6/3", Reason(Fact.BEARS_OFF, 2, 0)),
    ],
)
def test_the_reason_that_a_player_would_give_comes_first(mine, theirs, dice, best, other, first):
    assert why(mine, theirs, dice, best, other)[0] == first


@pytest.mark.parametrize(
    ("situation", "given"),
    [({}, True), ({"length": 1}, False), ({"rules": Ruleset(jacoby=True)}, False)],
)
def test_gammons_are_a_reason_only_where_they_count(situation, given):
    risky = Chances(0.5, 0.1, 0, 0.3, 0)
    found = why(OPENING, OPENING, (3, 1), "8/5 6/5", "24/20", EVEN, risky, **situation)
    assert (Reason(Fact.SAVES_GAMMONS, 10, 30) in found) == given


@pytest.mark.parametrize(
    ("mine", "theirs", "kind"),
    [
        (OPENING, OPENING, Kind.OPENING),
        ({6: 5}, {13: 5}, Kind.BEARING_OFF),
        ({9: 5}, {13: 5}, Kind.RACE),
        ({24: 2, 22: 2, 13: 5}, {8: 2, 6: 5}, Kind.BACK_GAME),
        ({25: 1, 6: 5}, {6: 5}, Kind.ENTERING),
        ({8: 2, 6: 5}, {24: 2}, Kind.COMING_HOME),
        ({20: 2, 6: 5}, {13: 5}, Kind.HOLDING),
        ({20: 1, 6: 5}, {25: 1, 13: 5}, Kind.ATTACKING),
        ({20: 1, 7: 2, 6: 2, 5: 2, 4: 2}, {24: 1, 13: 5}, Kind.PRIMING),
        ({20: 1, 6: 5}, {24: 1, 13: 5}, Kind.MIDDLE_GAME),
    ],
)
def test_kinds_of_position(mine, theirs, kind):
    assert kind_of(Situation(Position.of(mine, theirs), dice=(2, 1))) == kind


def test_a_prime_that_both_plays_keep_is_no_reason():
    mine = {21: 1, 18: 1, 5: 2, 4: 2, 3: 2, 2: 2}
    found = why(mine, {9: 1, 6: 5}, (6, 5), "21/16*/10", "18/7")
    assert found[0].fact == Fact.HITS
    assert Fact.PRIME not in [reason.fact for reason in found]


def test_kinds_of_cube_decision():
    assert (kind_of(Situation()), kind_of(Situation(doubled=True))) == (Kind.DOUBLING, Kind.TAKING)
