import asyncio
import re
from functools import partial

import discord
import pytest
from msgspec.structs import replace
from simcord import ChannelHandle

from bot.chat.messages.coach.explanations import choice_name
from bot.coach import puzzles
from bot.formats import xgid
from bot.language import ENGLISH
from bot.model import DAY, HOUR, MINUTE, Moment
from bot.rules import Situation
from bot.store import settings_rows
from bot.store.backup import back_up
from tests.practice import (
    INTO_THE_MIDDLE,
    blunder,
    engine_in_this_process,  # noqa: F401
    forget,
    rows,
)
from tests.practice_words import answer, own_streak, solvers, split, streaks, tells
from tests.simulated import labels, options, pick, refusal
from tests.words import text

pytestmark = pytest.mark.usefixtures("engine_in_this_process")
with_engine = pytest.mark.club(engine=True)


@pytest.fixture(autouse=True)
def plays_from_a_menu(monkeypatch):
    """Whatever the day and the server's ID, the puzzle is a roll that one pick answers."""
    lines = [line for line in puzzles.SHIPPED if re.search(rb":(65|64|54):", line)]
    monkeypatch.setattr(puzzles, "SHIPPED", lines)


@pytest.fixture
def manager(club):
    role = club.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
    return club.join("Manager", roles=[role])


async def todays(club):
    return await club.database.read(puzzles.todays, club.guild.id, club.env.now().timestamp())


async def solve(club, player, post, right=True):
    """Answer today's puzzle with its best choice or its second best. Returns the private page."""
    name = choice_name(ENGLISH, (await todays(club)).solution.options[not right].choice)
    page = (await player.click(post, label="Solve it")).response
    assert page.ephemeral
    await pick(player, page, name)
    return page


async def post(club, channel=None):
    shown = await club.white.slash(channel or club.channel, "puzzle")
    assert not shown.ephemeral
    return shown.response


async def put(club, player, situation):
    shown = (await player.slash(club.channel, "position", id=xgid(situation))).response
    return await player.click(shown, label="Put to the channel")


async def post_daily(club, manager):
    own = (await manager.slash(club.channel, "settings")).response
    server = (await manager.click(own, label="Server settings")).response
    return (await manager.click(server, label="Daily puzzle")).response


async def test_the_public_message_shows_only_how_many_have_solved_it(club):
    shown = await post(club)
    before = shown.content
    assert solvers(shown) == 0
    assert tells(await solve(club, club.black, shown, right=False), "wrong")
    assert shown.content == before
    assert tells(await solve(club, club.white, shown), "right")
    assert solvers(shown) == 1
    assert "`" not in shown.content
    assert shown.attachments
    assert tells(refusal(await club.white.slash(club.channel, "puzzle")), "right")


async def test_only_the_first_answer_counts_even_after_a_restart(club):
    shown = await post(club)
    spare = (await club.white.click(shown, label="Solve it")).response
    await solve(club, club.white, shown, right=False)
    await club.restart()
    best = choice_name(ENGLISH, (await todays(club)).solution.options[0].choice)
    await pick(club.white, spare, best)
    assert tells(spare, "wrong")
    assert solvers(shown) == 0


async def test_the_next_days_message_has_the_answer_the_split_and_the_streaks(club):
    for black_is_right, days in ((True, 1), (False, 3), (True, 1)):
        shown, solution = await post(club), (await todays(club)).solution
        await solve(club, club.white, shown)
        await solve(club, club.black, shown, black_is_right)
        await solve(club, club.watcher, shown, right=False)
        posts = len(club.channel.history(viewer=club.join("Guest")))
        await club.env.advance_time(days * DAY)
        assert len(club.channel.history(viewer=club.join("Guest"))) == posts
    best, second = (choice_name(ENGLISH, option.choice) for option in solution.options[:2])
    for message in (shown, await post(club)):
        assert answer(message) == best
        assert split(message) == {best: 2, second: 1}
        assert streaks(message) == {"White": 3, "Black": 1}
    assert (await todays(club)).solution != solution
    late = await club.join("Late").click(shown, label="Show the answer")
    assert tells(refusal(late), "closed")


