"""The computer's decisions and hints, from the real engine."""

from collections import Counter
from random import Random

import msgspec
import pytest

from bot.engine import LEVELS, EngineError, Hint
from bot.rules import (
    MAX_CUBE,
    OFF,
    START,
    Cube,
    Match,
    Position,
    Situation,
    Win,
    legal_plays,
    write_steps,
)
from bot.rules.actions import Accept, Double, Drop, Move, Offer, Refuse, Roll, Take
from tests.engine.positions import (
    BLITZ,
    CLOSED_OUT,
    FIVE_AND_THREE,
    FIVE_AND_TWO,
    FOUR_AND_ONE,
    SURE_GAMMON,
    SURE_SINGLE,
    TWO_ON_THE_TWO,
    playing,
)
from tests.samples import random_action, random_dice, random_position

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize(
    ("dice", "play"), [((3, 1), "8/5 6/5"), ((1, 6), "13/7 8/7"), ((6, 5), "24/13")]
)
async def test_the_top_level_knows_the_openings(engine, dice, play):
    move = await engine.decide(playing(dice=dice, turn=1), 1, 5)
    assert (move.seat, write_steps(move.steps)) == (1, play)


async def test_weaker_levels_miss_the_best_play_more_often(engine):
    openings = [playing(dice=(3, 1), score=(0, score), length=25) for score in range(24)]
    found = {
        level: sum(
            [write_steps((await engine.decide(m, 0, level)).steps) == "8/5 6/5" for m in openings]
        )
        for level in (1, 2, 4)
    }
    assert found[1] < found[2] < found[4] == len(openings)


async def test_the_computer_plays_a_whole_match_by_the_rules(engine):
    rng, match, made = Random(3), Match.to(5), set()
    while not match.over:
        seat = match.situation.to_act
        if match.between_games:
            action = random_action(match, rng)
        elif action := await engine.decide(match, seat, 1 + seat):
            made.add(type(action))
        match = match.after(action or Roll(seat, random_dice(rng)))
    assert {Move, Double} <= made


