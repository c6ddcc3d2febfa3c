"""Files with the quirks of real ones, sent to `/analyse`."""

import pytest

from bot.formats import read_file, xgid
from bot.rules import Position
from tests.coach_words import tells
from tests.formats.binary_files import signed
from tests.formats.test_odd_files import odd
from tests.formats.test_saved_positions import xgp
from tests.practice import engine_in_this_process, rows  # noqa: F401
from tests.simulated import labels, refusal

pytestmark = [pytest.mark.club(engine=True), pytest.mark.usefixtures("engine_in_this_process")]


async def send(club, name):
    return await club.white.slash(club.channel, "analyse", file=(name, odd(name)))


async def test_a_saved_position_gets_what_its_id_gets_and_leaves_no_report(club):
    position_id = xgid(read_file(odd("position-blank.xgp")))
    pasted = (await club.white.slash(club.channel, "position", id=position_id)).response
    sent = (await send(club, "position-blank.xgp")).response
    assert (sent.content, labels(sent)) == (pasted.content, labels(pasted))
    assert sent.attachments
    assert "should **roll**" in refusal(await club.white.click(sent, label="Analyse"))
    assert not await rows(club, "reports")


async def test_a_saved_position_from_a_rated_match_gets_no_advice(club):
    await club.start()
    await club.arrange([{6: 5, 5: 5, 4: 5}, {6: 5, 3: 5, 2: 5}])
    file = xgp(board=signed(Position.of({6: 5, 5: 5, 4: 5}, {6: 5, 3: 5, 2: 5})))
    sent = (await club.white.slash(club.channel, "analyse", file=("a.xgp", file))).response
    assert tells(await club.white.click(sent, label="Analyse"), "guarded")


async def test_a_site_s_game_is_reported_with_its_winner(club):
    assert "**ann** beat **bo** 1-0" in (await send(club, "site-nackgammon.sgf")).response.content
