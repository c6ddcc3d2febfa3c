from itertools import pairwise

import pytest

from bot.formats import xgid
from bot.model import MINUTE
from bot.store import solution_rows
from tests.coach_words import chance_and_need
from tests.practice import (
    INTO_THE_MIDDLE,
    blunder,
    engine_in_this_process,  # noqa: F401
    forget,
    rows,
)
from tests.practice_words import comes_back, tells
from tests.simulated import labels, pick, refusal

pytestmark = [pytest.mark.club(engine=True), pytest.mark.usefixtures("engine_in_this_process")]


async def drill(club, player=None):
    answer = await (player or club.white).slash(club.channel, "drill")
    assert answer.ephemeral
    return answer.response


async def test_a_drill_is_ones_own_mistake_and_is_done_with_if_right_at_once(club):
    await blunder(club)
    assert tells(await drill(club, club.black), "no drills")
    page = await drill(club)
    for label in ("8→5", "6→5", "Confirm"):
        await club.white.click(page, label=label)
    assert tells(page, "right")
    assert "**White** makes the 5 point" in page.content
    assert not comes_back(page)
    await club.white.click(page, label="Next drill")
    assert tells(page, "no drills")


async def test_a_missed_drill_comes_back_at_growing_intervals_across_restarts(club):
    await blunder(club)
    page, waits = await drill(club), []
    await pick(club.white, page, "13/9")
    assert tells(page, "wrong")
    assert comes_back(await drill(club)) == comes_back(page)
    await club.restart()
    for _ in range(4):
        waits.append(comes_back(page) - club.env.now().timestamp())
        club.env.backend.advance_clock(waits[-1] + 1)
        await pick(club.white, page := await drill(club), "8/5 6/5")
    assert waits[0] == pytest.approx(10 * MINUTE, abs=5)
    assert all(later > 1.5 * earlier for earlier, later in pairwise(waits))


async def test_each_setting_is_answered_once_and_from_stored_analysis(club):
    await blunder(club)
    first, second = await drill(club), await drill(club)
    club.bot.app.engine.available = False
    await pick(club.white, first, "6/2")
    assert tells(first, "wrong")
    assert tells(refusal(await pick(club.white, second, "8/5 6/5")), "answered")


@pytest.mark.parametrize(("play", "asks"), [("8/5 6/5", 0), ("24/23 6/3", 0), ("13/9", 1)])
async def test_an_answer_that_comes_before_the_engines_is_marked_too(club, monkeypatch, play, asks):
    monkeypatch.setattr(solution_rows, "unsolved", lambda db, mistake_id: None)
    await blunder(club)
    await pick(club.white, page := await drill(club), play)
    assert tells(page, "right" if play == "8/5 6/5" else "wrong")
    assert await rows(club, "solutions") == asks


async def test_a_cube_mistake_is_drilled_with_the_cubes_buttons(club):
    await club.start()
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    await club.black.slash(club.channel, "double")
    await club.white.slash(club.channel, "drop")
    taking, doubling = await drill(club), await drill(club, club.black)
    await club.white.click(taking, label="Take")
    assert tells(taking, "right")
    await club.black.click(doubling, label="Double")
    assert tells(doubling, "wrong")
    has, needs = chance_and_need(doubling)
    assert has < needs


async def test_drills_stay_in_their_server_but_all_reach_a_direct_message(club):
    await blunder(club)
    elsewhere = club.env.create_guild()
    channel, visitor = elsewhere.create_text_channel("a"), elsewhere.add_member(club.white.user)
    assert tells(await visitor.slash(channel, "drill"), "no drills")
    page = (await club.white.user.slash("drill")).response
    await pick(club.white.user, page, "8/5 6/5")
    assert labels(page) == ["Next drill"]


async def test_the_guard_holds_back_a_drill_that_stands_in_a_rated_match(club):
    situation = await blunder(club, INTO_THE_MIDDLE)
    opened = await drill(club)
    await club.start()
    await club.arrange(xgid(situation), dice=(3, 1))
    assert tells(await drill(club), "guarded")
    assert tells(refusal(await pick(club.white, opened, "8/5 6/5")), "guarded")


async def test_forgetting_a_player_erases_their_drills(club):
    await blunder(club)
    first, second = await drill(club), await drill(club)
    await pick(club.white, first, "13/9")
    assert await rows(club, "drills") == 1
    await forget(club, club.white)
    assert await rows(club, "drills") == 0
    assert tells(refusal(await pick(club.white, second, "8/5 6/5")), "gone")
    assert tells(await drill(club), "no drills")