async def test_an_answer_after_the_close_counts_for_nothing(club):
    page = (await club.white.click(await post(club), label="Solve it")).response
    await club.restart(down_for=DAY)
    await pick(club.white, page, next(iter(options(page))))
    assert tells(page, "closed")
    assert await rows(club, "puzzle_answers") == 0


async def test_a_manager_has_it_posted_each_day_until_they_stop_it(club, manager):
    daily = club.guild.create_text_channel("daily")
    panel = await post_daily(club, manager)
    await manager.select(panel, [daily])
    assert "Solve it" in labels(club.last(daily))
    await club.restart()
    await club.env.advance_time(DAY)
    await club.restart(down_for=3 * DAY)
    assert len(daily.history()) == 3
    assert ["Solve it" in labels(each) for each in daily.history()] == [False, False, True]
    await manager.click(await post_daily(club, manager), label="Stop posting it")
    await club.env.advance_time(2 * DAY)
    assert len(daily.history()) == 3


async def test_a_channel_that_the_bot_cannot_post_in_is_refused(club, manager):
    mute = discord.PermissionOverwrite(send_messages=False)
    closed = club.guild.create_text_channel("closed", overwrites={club.bot.user: mute})
    refused = await manager.select(await post_daily(club, manager), [closed])
    assert tells(refusal(refused), "cannot post")
    assert await rows(club, "puzzle_channels") == 0


async def test_a_post_or_an_edit_that_fails_is_tried_again(club, manager):
    panel = await post_daily(club, manager)
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await manager.select(panel, [club.channel])
    assert not any(message.attachments for message in club.channel.history())
    await club.env.advance_time(MINUTE + 1)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=503)
    await solve(club, club.white, club.last())
    assert solvers(club.last()) == 0
    await club.env.advance_time(MINUTE + 1)
    assert solvers(club.last()) == 1


async def test_each_server_has_its_own_order_and_no_repeat_until_the_set_is_used_up(
    club, monkeypatch
):
    monkeypatch.setattr(puzzles, "SHIPPED", puzzles.SHIPPED[:8])

    def on_days(tx, guild_id, days):
        later = (replace(tx, moment=Moment(0, tx.moment.unix + day * DAY)) for day in days)
        return [xgid(puzzles.set_todays(each, guild_id).solution.situation) for each in later]

    run = club.bot.app.service.run
    daily, seldom = await run(on_days, 1, range(16)), await run(on_days, 2, range(0, 32, 4))
    assert len(set(daily)) == len(set(seldom)) == 8
    assert daily[:8] == daily[8:] != seldom


async def until(club, hour):
    """Wait for the next time that it is this hour, in UTC."""
    await club.env.advance_time((hour * HOUR - club.env.now().timestamp()) % DAY or DAY)


@pytest.fixture
async def streak(club):
    """White and Black solved yesterday's puzzle, and it is now 01:00."""
    shown = await post(club)
    for player in (club.white, club.black):
        await solve(club, player, shown)
    await until(club, 23.9)
    await until(club, 1)


async def only_privately(club):
    allow_only = partial(club.database.write, settings_rows.change_server, club.guild.id)
    await allow_only(channels=(club.guild.create_text_channel("games").id,))
    assert (await club.watcher.slash(club.channel, "puzzle")).ephemeral
    await allow_only(channels=())


async def in_a_private_thread(club):
    with club.env._bot_scope():
        thread = await club.bot.get_channel(club.channel.id).create_thread(name="mine")
        await thread.add_user(discord.Object(club.white.id))
    await club.env.settle()
    await post(club, ChannelHandle(club.env, club.guild, club.env.backend.channels[thread.id]))


async def in_a_hidden_channel(club):
    staff = club.guild.create_text_channel("staff")
    with club.env._bot_scope():
        channel = club.bot.get_channel(staff.id)
        for member in (channel.guild.me, await channel.guild.fetch_member(club.white.id)):
            await channel.set_permissions(member, view_channel=True)
        await channel.set_permissions(channel.guild.default_role, view_channel=False)
    del club.env.backend.http_requests[-3:]  # a moderator's, and not the bot's
    await club.env.settle()
    await post(club, staff)


