import discord
import pytest

from bot.model import DAY, HOUR
from tests import words
from tests.simulated import labels, refusal


async def test_one_reminder_then_a_claim_which_leaving_does_not_escape(club):
    await club.start(time=300)
    await club.arrange(turn=1)
    posted = len(club.channel.history())
    await club.env.advance_time(224)
    assert len(club.channel.history()) == posted
    await club.env.advance_time(2)
    assert words.says(club.last(), "reminder")
    assert club.pinged() == [club.black.id]
    assert words.refused(await club.white.slash(club.channel, "claim"), "in time")

    club.guild.remove_member(club.black)
    await club.env.advance_time(HOUR)
    assert len(club.channel.history()) == posted + 2
    assert club.pinged() == [club.white.id]
    await club.white.click(club.last(), label="Claim the match")
    assert "**Black** ran out of time" in club.last().content
    assert "Black **1470**" in club.last().content


async def test_a_late_player_may_still_move_until_the_claim(club):
    await club.start(time=300)
    await club.env.advance_time(400)
    assert "Claim the match" in labels(club.last())
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    assert "Claim the match" not in labels(club.last())
    assert words.refused(await club.white.slash(club.channel, "claim"), "in time")


async def test_neither_an_offer_nor_a_repost_stops_the_clock(club):
    await club.start(time=300)
    await club.env.advance_time(200)
    await club.white.slash(club.channel, "board")
    await club.white.slash(club.channel, "resign", offer="single")
    await club.env.advance_time(101)
    assert not (await club.black.slash(club.channel, "claim")).ephemeral


async def test_nobody_loses_by_time_that_the_bot_was_down(club):
    await club.start(time=300)
    await club.env.advance_time(225)
    await club.restart(down_for=DAY)
    assert words.says(club.last(), "outage")
    assert club.pinged() == [club.white.id]
    await club.env.advance_time(DAY - 5)
    assert words.refused(await club.black.slash(club.channel, "claim"), "in time")
    await club.env.advance_time(6)
    assert not (await club.black.slash(club.channel, "claim")).ephemeral


async def test_nor_by_time_that_the_gateway_was_down(club):
    await club.start(time=300)
    await club.dispatch("shard_disconnect", 0)
    await club.env.advance_time(HOUR)
    await club.dispatch("shard_resumed", 0)
    await club.env.advance_time(DAY - 5)
    assert words.refused(await club.black.slash(club.channel, "claim"), "in time")
    await club.env.advance_time(6)
    assert not (await club.black.slash(club.channel, "claim")).ephemeral


async def test_a_match_that_both_have_left_frees_its_channel(club):
    await club.start(time=300)
    await club.env.advance_time(DAY + 301)
    assert words.says(club.last(), "no result")
    assert not await club.live()


async def test_games_lists_my_turn_first_with_links(club):
    other = club.guild.create_text_channel("other")
    await club.start(players=(club.black, club.white))
    await club.start(players=(club.white, club.watcher), channel=other)
    listed = refusal(await club.white.slash(club.channel, "games"))
    assert listed.index("**Your turn** vs **Watcher**") < listed.index("Their turn vs **Black**")
    assert f"/{club.guild.id}/{other.id}/{club.last(other).id}" in listed


async def test_a_deleted_thread_stops_the_clock_and_the_match_can_be_resumed(club):
    await club.start(thread=True, time=300)
    (thread,) = club.channel.threads
    before = (await club.live(thread)).match
    club.env.backend.delete_channel(thread.id)
    await club.env.advance_time(HOUR)
    assert "`/resume`" in club.last().content
    assert "`/resume`" in refusal(await club.black.slash(club.channel, "games"))

    hidden = {club.white: discord.PermissionOverwrite(view_channel=False)}
    corner = club.guild.create_text_channel("corner", overwrites=hidden)
    assert "could not play here" in refusal(await club.black.slash(corner, "resume"))
    await club.black.slash(club.channel, "resume")
    assert (await club.live()).match == before
    assert words.refused(await club.black.slash(club.channel, "claim"), "in time")
    assert not (await club.white.click(club.last(), label="8→5")).ephemeral


async def test_resume_reopens_an_archived_thread_by_posting_in_it(club):
    await club.start(thread=True)
    (thread,) = club.channel.threads
    before = club.last(thread).id
    await club.black.slash(club.channel, "resume")
    assert club.last(thread).id == before, "a board in use is left alone"
    club.bot.get_channel(thread.id).archived = True
    answer = refusal(await club.black.slash(club.channel, "resume"))
    assert club.last(thread).id != before
    assert answer.endswith(f"/{thread.id}")


async def test_a_turn_whose_reply_failed_is_posted_unasked_with_one_nonce(club):
    await club.start()
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    await club.env.advance_time(31)
    assert words.plays(club.last()) == ["8/5 6/5"]
    assert club.pinged() == [club.black.id]
    posts = [r for r in club.env.http_requests if r.path.endswith("/messages")]
    assert len(posts) == 3
    assert len({post.json["nonce"] for post in posts}) == 1


@pytest.mark.parametrize(("used", "left"), [(100, DAY), (290, DAY), (310, 0)])
async def test_a_lost_thread_costs_nothing_to_a_player_who_was_in_time(club, used, left):
    await club.start(thread=True, time=300)
    await club.env.advance_time(used)
    club.env.backend.delete_channel(club.channel.threads[0].id)
    await club.env.advance_time(HOUR)
    (choice,) = await club.black.autocomplete(club.channel, "resume", "match", "white")
    await club.black.slash(club.channel, "resume", match=choice["name"])
    if left:
        await club.env.advance_time(left - 1)
        assert words.refused(await club.black.slash(club.channel, "claim"), "in time")
        await club.env.advance_time(2)
    assert not (await club.black.slash(club.channel, "claim")).ephemeral
