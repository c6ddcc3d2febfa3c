from functools import partial

import pytest

from bot.chat import venues
from bot.formats import xgid
from bot.model import MINUTE
from bot.rules import Position, Ruleset, Situation
from tests.coach_words import advised, chance_and_need, decisions, tells
from tests.practice import engine_in_this_process, rows  # noqa: F401
from tests.simulated import refusal
from tests.words import refused, text

pytestmark = [pytest.mark.club(engine=True), pytest.mark.usefixtures("engine_in_this_process")]

MIDDLE = {24: 1, 20: 2, 13: 3, 8: 2, 7: 2, 6: 3, 4: 2}, {22: 2, 13: 4, 9: 1, 8: 2, 6: 4, 3: 2}


async def analyse(club, player, situation):
    shown = (await player.slash(club.channel, "position", id=xgid(situation))).response
    return await player.click(shown, label="Analyse")


async def test_a_hint_is_private_says_why_and_is_announced_in_an_unrated_game(club):
    await club.start(rated=False)
    assert refused(await club.black.slash(club.channel, "hint"), "not your turn")
    hint = await club.white.slash(club.channel, "hint")
    assert advised(refusal(hint)) == ("White", "8/5 6/5")
    assert "makes the 5 point" in text(hint)
    assert hint.response.attachments
    assert tells(club.last(), "hint taken")


@pytest.mark.parametrize(
    ("checkers", "doubled", "advice", "enough"),
    [
        (({6: 1}, {1: 1}), False, ("White", "double"), True),
        (({6: 2}, {1: 1}), False, ("White", "roll"), False),
        (({5: 1}, {1: 1}), True, ("Black", "drop"), False),
        (({5: 1, 2: 1}, {1: 1}), True, ("Black", "take"), True),
    ],
)
async def test_a_cube_hint_gives_ones_own_chance_beside_the_need(
    club, checkers, doubled, advice, enough
):
    await club.start(rated=False)
    await club.arrange(checkers, doubled=doubled)
    hint = await (await club.to_act()).slash(club.channel, "hint")
    chance, need = chance_and_need(hint)
    assert (advised(hint), chance >= need) == (advice, enough)
    assert "score" not in text(hint)  # a single game has none


async def test_the_jacoby_rule_turns_too_good_into_a_double(club):
    closed_out = Position.of({6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}, {25: 3, 13: 4, 8: 3, 6: 5})
    assert advised(await analyse(club, club.white, Situation(closed_out)))[1] == "too"
    hint = await analyse(club, club.white, Situation(closed_out, rules=Ruleset(jacoby=True)))
    assert advised(hint)[1] == "double"
    assert tells(hint, "jacoby")


async def test_a_decision_made_with_a_hint_counts_in_no_pr(club):
    await club.start((3, 1), (4, 2), rated=False)
    await club.white.slash(club.channel, "hint")
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    await club.black.slash(club.channel, "double")
    await club.white.slash(club.channel, "drop")
    report = await club.white.click(club.last(), label="Report")
    assert decisions(report) == {"White": 1, "Black": 1}


async def test_where_the_bot_can_only_reply_a_hint_is_announced_by_its_own_command(
    club, monkeypatch
):
    monkeypatch.setattr(venues, "Venue", partial(venues.Venue, replies_only=True))
    await club.start(rated=False)
    await club.env.advance_time(15 * MINUTE)
    assert advised(refusal(await club.white.slash(club.channel, "hint"))) == ("White", "8/5 6/5")
    assert tells(club.last(), "hint taken")


async def test_a_hint_that_the_opponent_cannot_hear_of_is_not_given_and_marks_nothing(club):
    await club.start(rated=False)
    club.env.inject_error("POST", "/channels/*", status=403, code=50013)
    other = club.guild.create_text_channel("other")
    shown = (await club.white.slash(other, "position", id=xgid(Situation(dice=(3, 1))))).response
    await club.env.advance_time(15 * MINUTE)
    assert tells(refusal(await club.white.click(shown, label="Analyse")), "untold")
    assert not await rows(club, "helped")


async def test_nothing_helps_near_the_board_of_ones_own_rated_match(club):
    await club.start()
    assert tells(refusal(await club.white.slash(club.channel, "hint")), "no hints")
    assert advised(await analyse(club, club.white, Situation(dice=(3, 1))))[1] == "8/5 6/5"
    await club.arrange(MIDDLE, dice=(3, 1))
    nudged = Position.of(MIDDLE[0], MIDDLE[1] | {9: 0, 8: 3})
    disguised = Situation(nudged, turn=1, dice=(3, 1), score=(2, 3), length=9)
    assert tells(refusal(await analyse(club, club.white, disguised)), "guarded")
    assert advised(await analyse(club, club.watcher, disguised))

    other = club.guild.create_text_channel("other")
    await club.start(players=(club.white, club.watcher), channel=other, rated=False)
    await club.arrange(MIDDLE, other, dice=(3, 1))
    assert tells(refusal(await club.white.slash(other, "hint")), "guarded")


async def test_position_refuses_an_impossible_id_with_its_cause(club):
    sixteen = "XGID=-b----F-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
    assert "16 checkers" in refusal(await club.white.slash(club.channel, "position", id=sixteen))
