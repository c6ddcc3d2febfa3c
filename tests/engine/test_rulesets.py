"""The Jacoby rule, play without the cube and Nackgammon, from the real engine."""

import json
from random import Random

import pytest

from bot.engine import BLUNDER
from bot.formats import Entry, read_position
from bot.rules import Cube, Match, Position, Ruleset, Situation, Win, legal_plays, parse_play
from bot.rules.actions import Accept, Double, Move, Offer, Refuse, Roll
from tests.engine.positions import CLOSED_OUT, FOUR_AND_ONE, SURE_GAMMON, playing
from tests.samples import DATA, random_action, random_dice

pytestmark = pytest.mark.asyncio(loop_scope="session")

JACOBY, NO_CUBE, NACK = Ruleset(jacoby=True), Ruleset(cube=False), Ruleset(variant="nackgammon")


async def equity(engine, position, **stakes):
    return (await engine.hint(Situation(position, **stakes), 1)).cube.no_double


async def test_under_the_jacoby_rule_nothing_is_too_good_to_double(engine):
    match = playing(CLOSED_OUT, rules=JACOBY)
    advice = (await engine.hint(match.situation, 1)).cube
    assert (advice.should_double, advice.should_take, advice.too_good) == (True, False, False)
    assert await engine.decide(match, 0, 5) == Double(0)
    doubled = [Entry(Situation(CLOSED_OUT, rules=r), Double(0)) for r in (JACOBY, Ruleset())]
    right, wrong = await engine.judge_all(doubled, user=1)
    assert right.cube_loss == 0
    assert wrong.cube_loss > BLUNDER


async def test_pasted_ids_get_the_cube_verdicts_of_gnubg(engine):
    lines = (DATA / "pasted-ids.jsonl").read_bytes().splitlines()
    cases = [case for case in map(json.loads, lines) if "cube" in case]
    found = []
    for case in cases:
        advice = (await engine.hint(read_position(case["pasted"]), 1)).cube
        found.append((advice.should_double, advice.should_take, advice.too_good))
    verdicts = {"double, drop": (True, False, False), "too good": (False, False, True)}
    assert found == [verdicts[case["cube"]] for case in cases] != []


@pytest.mark.parametrize(("cube", "worth"), [(Cube(), 1), (Cube(2, 0), 2)])
async def test_under_the_jacoby_rule_a_gammon_counts_once_the_cube_is_turned(engine, cube, worth):
    hint = await engine.hint(Situation(SURE_GAMMON, dice=(2, 1), cube=cube, rules=JACOBY), 1)
    assert hint.plays[0].equity == worth


async def test_without_the_cube_equity_is_the_points_expected(engine):
    advice = (await engine.hint(Situation(CLOSED_OUT, rules=NO_CUBE), 1)).cube
    odds = advice.chances
    gammons = odds.win_gammon + odds.win_backgammon - odds.lose_gammon - odds.lose_backgammon
    assert advice.no_double == pytest.approx(2 * odds.win - 1 + gammons, abs=0.001)
    assert (advice.may_double, advice.take_point, advice.double_point) == (False, None, None)


@pytest.mark.parametrize("stakes", [{}, {"length": 7, "score": (2, 3)}])
async def test_without_the_cube_nobody_fears_a_double_or_misses_one(engine, stakes):
    losing = Position.of({6: 2, 5: 1}, {4: 1, 1: 1})
    assert await equity(engine, losing, rules=NO_CUBE, **stakes) > await equity(
        engine, losing, **stakes
    )
    now = Situation(FOUR_AND_ONE, dice=(2, 1), rules=NO_CUBE, **stakes)
    play = legal_plays(now.position, now.dice)[0]
    assert (await engine.judge(Entry(now, Move(0, play.steps)))).cube_loss is None


@pytest.mark.parametrize(
    ("score", "chance"),
    # A gammon from 3-3 wins; from 2-4 it ties. From 1-4 it leaves two to get before they get one:
    # a gammon in 13.8% of games, or a single win in 36.2% and then an even game.
    [((3, 3), 1), ((2, 4), 0.5), ((1, 4), 0.138 + 0.362 / 2)],
)
async def test_a_match_without_the_cube_has_its_own_match_chances(engine, score, chance):
    now = Situation(SURE_GAMMON, dice=(2, 1), length=5, score=score, rules=NO_CUBE)
    (play,) = legal_plays(now.position, now.dice)
    assert (await engine.judge(Entry(now, Move(0, play.steps)))).chance == pytest.approx(chance)


@pytest.mark.parametrize(
    ("stakes", "answer"),
    [
        ({"rules": JACOBY}, Accept),
        ({"rules": JACOBY, "cube": Cube(2, 0)}, Refuse),
        ({"rules": NO_CUBE}, Refuse),
        ({"rules": NO_CUBE, "length": 5, "score": (3, 3)}, Refuse),
        ({"rules": NO_CUBE, "length": 5, "score": (4, 3)}, Accept),
    ],
)
async def test_resigning_a_single_game_is_enough_only_where_gammons_do_not_count(
    engine, stakes, answer
):
    match = playing(CLOSED_OUT, **stakes).after(Offer(1, Win.SINGLE))
    assert await engine.decide(match, 0, 5) == answer(0)


async def test_nackgammon_opens_from_its_own_position(engine):
    now = Situation(NACK.start, dice=(3, 1), length=5, score=(2, 4), rules=NACK)
    verdict = await engine.judge(
        Entry(now, Move(0, parse_play("8/5 6/5", NACK.start, (3, 1)).steps))
    )
    assert (verdict.play_loss, verdict.cube_loss) == (0, None)
    assert verdict.luck > 0


async def test_the_computer_plays_a_match_of_nackgammon_without_the_cube(engine):
    rng, match = Random(1), Match.to(2, Ruleset(cube=False, variant="nackgammon"))
    while not match.over:
        seat = match.situation.to_act
        if match.between_games:
            action = random_action(match, rng)
        else:
            action = await engine.decide(match, seat, 4)
        match = match.after(action or Roll(seat, random_dice(rng)))
    assert max(match.situation.score) >= 2
