"""Verdicts, from the real engine."""

from itertools import product
from statistics import fmean

import msgspec
import pytest
from msgspec.structs import astuple, replace

from bot.coach.report import build_report
from bot.engine import BLUNDER, ERROR, Verdict
from bot.formats import Entry, read_match
from bot.rules import Cube, Position, Ruleset, Situation, Step, legal_plays, parse_play, write_steps
from bot.rules.actions import Double, Drop, Move, Take
from tests.engine.positions import CLOSED_OUT, FIVE_AND_THREE, FOUR_AND_ONE, TWO_ON_THE_TWO
from tests.samples import DATA

pytestmark = pytest.mark.asyncio(loop_scope="session")


def played(situation, text=None):
    position, dice = situation.position, situation.dice
    plays = [parse_play(text, position, dice)] if text else legal_plays(position, dice)
    return Entry(situation, Move(situation.turn, plays[0].steps if plays else ()))


async def test_the_best_play_loses_nothing(engine):
    verdict = await engine.judge(played(Situation(dice=(3, 1)), "8/5 6/5"))
    assert (verdict.play_loss, verdict.best) == (0, ())
    assert (verdict.made_chances, verdict.best_chances, verdict.cube) == (None, None, None)
    assert verdict.chance == pytest.approx(0.55, abs=0.01)


async def test_a_blunder_costs_what_a_hint_says_and_names_the_best_play(engine):
    situation = Situation(turn=1, dice=(1, 3))
    best, second, *_ = (await engine.hint(situation, 1)).plays
    verdict = await engine.judge(played(situation, write_steps(second.steps)))
    assert verdict.best == best.steps
    assert verdict.play_loss == pytest.approx(best.equity - second.equity, abs=0.02)
    assert verdict.play_loss > BLUNDER
    assert astuple(verdict.best_chances) == pytest.approx(astuple(best.chances), abs=0.01)
    assert astuple(verdict.made_chances) == pytest.approx(astuple(second.chances), abs=0.01)
    assert msgspec.json.decode(msgspec.json.encode(verdict), type=Verdict) == verdict


@pytest.mark.parametrize(
    ("file", "game", "at", "best"),
    [("studio-10.txt", 1, 22, "22/16*"), ("studio-10.txt", 2, 17, "22/16 8/7")],
)
async def test_an_error_is_found_where_the_bare_network_misjudges_the_best_play(
    engine, shared, file, game, at, best
):
    record = read_match((shared / "real-matches" / file).read_bytes())
    verdict = await engine.judge(record.games[game].entries[at])
    assert write_steps(verdict.best) == best
    assert verdict.play_loss > 3 * ERROR


async def test_errors_agree_with_the_full_search_of_a_hint(engine):
    record = read_match((DATA / "selfplay" / "selfplay-02.mat").read_bytes())
    plays = [entry for entry in record.games[0].entries[:20] if isinstance(entry.action, Move)]
    gaps = []
    for entry, verdict in zip(plays, await engine.judge_all(plays, user=1), strict=True):
        if (verdict.play_loss or 0) >= ERROR:
            now = entry.situation
            hinted = (await engine.hint(now, 1)).plays
            equities = {now.position.after(play.steps): play.equity for play in hinted}
            best = equities[now.position.after(verdict.best)]
            assert best > hinted[0].equity - ERROR
            if made := equities.get(now.position.after(entry.action.steps)):
                assert best > made
                gaps.append(abs(best - made - verdict.play_loss))
    assert len(gaps) >= 3
    assert fmean(gaps) < 0.015


async def test_nobody_could_have_doubled_before_the_opening_roll(engine):
    entry = played(Situation(dice=(3, 1), length=5, score=(2, 4)), "8/5 6/5")
    assert (await engine.judge(entry)).cube_loss is None


async def test_the_luck_of_an_opening_roll_includes_going_first(engine):
    verdict = await engine.judge(played(Situation(dice=(3, 1)), "8/5 6/5"))
    assert verdict.luck == pytest.approx(0.22, abs=0.02)


@pytest.mark.parametrize(
    "stakes",
    [
        {},
        {"cube": Cube(2, 1)},
        {"length": 7, "score": (1, 4)},
        {"length": 5, "score": (3, 3)},
        {"rules": Ruleset(jacoby=True)},
        {"rules": Ruleset(cube=False)},
        {"rules": Ruleset(cube=False), "length": 5, "score": (3, 1)},
    ],
)
@pytest.mark.parametrize("turn", [0, 1])
async def test_luck_averages_nothing_over_all_rolls(engine, stakes, turn):
    position = Position.of({9: 1, 6: 2, 5: 2}, {18: 1, 4: 2})
    situation = Situation(position.flipped() if turn else position, turn, **stakes)
    entries = [played(replace(situation, dice=dice)) for dice in product(range(1, 7), repeat=2)]
    luck = [verdict.luck for verdict in await engine.judge_all(entries, user=1)]
    assert fmean(luck) == pytest.approx(0, abs=0.001)
    assert max(luck) - min(luck) > 0.2


