import pytest

from bot.model import DAY
from tests.simulated import options, refusal

pytestmark = pytest.mark.club(engine=True)


async def test_a_game_against_the_computer_in_a_dm_keeps_its_own_record(club):
    me, channel = club.white.user, club.white.user.dm_channel
    club.script.extend([(1, 3), (6, 5)])
    await me.slash("challenge", level=5, length=1)
    await me.click(channel.last_message, label="Start")
    assert "**Computer** played 3-1: `8/5 6/5`" in channel.last_message.content
    await me.select(channel.last_message, [options(channel.last_message)["24/13"]])
    assert "**Computer** played" in channel.last_message.content
    await me.slash("resign", offer="single")
    assert "**Computer** wins the match" in channel.last_message.content
    assert "Ratings" not in channel.last_message.content
    assert "0 won, 1 lost" in (await me.slash("stats")).response.content


async def test_the_computer_refuses_a_cheap_resignation_and_takes_a_bad_double(club):
    club.script.append((3, 1))
    await club.white.slash(club.channel, "challenge", level=4)
    assert "someone else's" in refusal(await club.black.click(club.last(), label="Start"))
    await club.white.click(club.last(), label="Start")
    await club.arrange(({13: 15}, {1: 2}))
    await club.white.slash(club.channel, "resign", offer="single")
    assert "**Computer** refuses" in club.last().content
    await club.white.slash(club.channel, "double")
    assert any("**Computer** takes" in message.content for message in club.channel.history())


async def test_games_against_the_computer_stay_off_the_leaderboard(club):
    await club.white.slash(club.channel, "challenge", level=1, length=1)
    await club.white.click(club.last(), label="Start")
    while min((await club.live()).match.turns) < 2:
        play, *_ = await club.white.autocomplete(club.channel, "move", "play", "")
        await club.white.slash(club.channel, "move", play=play["value"])
    await club.env.advance_time(8 * DAY + 1)  # and walking away from one loses it
    assert "**Computer** wins the match" in club.last().content
    assert "Nobody" in (await club.white.slash(club.channel, "leaderboard")).response.content


async def test_the_computer_resumes_its_turn_after_a_restart(club):
    club.script.append((1, 3))
    await club.white.slash(club.channel, "challenge", level=1)
    await club.bot.app.engine.close()
    await club.white.click(club.last(), label="Start")
    assert "is thinking" in club.last().content
    await club.env.advance_time(100)
    assert sum("keep trying" in message.content for message in club.channel.history()) == 1
    await club.restart()
    await club.env.advance_time(100)
    assert "**Computer** played 3-1" in club.last().content


async def test_one_player_cannot_fill_a_server_with_computer_games(club):
    for number in range(4):
        channel = club.guild.create_text_channel(f"live-{number}")
        club.script.append((3, 1))
        await club.white.slash(channel, "challenge", level=1)
        started = await club.white.click(club.last(channel), label="Start")
    assert "3 games with me" in refusal(started)
