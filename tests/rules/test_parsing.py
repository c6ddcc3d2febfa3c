from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import position_id, read_position
from bot.rules import (
    START,
    AmbiguousPlayError,
    IllegalPlayError,
    PlayError,
    Position,
    UnreadablePlayError,
    complete_play,
    legal_plays,
    parse_play,
)
from tests.samples import cases, random_dice, random_position

# Our words for each cause that the cases ask for.
CAUSES = {
    "only one die can be played, so it must be the 6": "must be the larger, the 6",
    "the 1 is still to be played": "The 1 is still to be played",
    "two more 6s are still to be played": "two more 6s",
    "the opponent holds the 19 point": "19 point is blocked:",
    "the opponent holds the 19 point on the way": "19 point is blocked on the way",
    "no checker of the mover's on 9": "no checker on your 9 point",
    "8/4 already uses both dice": "8/4 already uses both dice",
    "checkers move from high to low numbers; 8/5 6/5 may be meant": "low. Did you mean `8/5 6/5`",
    "more moves than dice": "more moves than you have dice",
    "bearing off needs every checker home": "every checker is home",
    "there is no point 30": "no point 30",
    "not a move; show an example that is legal now": "not a move.*could play `24/23 24/21`",
    "more moves than dice, at once": "more moves than you have dice",
    "the checker on the bar enters first": "Your checker on the bar must enter first",
    "the second checker on the bar enters first": "other checker on the bar must enter first",
    "a 3 cannot bear off from 2 while higher points are occupied": "3 cannot bear off from your 2",
}


@pytest.mark.parametrize("case", cases("typed-moves"), ids=lambda case: case["typed"])
def test_typed_moves(case):
    given = case["typed"], read_position(case["position"]).position, case["dice"]
    if "means" in case:
        play = parse_play(*given)
        assert [position_id(play.result)] == list(case["means"].values())
    elif "ask" in case:
        with pytest.raises(AmbiguousPlayError) as asked:
            parse_play(*given)
        assert {str(play): position_id(play.result) for play in asked.value.plays} == case["ask"]
    else:
        with pytest.raises(PlayError, match=CAUSES[case["refuse"]]):
            parse_play(*given)


SPELLINGS = {
    ((3, 1), "8/5 6/5"): [
        "8—5 6—5", "8 -> 5; 6 => 5", "8➡️5 6➡️5", "\uff18\uff0f\uff15 6/5", "8to5 6to5", "8.5 6.5",
        "From 8 to 5 then 6 to 5", "3-1: 8/5 6/5", "13: 8/5 6/5", "31 8/5 6/5", "8-5-6-5",
        "/move play: 8/5 6/5", "“8/5 6/5”", "8/5\n6/5", "8/5\u00a06/5!", "08/05 06/05",
        "3-1 8/5 6/5", "13 8/5 6/5",
        "8,5,6,5", "**8/5 6/5**", "(8/5, 6/5)", "8/5 & 6/5", "8/5 + 6/5", "8/5(1) 6/5",
        "8,6/5", "8, 6-5", "8 and 6 to 5", "8&6/5", "m 8-5 6-5", "m8 5 6 5", "8/5 6/5 pass",
        "8/5 6/5 done", "8 / 5, 6 / 5",
    ],
    ((5, 3), "13/10 13/8"): ["13/10,8", "13 to 10 and 8"],
    ((3, 2), "13/8"): ["13/10,8"],
    ((2, 2), "13/11(2) 8/4"): ["13,13/11 8/4"],
    ((6, 5), "24/13"): ["24 18 13", "24-18-13", "24 to 18 to 13", "24 13", "65: 24/13"],
    ((4, 4), "13/5(2)"): [
        "13/5 x2", "13/5 X 2", "13/5×2", "2x13/5", "2 x 13/5", "13/5 twice", "13/5 2x", "13/5[2]",
        "13/5 (x2)", "13/5*2", "13/9(2) 9/5(2)", "13/9/5(2)", "13/5 2 times", "13/9 x2 9/5 x2",
        "13/9 2x 9/5 2x", "2x 13/9 2x 9/5",
    ],
    ((3, 3), "24/21 13/10(2) 8/5"): [
        "24/21 8/5, 2x 13/10", "24/21 2x13/10 8/5", "2(13/10) 24/21 8/5", "2x 13 to 10, 24/21 8/5",
    ],
    ((2, 2), "6/2(2)"): ["6/2x2", "6/2 x2", "6 2 x 2", "6-2 x2", "6 to 2 x2", "6/4x2 4/2x2"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("dice", "meant", "typed"), [(*key, typed) for key, all in SPELLINGS.items() for typed in all]
)
def test_other_spellings(dice, meant, typed):
    assert str(parse_play(typed, START, dice)) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "bear off 6 and 5",
        "6 and 5 off",
        "6,5/off",
        "take 6 and 5 off",
        "off 6 off 5",
        "6off 5off",
        "m 6-home 5-home",
        "6 out, 5 out",
    ],
)
def test_bearing_off_in_words(typed):
    assert str(parse_play(typed, Position.of({6: 2, 5: 2}, {1: 1}), (6, 5))) == "6/off 5/off"


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        *((typed, UnreadablePlayError) for typed in ("hello?", "pass", "8/", "30/27", "8" * 101)),
        *((typed, IllegalPlayError) for typed in ("8/5", "9/6 6/5", "8/7(5)", "1/9")),
    ],
)
def test_a_refusal_has_its_kind_and_a_legal_example(typed, kind):
    with pytest.raises(kind, match=r"With 3-1 you could play `24/23 24/21`\.$"):
        parse_play(typed, START, (3, 1))


