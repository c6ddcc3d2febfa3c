"""Answers that name the true cause, and tell the people who need to know."""

import discord
import pytest

from bot.chat.venues import invite_link
from bot.model import DAY
from bot.store import settings_rows
from tests import words
from tests.simulated import controls, labels, options, refusal
from tests.words import refused


@pytest.mark.parametrize(("command", "cube"), [("accept", 2), ("decline", None)])
async def test_accept_and_decline_answer_a_double(club, command, cube):
    await club.watcher.slash(club.channel, "challenge", opponent=club.white)
    await club.start()
    await club.arrange()
    await club.white.slash(club.channel, "double")
    await club.black.slash(club.channel, command)
    live = await club.live()
    assert (live and live.match.situation.cube.value) == cube


async def test_with_both_a_double_and_a_challenge_waiting_decline_asks_which(club):
    await club.watcher.slash(club.channel, "challenge", opponent=club.black)
    await club.start()
    await club.arrange(doubled=True)
    assert "Both a double and a challenge" in refusal(
        await club.black.slash(club.channel, "decline")
    )


async def test_each_answer_to_an_offer_is_its_own_players_and_the_maker_hears_of_it(club):
    await club.start()
    await club.black.slash(club.channel, "cancel")
    assert (await club.white.click(club.last(), label="Withdraw")).ephemeral
    assert (await club.black.click(club.last(), label="Refuse")).ephemeral
    await club.white.click(club.last(), label="Refuse")
    assert club.pinged() == [club.black.id]

    await club.white.slash(club.channel, "move", play="8/5 6/5")
    await club.white.slash(club.channel, "cancel")
    await club.black.slash(club.channel, "roll")
    assert words.says(club.last(), "lapsed")
    assert club.pinged() == [club.white.id]


async def test_the_resign_menu_offers_only_what_would_work(club):
    await club.start()
    await club.white.slash(club.channel, "cancel")
    for _ in ("while an offer waits", "once this turn's offer is used"):
        assert labels((await club.white.slash(club.channel, "resign")).response) == ["Concede"]
        assert not await club.white.autocomplete(club.channel, "resign", "offer", "")
        await club.black.slash(club.channel, "decline")
    await club.arrange(doubled=True)
    assert "drop the double" not in refusal(await club.white.slash(club.channel, "resign"))
    assert "drop the double" in refusal(await club.black.slash(club.channel, "resign"))


@pytest.mark.parametrize(
    ("command", "ending"), [("resign", "Black conceded."), ("cancel", "cancelled")]
)
async def test_a_record_says_how_the_match_ended(club, command, ending):
    await club.start(length=7)
    asked = await club.black.slash(club.channel, command)
    if command == "resign":
        await club.black.click(asked.response, label="Concede")
    else:
        await club.white.slash(club.channel, "accept")
    listed = (await club.white.slash(club.channel, "history")).response
    record = (await club.white.select(listed, [*options(listed).values()])).response
    replay = (await club.white.click(record, label="Replay")).response
    assert ending in words.text(record)
    for message in (club.last(), record, replay):
        described = message.attachments[0].description.removeprefix("Backgammon board").lower()
        assert ending.split()[-1].strip(".") in described
        assert "gammon" not in described + message.content


async def test_a_right_to_left_name_cannot_reorder_the_numbers_beside_it(club):
    ali = club.join("ali", nick="علی رضایی")
    await club.start(players=(club.white, ali), length=25)
    await club.white.click(
        (await club.white.slash(club.channel, "resign")).response, label="Concede"
    )
    listed = (await club.white.slash(club.channel, "history")).response
    for shown in (club.last().content, listed.content, *options(listed)):
        assert shown.count("علی رضایی") == shown.count("\u2068علی رضایی\u2069") > 0


async def test_a_repeated_challenge_replaces_the_first(club):
    first = (await club.white.slash(club.channel, "challenge", opponent=club.black)).response
    await club.white.slash(club.channel, "challenge", opponent=club.black, length=3)
    assert [bool(controls(message)) for message in (club.message(first), club.last())] == [
        False,
        True,
    ]


async def test_a_challenge_whose_reply_was_lost_is_posted(club):
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.white.slash(club.channel, "challenge", opponent=club.black)
    assert club.pinged() == [club.black.id]
    await club.black.click(club.last(), label="Accept")
    assert await club.live()


async def test_a_threads_parent_links_to_it_and_then_shows_its_result(club):
    await club.start(thread=True, length=3)
    (thread,), challenge = club.channel.threads, club.channel.history()[0]
    assert thread.mention in refusal(await club.white.slash(club.channel, "move", play="8/5 6/5"))
    await club.white.click((await club.white.slash(thread, "resign")).response, label="Concede")
    assert "Black beat White, 3-0 in a match to 3" in words.text(club.message(challenge))


async def test_a_thread_whose_title_automod_blocks_gets_a_plain_one(club):
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=200001, times=1)
    await club.start(thread=True)
    assert [thread.name for thread in club.channel.threads] == ["Backgammon"]


async def test_with_no_thread_to_be_had_a_match_starts_in_the_channel_or_stays_a_challenge(club):
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=None)
    assert "starting here" in refusal(await club.start(thread=True))
    assert words.called(club.last()) == (club.white.id, "3-1")
    assert "still open" in refusal(
        await club.start(players=(club.watcher, club.black), thread=True)
    )
    assert "Accept" in labels(club.last())