async def posted(club, at=2, down_at=None, down_for=0):
    await until(club, at)
    await post(club)
    if down_at:
        await until(club, down_at)
        await club.restart(down_for=down_for * HOUR)


async def bot_removed(club):
    await post(club)
    await club.dispatch("guild_remove", club.bot.get_guild(club.guild.id))


async def answers_lost_in_a_restore(club):
    shown = await post(club)
    await until(club, 20)
    await solve(club, club.watcher, shown, right=False)
    backup = back_up(club.database.path)
    await solve(club, club.white, shown)
    await club.restore(backup)


async def test_a_puzzle_without_12_hours_in_public_ends_no_streak(club, streak):
    for missed_day in (
        only_privately,
        in_a_private_thread,
        in_a_hidden_channel,
        partial(posted, at=12.1),
        partial(posted, down_at=3, down_for=10.1),
        bot_removed,
        answers_lost_in_a_restore,
    ):
        await missed_day(club)
        missed = await todays(club)
        await until(club, 1)
        assert (await club.database.read(puzzles.results, missed)).streaks, missed_day
    shown = await post(club)
    assert streaks(shown) == {"White": 1, "Black": 1}
    assert tells(shown, "no streak lost")
    assert own_streak(await solve(club, club.white, shown)) == 2


@pytest.mark.parametrize(
    "day", [{"at": 11.9}, {"down_at": 3, "down_for": 9.9}, {"down_at": 15, "down_for": 20}]
)
async def test_missing_a_puzzle_that_had_12_hours_in_public_ends_a_streak(club, streak, day):
    await posted(club, **day)
    await until(club, 1)
    assert own_streak(await solve(club, club.white, await post(club))) == 1


async def test_the_12_hours_of_a_daily_post_begin_when_it_arrives(club, manager, streak):
    panel = await post_daily(club, manager)
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await until(club, 12 - 5 / HOUR)
    await manager.select(panel, [club.channel])
    await club.env.advance_time(MINUTE)
    await until(club, 0.1)
    assert streaks(club.last()) == {"White": 1, "Black": 1}
    await until(club, 0.05)
    assert streaks(club.last()) == {}


async def test_ones_own_answer_counts_however_late_the_puzzle_was_posted(club, streak):
    await until(club, 23.9)
    shown = await post(club)
    await solve(club, club.white, shown)
    await solve(club, club.black, shown, right=False)
    await until(club, 1)
    shown = await post(club)
    assert streaks(shown) == {"White": 2}
    assert own_streak(await solve(club, club.black, shown)) == 1


async def test_the_guard_keeps_a_puzzle_from_a_player_who_has_it_on_the_board(club):
    shown = await post(club)
    await club.start()
    await club.arrange(xgid((await todays(club)).solution.situation))
    assert tells(refusal(await club.white.click(shown, label="Solve it")), "guarded")
    assert tells(await solve(club, club.watcher, shown), "right")


async def test_forgetting_a_player_takes_them_out_of_the_split_and_the_streaks(club):
    shown = await post(club)
    for player in (club.white, club.black):
        await solve(club, player, shown)
    await forget(club, club.white)
    await club.env.advance_time(DAY)
    assert streaks(await post(club)) == {"Black": 1}


@with_engine
async def test_ones_own_mistake_is_put_to_the_channel_from_its_drill(club):
    await blunder(club)
    await pick(club.white, page := (await club.white.slash(club.channel, "drill")).response, "13/9")
    await club.white.click(page, label="Put to the channel")
    assert labels(club.last()) == ["Solve it"]