def test_a_move_typed_backwards_is_refused_with_the_likely_play():
    with pytest.raises(IllegalPlayError, match=r"Did you mean `8/5 6/5`\?$") as refused:
        parse_play("5/8 5/6", START, (3, 1))
    assert refused.value.likely == parse_play("8/5 6/5", START, (3, 1))


def test_a_count_that_fits_either_side_is_asked_about():
    with pytest.raises(AmbiguousPlayError) as asked:
        parse_play("13/11 13/11 2x 6/4", START, (2, 2))
    assert list(map(str, asked.value.plays)) == ["13/11(2) 6/4(2)", "13/11(3) 6/4"]


def test_entering_in_words_and_in_the_wrong_numbers():
    position = Position.of({25: 1, 6: 2}, {6: 2})
    assert str(parse_play("enter 22, 6/5", position, (3, 1))) == "bar/22 6/5"
    with pytest.raises(PlayError, match=r"bar/3 is 22 pips.*a 1 enters on 24"):
        parse_play("bar/3 6/5", position, (3, 1))


def test_a_star_asks_for_the_route_that_hits():
    assert str(parse_play("24/14*", Position.of({24: 1}, {7: 1}), (6, 4))) == "24/18*/14"


def test_a_blocked_point_named_on_the_way_is_not_quietly_rerouted():
    with pytest.raises(PlayError, match="19 point is blocked"):
        parse_play("24/19/13", START, (6, 5))


def test_every_play_parses_back_from_its_notation_and_from_its_steps():
    rng = Random(3)
    rolls = [(read_position(c["position"]).position, c["dice"]) for c in cases("legal-plays")]
    for position, dice in rolls + [(random_position(rng), random_dice(rng)) for _ in range(500)]:
        plays = legal_plays(position, dice)
        for play in rng.sample(plays, min(len(plays), 6)):
            steps = " ".join(f"{a}-{b}" for a, b, _ in rng.sample(play.steps, len(play.steps)))
            assert parse_play(str(play), position, dice) == play
            assert parse_play(steps, position, dice) == play


FRAGMENTS = [
    *"0123456789/-*() x,:",
    "bar",
    "off",
    "to",
    "13",
    "24",
    "8/5",
    "6/5",
    "twice",
    "²",
    "٣",
]


@given(st.text() | st.lists(st.sampled_from(FRAGMENTS)).map("".join), st.integers(0, 999))
def test_any_text_is_a_legal_play_or_a_refusal(text, seed):
    rng = Random(seed)
    position, dice = random_position(rng), random_dice(rng)
    plays = legal_plays(position, dice)
    assert set(complete_play(text, position, dice)) <= set(plays)
    with suppress(PlayError):
        assert parse_play(text, position, dice) in plays


def test_random_moves_are_refused_with_a_cause_or_land_where_they_say():
    rng = Random(4)
    for _ in range(3000):
        position, dice = random_position(rng), random_dice(rng)
        starts = rng.choices([p for p in range(1, 26) if position.mine[p]], k=rng.randint(1, 3))
        legs = [(start, max(start - rng.choice([*dice, sum(dice), 1]), 0)) for start in starts]
        with suppress(PlayError):
            play = parse_play(" ".join(f"{a}/{b}" for a, b in legs), position, dice)
            assert play.result.mine == position.after((a, b, False) for a, b in legs).mine


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("8/5 ", ["24/23 8/5", "8/7 8/5", "8/5 6/5", "8/4"]),
        ("6-5 1", ["13/10 6/5"]),
        ("6/5 8", ["8/5 6/5"]),
        ("24/20", ["24/20"]),
        ("9/", []),
    ],
)
def test_completion_narrows_as_the_player_types(typed, offered):
    assert sorted(map(str, complete_play(typed, START, (3, 1)))) == sorted(offered)


def test_completion_keeps_a_play_through_every_keystroke():
    rng = Random(5)
    for _ in range(60):
        position, dice = random_position(rng), random_dice(rng)
        for play in legal_plays(position, dice)[:2]:
            text = str(play)
            for end in range(len(text) + 1):
                assert play in complete_play(text[:end], position, dice), (text, end)