async def test_any_position_cube_and_score_gets_a_legal_answer(engine):
    rng = Random(2)
    for _ in range(120):
        length = rng.choice([0, 1, 2, 7, 25])
        match = playing(
            random_position(rng),
            turn=rng.randrange(2),
            cube=Cube(rng.choice([1, 2, 16, 64, MAX_CUBE // 2, MAX_CUBE]), rng.randrange(2)),
            score=(rng.randrange(length or 1), rng.randrange(length or 1)),
            length=length,
            dice=rng.choice([None, random_dice(rng)]),
        )
        if match.situation.may_double and rng.random() < 0.5:
            match = match.after(Double(match.situation.turn))
        action = await engine.decide(match, match.situation.to_act, rng.randint(1, 4))
        if action:
            match.after(action)
        else:
            assert not match.situation.dice
            assert not match.situation.doubled


@pytest.mark.parametrize("level", [1, 5])
@pytest.mark.parametrize(
    ("position", "stakes", "doubles", "answer"),
    [
        (FIVE_AND_THREE, {}, False, Take),
        (FIVE_AND_TWO, {}, True, Take),
        (TWO_ON_THE_TWO, {}, True, Take),
        (FOUR_AND_ONE, {}, True, Drop),
        (TWO_ON_THE_TWO, {"cube": Cube(MAX_CUBE // 2, 0)}, True, Take),
        (FOUR_AND_ONE, {"cube": Cube(MAX_CUBE // 2, 0)}, True, Drop),
        # With both two away, 28% is less than the 32% that dropping leaves.
        (TWO_ON_THE_TWO, {"length": 5, "score": (3, 3)}, True, Drop),
        # After the Crawford game the trailer doubles even as the underdog.
        (FIVE_AND_THREE, {"length": 5, "score": (1, 4)}, True, Take),
        (START, {"length": 5, "score": (2, 4)}, True, Take),
        # The leader's free drop: the next game is for the match, as this one would be.
        (FIVE_AND_TWO, {"length": 5, "score": (3, 4)}, True, Drop),
        # Any loss ends the match already, so the redouble is automatic.
        (FIVE_AND_THREE, {"length": 25, "score": (0, 10), "cube": Cube(16, 0)}, True, Take),
        (CLOSED_OUT, {}, False, Drop),
    ],
)
async def test_cube_action(engine, level, position, stakes, doubles, answer):
    match = playing(position, **stakes)
    assert await engine.decide(match, 0, level) == (Double(0) if doubles else None)
    assert await engine.decide(match.after(Double(0)), 1, level) == answer(1)


@pytest.mark.parametrize(
    "stakes",
    [
        {"length": 5, "score": (1, 4), "crawford": True},
        {"length": 5, "score": (4, 1)},
        {"length": 5, "score": (3, 0), "cube": Cube(2, 0)},
        {"length": 3, "cube": Cube(MAX_CUBE, 0)},
        {"cube": Cube(2, 1)},
        {"cube": Cube(MAX_CUBE, 0)},
    ],
)
async def test_with_no_cube_to_turn_it_rolls_and_a_hint_gives_the_chances(engine, stakes):
    match = playing(TWO_ON_THE_TWO, **stakes)
    assert await engine.decide(match, 0, 5) is None
    advice = (await engine.hint(match.situation, 1)).cube
    assert (advice.may_double, advice.should_double, advice.too_good) == (False, False, False)
    assert advice.chances.win == pytest.approx(26 / 36, abs=0.001)


@pytest.mark.parametrize("doubled", [False, True])
async def test_a_cube_hint_is_for_the_player_on_roll_in_units_of_the_cube(engine, doubled):
    situation = Situation(TWO_ON_THE_TWO, turn=1, cube=Cube(8, 1), doubled=doubled)
    advice = (await engine.hint(situation, 1)).cube
    equities = advice.no_double, advice.take, advice.drop
    assert equities == pytest.approx((16 / 36, 32 / 36, 1), abs=0.001)
    assert (advice.should_double, advice.should_take, advice.too_good) == (True, True, False)


async def test_too_good_to_double(engine):
    advice = (await engine.hint(Situation(CLOSED_OUT), 1)).cube
    assert (advice.should_double, advice.should_take, advice.too_good) == (False, False, True)
    assert advice.double_point is None


@pytest.mark.parametrize(
    ("position", "stakes", "to_double", "to_take"),
    [
        # On the last roll the cube is of no use to its owner, so these follow by arithmetic.
        (FIVE_AND_THREE, {}, 0.5, 0.25),
        (FIVE_AND_TWO, {"turn": 1, "cube": Cube(4, 1)}, 0.5, 0.25),
        (FIVE_AND_TWO, {"length": 5, "score": (3, 3)}, 0.5, 0.323),
        (FIVE_AND_THREE, {"length": 5, "score": (3, 4)}, 0, 0.5),
    ],
)
async def test_the_chances_needed_on_the_last_roll(engine, position, stakes, to_double, to_take):
    advice = (await engine.hint(Situation(position, **stakes), 1)).cube
    needed = advice.double_point, advice.take_point
    assert needed == pytest.approx((to_double, to_take), abs=0.001)


@pytest.mark.parametrize("lead", [-10, 0, 3, 10])
async def test_a_long_race_needs_the_textbook_chances_whoever_leads(engine, lead):
    ahead, behind = {6: 5, 5: 5, 4: 4, 7: 1}, {6: 5, 5: 5, 4: 4, 7 + abs(lead): 1}
    position = Position.of(ahead, behind) if lead > 0 else Position.of(behind, ahead)
    advice = (await engine.hint(Situation(position), 1)).cube
    assert 0.21 < advice.take_point < 0.23
    assert 0.66 < advice.double_point < 0.72


async def test_gammons_raise_the_chance_needed_to_take(engine):
    advice = (await engine.hint(Situation(BLITZ), 1)).cube
    assert advice.chances.win_gammon > 0.35
    assert advice.take_point > 0.3


async def test_the_chances_needed_never_contradict_the_verdict(engine):
    rng, seen = Random(4), set()
    for _ in range(150):
        sides = [Counter(rng.choices(range(1, 8), k=rng.randint(2, 4))) for _ in range(2)]
        length, cube = rng.choice([0, 3, 7]), rng.choice([Cube(), Cube(2, 0)])
        score = rng.randrange(length - 2 if length else 1), rng.randrange(length or 1)
        situation = Situation(Position.of(*sides), cube=cube, length=length, score=score)
        advice = (await engine.hint(situation, 1)).cube
        assert (advice.taker_chance >= advice.take_point) == advice.should_take
        assert (advice.chances.win >= advice.double_point) == advice.should_double
        seen.add((advice.should_double, advice.should_take))
    assert seen == {(False, True), (True, True), (True, False)}


@pytest.mark.parametrize("theirs", [{6: 7, 5: 7}, {14: 2, 9: 4, 6: 7}])
@pytest.mark.parametrize("dice", [(2, 1), (3, 2), (1, 1), (4, 3)])
async def test_in_a_won_race_it_takes_checkers_off(engine, dice, theirs):
    match = playing(Position.of({5: 1, 4: 1, 3: 1, 2: 2, 1: 2}, theirs), dice=dice)
    now = match.situation
    most = max(play.result.mine[OFF] for play in legal_plays(now.position, dice))
    chosen = [(await engine.hint(now, 1)).plays[0]]
    chosen += [await engine.decide(match, 0, level) for level in LEVELS]
    assert {now.position.after(play.steps).mine[OFF] for play in chosen} == {most}


async def test_a_hint_ranks_five_plays_and_can_be_stored(engine):
    hint = await engine.hint(Situation(dice=(4, 2)), 1)
    equities = [play.equity for play in hint.plays]
    assert equities == sorted(equities, reverse=True)
    assert (len(equities), write_steps(hint.plays[0].steps)) == (5, "8/4 6/4")
    assert 0.5 < hint.plays[0].chances.win < 0.6
    assert msgspec.json.decode(msgspec.json.encode(hint), type=Hint) == hint


async def test_a_blocked_roll_has_no_plays(engine):
    match = playing(CLOSED_OUT.flipped(), dice=(6, 5))
    assert await engine.hint(match.situation, 1) == Hint()
    for level in LEVELS:
        assert await engine.decide(match, 0, level) == Move(0, ())


async def test_a_winning_play_has_its_exact_value(engine):
    (play,) = (await engine.hint(Situation(SURE_GAMMON, dice=(2, 1)), 1)).plays
    assert (play.equity, play.chances.win_gammon, play.chances.win_backgammon) == (2, 1, 0)


@pytest.mark.parametrize("moment", ["before my roll", "after my roll", "before their roll"])
@pytest.mark.parametrize(
    ("position", "stakes", "win", "answer"),
    [
        (SURE_GAMMON, {}, Win.SINGLE, Refuse),
        (SURE_GAMMON, {}, Win.GAMMON, Accept),
        (SURE_GAMMON, {"cube": Cube(MAX_CUBE, 1)}, Win.SINGLE, Refuse),
        (SURE_SINGLE, {}, Win.SINGLE, Accept),
        (CLOSED_OUT, {}, Win.SINGLE, Refuse),
        (CLOSED_OUT, {}, Win.GAMMON, Accept),
        (SURE_GAMMON, {"length": 5, "score": (3, 0)}, Win.SINGLE, Refuse),
        # A single game wins the match, so the gammon is worth no more.
        (SURE_GAMMON, {"length": 5, "score": (4, 0), "crawford": True}, Win.SINGLE, Accept),
        (SURE_GAMMON, {"length": 5, "score": (1, 0), "cube": Cube(4, 1)}, Win.SINGLE, Accept),
    ],
)
async def test_a_resignation_must_be_worth_playing_on(
    engine, moment, position, stakes, win, answer
):
    if moment == "before their roll":
        match = playing(position.flipped(), turn=1, **stakes)
    else:
        match = playing(position, dice=(2, 1) if moment == "after my roll" else None, **stakes)
    assert await engine.decide(match.after(Offer(1, win)), 0, 1) == answer(0)


@pytest.mark.parametrize(
    ("turns", "answer"), [((0, 0), Accept), ((2, 1), Accept), ((2, 2), Refuse)]
)
async def test_it_agrees_to_cancel_only_at_the_start(engine, turns, answer):
    assert await engine.decide(playing(turns=turns).after(Offer(0, None)), 1, 5) == answer(1)


async def test_it_never_acts_out_of_turn(engine):
    with pytest.raises(EngineError, match="not the computer's turn"):
        await engine.decide(playing(Position.of({6: 2}, {6: 2}), dice=(2, 1)), 1, 5)