@with_engine
async def test_a_position_is_put_to_the_channel_for_a_day(club):
    shown = (await put(club, club.white, Situation(dice=(3, 1)))).followups[0]
    assert not shown.ephemeral
    again = await put(club, club.black, Situation(dice=(3, 1)))
    assert tells(refusal(again), "posted already")
    await pick(club.black, (await club.black.click(shown, label="Solve it")).response, "8/5 6/5")
    assert solvers(shown) == 1
    await forget(club, club.white)
    await club.restart(down_for=DAY)
    assert (answer(shown), split(shown), streaks(shown)) == ("8/5 6/5", {"8/5 6/5": 1}, {})
    assert "A puzzle from Former player" in text(shown)


@with_engine
async def test_erasing_stops_a_puzzle_that_is_being_put(club, monkeypatch):
    warning = (await club.white.slash(club.channel, "forget-me")).response

    async def never(*_):
        await asyncio.sleep(600)

    monkeypatch.setattr(club.bot.app.engine, "hint", never)
    putting = await put(club, club.white, Situation(dice=(3, 1)))
    await club.white.click(warning, label="Erase me")
    assert "You erased your data" in text(putting.followups[0])
    assert await rows(club, "puzzles") == 0


@with_engine
async def test_a_put_puzzle_is_no_hint_for_an_unrated_game(club):
    await club.start(rated=False)
    shown = (await put(club, club.watcher, (await club.live()).match.situation)).followups[0]
    assert "Solve it afterwards" in refusal(await club.white.click(shown, label="Solve it"))


@with_engine
async def test_nobody_can_put_todays_puzzle_even_after_their_try(club):
    assert "XGID" not in text(await solve(club, club.white, await post(club)))
    refused = await put(club, club.white, (await todays(club)).solution.situation)
    assert tells(refusal(refused), "untried puzzle")
    assert await rows(club, "puzzles") == 1


@with_engine
async def test_a_player_cannot_look_todays_answer_up_outside_the_server(club, streak):
    shown, position_id = await post(club), xgid((await todays(club)).solution.situation)

    async def analyse(user):
        await user.slash("position", id=position_id)
        return await user.click(user.dm_channel.last_message, label="Analyse")

    assert "`/puzzle` there" in refusal(await analyse(club.white.user))
    assert not tells(await analyse(club.env.create_user("Stranger")), "untried puzzle")
    await solve(club, club.white, shown, right=False)
    assert not tells(await analyse(club.white.user), "untried puzzle")


@with_engine
async def test_putting_is_limited_and_is_no_way_to_a_hint(club):
    for die in range(2, 2 + puzzles.MOST_OPEN):
        assert (await put(club, club.watcher, Situation(dice=(die, 1)))).followups
    assert tells(refusal(await put(club, club.watcher, Situation(dice=(6, 5)))), "limit")
    situation = await blunder(club, INTO_THE_MIDDLE)
    for rated, cause in ((False, "in play"), (True, "guarded")):
        await club.start(channel=(channel := club.guild.create_text_channel("a")), rated=rated)
        await club.arrange(xgid(situation), channel, dice=(3, 1))
        assert tells(refusal(await put(club, club.white, situation)), cause)
    onlooker = await put(club, club.join("Onlooker"), situation)
    assert onlooker.followups[0].ephemeral
    assert tells(onlooker.followups[0], "in a rated match")
    assert await rows(club, "puzzles") == puzzles.MOST_OPEN


async def test_a_deleted_message_is_posted_again_when_someone_asks(club):
    shown = await post(club)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=404)
    await solve(club, club.white, shown)
    assert solvers(await post(club)) == 1


async def test_only_a_manager_can_have_it_posted(club, manager):
    panel = await post_daily(club, manager)
    club.env.backend.get_member(club.guild.id, manager.id).role_ids.clear()
    assert "Manage Server" in refusal(await manager.select(panel, [club.channel]))
    assert await rows(club, "puzzle_channels") == 0


async def test_awkward_names_stay_text_and_the_results_fit_in_a_message(club):
    shown = await post(club)
    for name in ("@everyone", "عبد الرحمن الخوارزمي", *(mark * 32 for mark in "*_`|@")):
        await solve(club, club.join(name), shown)
    await club.env.advance_time(DAY)
    words = (await post(club)).content
    assert "7 of 7" in words
    assert "@everyone" not in words
    assert len(words) < 2000
