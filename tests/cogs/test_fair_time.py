"""Nobody loses on time who could not move."""

import pytest

from bot.model import DAY, HOUR
from bot.store import StorageError
from bot.store.backup import back_up
from tests import words
from tests.words import refused


async def claim(club, channel=None):
    return await club.black.slash(channel or club.channel, "claim")


async def test_a_player_who_is_denied_the_channel_keeps_their_turn_and_can_move_the_match(club):
    other = club.guild.create_text_channel("other")
    await club.start(time=300)
    await club.deny(club.channel, club.white)
    await club.env.advance_time(400)
    assert refused(await claim(club), "locked out")
    await club.env.advance_time(400)
    await club.white.slash(other, "resume")
    assert words.called(club.last(other)) == (club.white.id, "3-1")
    assert not await club.live()
    await club.env.advance_time(295)
    assert refused(await claim(club, other), "in time")
    await club.env.advance_time(10)
    assert words.winner(await claim(club, other)) == "Black"


async def test_time_that_the_database_was_locked_is_given_back(club, monkeypatch):
    async def locked(*arguments):
        raise StorageError("database is locked")

    await club.start(time=300)
    await club.env.advance_time(290)
    with monkeypatch.context() as patch:
        patch.setattr(club.database, "write", locked)
        assert refused(await club.white.slash(club.channel, "move", play="8/5 6/5"), "not saved")
        await club.env.advance_time(60)
    assert refused(await claim(club), "in time")
    assert words.says(club.last(), "outage")
    assert words.deadline(club.last()) == pytest.approx(club.env.now().timestamp() + 300, abs=2)
    await club.env.advance_time(301)
    assert words.winner(await claim(club)) == "Black"


@pytest.mark.parametrize(
    ("pace", "used", "down", "told", "left"),
    [
        (300, 230, 16 * HOUR, True, DAY),
        (300, 230, 20, True, 300),
        (300, 100, 20, False, 200),
        (DAY, 20 * HOUR, 60, False, 4 * HOUR),
        (DAY, DAY - 70, 60, True, 300),
        (DAY, HOUR, 60, False, 23 * HOUR),
        (DAY, HOUR, 16 * HOUR, True, 23 * HOUR),
        (DAY, DAY - 70, 16 * HOUR, True, 6 * HOUR),
        (DAY, DAY - 70, 2 * DAY, True, DAY),
        (300, 310, DAY, False, 0),
    ],
)
async def test_after_a_stop_a_player_is_told_and_has_time_that_they_can_use(
    club, pace, used, down, told, left
):
    await club.start(time=pace)
    await club.env.advance_time(used)
    await club.restart(down_for=down)
    assert words.says(club.last(), "outage") == told
    if left:
        assert not told or club.pinged() == [club.white.id]
        await club.env.advance_time(left - 5)
        assert refused(await claim(club), "in time")
        await club.env.advance_time(10)
    assert words.winner(await claim(club)) == "Black"


async def test_on_a_host_that_runs_four_hours_a_day_a_turn_still_runs_out(club):
    await club.start(time=300)
    for _ in range(60):
        await club.restart(down_for=20 * HOUR)
        await club.env.advance_time(4 * HOUR)
        if words.says(club.last(), "late"):
            break
    assert words.winner(await claim(club)) == "Black"


async def test_a_challenge_lasts_a_day_by_the_calendar(club):
    posted = (await club.white.slash(club.channel, "challenge")).response
    await club.restart(down_for=DAY + 1)
    assert "Expired" in club.message(posted).content


@pytest.mark.parametrize("used", [100, 400])
async def test_a_restore_tells_both_players_and_reuses_nothing(club, used):
    other = club.guild.create_text_channel("other")
    await club.start(time=300)
    await club.env.advance_time(used)
    backup = back_up(club.database.path)
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    lost_turn = club.last()
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50013, times=None)
    await club.win(club.watcher, club.white, other)
    lost_match = club.last(other)
    lost_challenge = (await club.watcher.slash(other, "challenge")).response

    await club.restore(backup)
    assert words.says(club.last(), "restored")
    assert set(club.pinged()) == {club.white.id, club.black.id}
    await club.env.advance_time(DAY - 5)
    assert refused(await claim(club), "in time")

    await club.white.slash(club.channel, "move", play="24/23 13/10")
    assert refused(await club.black.click(lost_turn, label="Roll"), "stale")
    await club.win(club.white, club.black, other)
    await club.white.slash(other, "challenge")
    assert not (await club.watcher.click(lost_match, label="Download")).response.attachments
    assert (await club.black.click(lost_challenge, label="Accept")).ephemeral


async def test_letting_a_player_back_in_just_before_the_claim_gains_nothing(club):
    club.guild.create_text_channel("other")
    await club.start(time=300)
    await club.deny(club.channel, club.white)
    await club.env.advance_time(400)
    await club.deny(club.channel, club.white, denied=False)
    assert refused(await claim(club), "locked out")
    assert club.pinged() == [club.white.id]
    await club.env.advance_time(301)
    assert words.winner(await claim(club)) == "Black"


async def test_giving_up_every_channel_of_the_server_is_no_escape(club):
    await club.start(time=300)
    await club.deny(club.channel, club.white)
    await club.env.advance_time(400)
    assert words.winner(await claim(club)) == "Black"


async def test_a_channel_hidden_from_the_bot_says_nothing_of_its_players(club):
    await club.start(time=300)
    await club.env.advance_time(400)
    await club.deny(club.channel, club.bot.user)
    assert refused(await claim(club), "locked out")


async def test_removing_the_bot_stops_the_clock(club):
    await club.start(time=300)
    await club.env.advance_time(250)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    await club.dispatch("guild_remove", club.bot.get_guild(club.guild.id))
    await club.env.advance_time(HOUR)
    assert refused(await claim(club), "in time")


async def test_routine_reconnections_neither_ping_nor_stretch_a_long_turn(club):
    await club.start()
    for _ in range(8):
        await club.env.advance_time(3 * HOUR + 100)
        await club.dispatch("shard_disconnect", 0)
        await club.dispatch("shard_resumed", 0)
    assert len(club.channel.history()) == 4, "the challenge, the turn, its reminder and its limit"
    assert words.winner(await claim(club)) == "Black"


async def test_a_match_outlasts_a_bot_that_is_down_for_months(club):
    await club.start()
    await club.restart(down_for=100 * DAY)
    assert words.says(club.last(), "outage")
    await club.env.advance_time(23 * HOUR)
    assert refused(await claim(club), "in time")