async def test_deleting_the_only_allowed_channel_frees_the_others(club):
    only = club.guild.create_text_channel("only")
    await club.database.write(settings_rows.change_server, club.guild.id, channels=(only.id,))
    assert only.mention in refusal(await club.white.slash(club.channel, "challenge"))
    club.env.backend.delete_channel(only.id)
    await club.env.settle()
    assert not (await club.white.slash(club.channel, "challenge")).ephemeral


async def test_where_the_bot_is_not_a_member_it_gives_the_invite_link(club):
    club.bot._connection._remove_guild(club.bot.get_guild(club.guild.id))
    answer = refusal(await club.white.slash(club.channel, "challenge"))
    assert invite_link(club.bot.application_id) in answer


async def test_commands_about_a_server_are_not_offered_in_a_dm(club):
    offered = set(club.white.user.available_commands())
    assert "challenge" in offered
    assert not offered & {"leaderboard", "abort"}


async def test_an_abort_names_its_moderator_and_reason_as_text(club):
    role = club.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))
    await club.start()
    await club.join("Mod", roles=[role]).slash(club.channel, "abort", reason="*wrong* channel")
    assert "Mod stopped this match" in words.text(club.last())
    assert r"\*wrong\* channel" in club.last().content
    assert set(club.pinged()) == {club.white.id, club.black.id}


async def test_games_shows_what_can_be_claimed_the_whole_server_and_in_a_dm_every_server(club):
    hidden = {club.watcher: discord.PermissionOverwrite(view_channel=False)}
    secret = club.guild.create_text_channel("secret", overwrites=hidden)
    await club.white.slash(secret, "challenge")
    await club.black.slash(secret, "accept")
    await club.start(time=300)
    await club.env.advance_time(301)
    assert refusal(await club.black.slash(club.channel, "games")).count("You can claim it") == 1
    assert refusal(await club.black.user.slash("games")).count("vs **White**") == 2
    listed = (await club.watcher.slash(club.channel, "games")).response
    await club.watcher.click(listed, label="All in this server")
    assert club.channel.mention in listed.content
    assert secret.mention not in listed.content


async def test_a_control_that_is_not_understood_brings_the_board_or_says_where_to_look(club):
    old = discord.ui.View().add_item(discord.ui.Button(label="Roll", custom_id="roll:1:2"))
    old.stop()
    with club.env._bot_scope():
        await club.bot.get_channel(club.channel.id).send("An old turn", view=old)
    posted = club.last()
    assert "`/history`" in refusal(await club.white.click(posted, label="Roll"))
    await club.start()
    assert words.called(await club.white.click(posted, label="Roll")) == (club.white.id, "3-1")


@pytest.mark.club(engine=True)
class TestTheComputer:
    async def begin(self, club, opening=(3, 1)):
        club.script.append(opening)
        await club.white.slash(club.channel, "challenge", level=1)
        await club.white.click(club.last(), label="Start")

    async def test_its_turn_is_a_follow_up_where_the_bot_cannot_post(self, club):
        club.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
        await self.begin(club, (1, 3))
        assert words.turns(club.last())[0][:2] == ("Computer", "3-1")

    @pytest.mark.parametrize("cancel", [True, False])
    async def test_without_the_engine_its_games_can_be_cancelled_and_close(self, club, cancel):
        await self.begin(club)
        await club.arrange(dice=(3, 1))
        club.bot.app.engine.available = False
        await club.white.slash(club.channel, "move", play="8/5 6/5")
        if cancel:
            await club.white.slash(club.channel, "resign", offer="single")
            await club.white.slash(club.channel, "cancel")
        else:
            await club.env.advance_time(8 * DAY + 1)
        assert words.says(club.last(), "no result")

    async def test_an_idle_game_gives_way_to_people_and_can_be_resumed(self, club):
        await self.begin(club)
        board = club.last()
        assert refused(await club.black.slash(club.channel, "challenge"), "busy")
        await club.env.advance_time(601)
        assert refused(await club.black.slash(club.channel, "challenge", level=1), "busy")
        await club.start(players=(club.black, club.watcher))
        assert "set aside" in refusal(await club.white.click(board, label="8→5"))
        assert "set aside" in refusal(await club.white.slash(club.channel, "move", play="8/5 6/5"))
        other = club.guild.create_text_channel("other")
        await club.white.slash(other, "resume")
        assert words.called(club.last(other)) == (club.white.id, "3-1")

    async def test_someone_alone_is_pointed_to_it(self, club):
        assert "the computer" in words.text(await club.white.slash(club.channel, "challenge"))


async def test_a_match_can_be_resumed_when_the_only_allowed_channel_is_deleted(club):
    only = club.guild.create_text_channel("only")
    await club.database.write(settings_rows.change_server, club.guild.id, channels=(only.id,))
    await club.start(channel=only)
    club.env.backend.delete_channel(only.id)
    await club.env.settle()
    await club.white.slash(club.channel, "resume")
    assert words.called(club.last()) == (club.white.id, "3-1")


async def test_accepting_one_of_two_crossed_challenges_withdraws_the_other(club):
    crossed = (await club.black.slash(club.channel, "challenge", opponent=club.white)).response
    await club.start()
    assert not controls(club.message(crossed))
