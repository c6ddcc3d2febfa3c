import discord
import pytest

from bot.model import DAY, HOUR
from tests import words
from tests.simulated import labels, names, refusal


async def test_a_challenge_shows_its_terms_and_starts_on_accept(club):
    await club.white.slash(club.channel, "challenge", opponent=club.black, length=5, time=300)
    posted = club.last()
    assert "**Match to 5** · rated · 5 minutes a turn" in posted.content
    assert labels(posted) == ["Accept", "Decline", "Withdraw"]
    assert club.pinged() == [club.black.id]
    assert "is for" in refusal(await club.watcher.click(posted, label="Accept"))
    assert "your own" in refusal(await club.white.slash(club.channel, "accept"))

    club.script.extend([(4, 4), (2, 5)])
    await club.black.slash(club.channel, "accept")
    assert "**White** threw 2, ⚫\u00a0**Black** threw 5 (after ties of 4-4)" in club.last().content
    assert words.called(club.last()) == (club.black.id, "5-2")
    closed = next(message for message in club.channel.history() if message.id == posted.id)
    assert "Accepted" in closed.content
    assert not closed.components


async def test_anyone_may_accept_an_open_challenge_but_not_decline_it(club):
    await club.white.slash(club.channel, "challenge")
    assert words.refused(await club.black.slash(club.channel, "decline"), "no challenge")
    await club.watcher.click(club.last(), label="Accept")
    assert names(await club.live()) == ("White", "Watcher")


@pytest.mark.parametrize(("who", "status"), [("black", "Declined"), ("white", "Withdrawn")])
async def test_calling_off_works_only_for_the_player_whose_button_it_is(club, who, status):
    posted = (await club.white.slash(club.channel, "challenge", opponent=club.black)).response
    player, label = getattr(club, who), "Decline" if who == "black" else "Withdraw"
    for other in {club.white, club.black, club.watcher} - {player}:
        assert (await other.click(posted, label=label)).ephemeral
    await player.click(posted, label=label)
    assert status in club.message(posted).content
    assert club.pinged() == ([club.white.id] if who == "black" else [])
    assert words.refused(await club.black.slash(club.channel, "accept"), "no challenge")


async def test_who_cannot_be_challenged(club):
    other_bot = club.guild.add_member(club.env.create_user("Other", bot=True))
    hidden = {club.black: discord.PermissionOverwrite(view_channel=False)}
    private = club.guild.create_text_channel("private", overwrites=hidden)
    for channel, opponent, cause in (
        (club.channel, club.white, "yourself"),
        (club.channel, other_bot, "Other bots"),
        (private, club.black, "cannot see this channel"),
    ):
        assert cause in refusal(await club.white.slash(channel, "challenge", opponent=opponent))


async def test_a_challenge_never_blocks_the_channel_and_expires_after_a_day(club):
    await club.watcher.slash(club.channel, "challenge")
    waiting = club.last()
    await club.win(club.white, club.black)
    await club.env.advance_time(DAY + 1)
    expired = next(message for message in club.channel.history() if message.id == waiting.id)
    assert "Expired" in expired.content
    assert not expired.components
    assert words.refused(await club.black.slash(club.channel, "accept"), "no challenge")


async def test_a_busy_channel_says_who_is_playing_and_offers_a_thread(club):
    await club.start()
    busy = await club.watcher.slash(club.channel, "challenge", opponent=club.white, length=3)
    assert "**White** and **Black** are playing here" in refusal(busy)
    await club.watcher.click(busy.response, label="Play in a thread")
    await club.white.click(club.last(), label="Accept")
    (thread,) = club.channel.threads
    assert thread.name == "Watcher vs White"
    assert "Game 1" in club.last(thread).content
    assert (await club.live(thread)).terms.length == 3
    assert names(await club.live()) == ("White", "Black")


async def test_a_challenge_accepted_after_the_channel_filled_can_go_to_a_thread(club):
    await club.watcher.slash(club.channel, "challenge")
    waiting = club.last()
    await club.start()
    busy = await club.black.click(waiting, label="Accept")
    await club.black.click(busy.response, label="Play in a thread")
    assert names(await club.live(club.channel.threads[0])) == ("Watcher", "Black")


@pytest.mark.parametrize(
    ("permission", "name", "thread"),
    [
        ("send_messages", "Send Messages", False),
        ("attach_files", "Attach Files", False),
        ("create_public_threads", "Create Public Threads", True),
    ],
)
async def test_a_missing_permission_is_named(club, permission, name, thread):
    denied = {club.bot.user: discord.PermissionOverwrite(**{permission: False})}
    channel = club.guild.create_text_channel("closed", overwrites=denied)
    assert name in refusal(await club.white.slash(channel, "challenge", thread=thread))


async def test_a_rematch_is_on_the_same_terms_and_starts_when_both_ask(club):
    await club.win(club.white, club.black, rated=False)
    ended = club.last()
    assert "Only its players" in refusal(await club.watcher.click(ended, label="Rematch"))
    await club.black.click(ended, label="Rematch")
    assert "unrated" in club.last().content
    assert "already asked" in refusal(await club.black.click(ended, label="Rematch"))
    await club.white.click(ended, label="Rematch")
    assert names(await club.live()) == ("Black", "White")


async def test_nobody_can_be_pestered_with_challenges(club):
    for _ in range(5):
        await club.white.slash(club.channel, "challenge", opponent=club.black)
        await club.white.slash(club.channel, "decline")
    again = await club.white.slash(club.channel, "challenge", opponent=club.black)
    assert "5 times in an hour" in refusal(again)
    await club.env.advance_time(HOUR)
    assert not (await club.white.slash(club.channel, "challenge", opponent=club.black)).ephemeral


async def test_open_challenges_are_limited(club):
    for number in range(10):
        await club.white.slash(club.guild.create_text_channel(f"c{number}"), "challenge")
    assert "10 challenges open" in refusal(await club.white.slash(club.channel, "challenge"))


async def test_without_the_engine_the_bot_says_how_to_enable_it(club):
    assert '".[engine]"' in refusal(await club.white.slash(club.channel, "challenge", level=3))