@pytest.mark.parametrize("stakes", [{"score": (2, 3)}, {"score": (1, 4), "crawford": True}])
async def test_a_middling_opening_roll_is_little_luck_at_any_score(engine, stakes):
    throws = [Situation(turn=seat, dice=(5, 2), length=5, **stakes) for seat in (0, 1)]
    for verdict in await engine.judge_all([played(now, "24/22 13/8") for now in throws], user=1):
        assert abs(verdict.luck) < 0.08


async def test_forced_and_blocked_rolls_are_no_decisions(engine):
    for position in (TWO_ON_THE_TWO, CLOSED_OUT.flipped()):
        verdict = await engine.judge(played(Situation(position, dice=(6, 5), cube=Cube(2, 1))))
        assert (verdict.play_loss, verdict.cube_loss) == (None, None)


async def test_a_roll_that_should_have_been_a_double(engine):
    verdict = await engine.judge(played(Situation(TWO_ON_THE_TWO, turn=1, dice=(6, 5))))
    assert verdict.cube_loss == pytest.approx(16 / 36, abs=0.001)
    assert verdict.luck == pytest.approx(20 / 36, abs=0.001)
    assert verdict.chance == 0
    assert verdict.cube == (await engine.hint(Situation(TWO_ON_THE_TWO, turn=1), 1)).cube


async def test_a_plain_no_double_is_no_decision(engine):
    verdict = await engine.judge(played(Situation(FIVE_AND_THREE, dice=(6, 5))))
    assert verdict.cube_loss is None


@pytest.mark.parametrize(
    ("position", "action", "loss", "chance"),
    [
        (TWO_ON_THE_TWO, Double(0), 0, 26 / 36),
        (FIVE_AND_THREE, Double(0), 8 / 36, 14 / 36),
        (TWO_ON_THE_TWO, Take(1), 0, 26 / 36),
        (TWO_ON_THE_TWO, Drop(1), 4 / 36, 1),
        (FOUR_AND_ONE, Take(1), 8 / 36, 29 / 36),
        (FOUR_AND_ONE, Drop(1), 0, 1),
    ],
)
async def test_cube_losses(engine, position, action, loss, chance):
    situation = Situation(position, doubled=not isinstance(action, Double))
    verdict = await engine.judge(Entry(situation, action))
    assert (verdict.cube_loss, verdict.chance) == pytest.approx((loss, chance), abs=0.001)
    assert verdict.cube == ((await engine.hint(situation, 1)).cube if loss else None)


async def test_in_a_match_the_chance_is_of_winning_the_match(engine):
    situation = Situation(TWO_ON_THE_TWO, turn=1, doubled=True, length=5, score=(3, 3))
    assert (await engine.judge(Entry(situation, Take(0)))).chance == pytest.approx(
        10 / 36, abs=0.001
    )
    assert (await engine.judge(Entry(situation, Drop(0)))).chance == pytest.approx(0.323, abs=0.001)


@pytest.mark.parametrize("flaw", ["illegal", "unrecorded"])
async def test_a_flawed_entry_counts_in_no_pr(engine, flaw):
    roll = Situation(TWO_ON_THE_TWO, dice=(6, 5))
    crawford = Situation(FIVE_AND_THREE, length=3, score=(0, 2), crawford=True)
    for entry in (Entry(roll, Move(0, (Step(9, 1),)), flaw), Entry(crawford, Double(0), flaw)):
        verdict = await engine.judge(entry)
        assert (verdict.play_loss, verdict.cube_loss) == (None, None)


async def test_a_game_of_gnubg_is_judged_strong_in_any_order(engine):
    record = read_match((DATA / "selfplay" / "selfplay-00.mat").read_bytes())
    del record.games[1:]
    entries, told = record.games[0].entries, []
    verdicts = await engine.judge_all(entries, user=1, progress=lambda *step: told.append(step))
    assert told == [(done + 1, len(entries)) for done in range(len(entries))]
    assert max(player.overall.pr for player in build_report(record, verdicts).players) < 10
    assert [await engine.judge(entry) for entry in entries[9::-1]] == verdicts[9::-1]
