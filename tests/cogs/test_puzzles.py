import asyncio
import re

import discord
import pytest

from bot.chat.messages.coach.explanations import choice_name
from bot.coach import puzzles
from bot.formats import xgid
from bot.language import ENGLISH
from bot.model import DAY, MINUTE
from bot.rules import Situation
from tests.practice import (
    INTO_THE_MIDDLE,
    blunder,
    engine_in_this_process,  # noqa: F401
    forget,
    rows,
)
from tests.practice_words import answer, solvers, split, streaks, tells
from tests.simulated import labels, options, pick, refusal
from tests.words import text

pytestmark = pytest.mark.usefixtures("engine_in_this_process")
with_engine = pytest.mark.club(engine=True)


@pytest.fixture(autouse=True)
def plays_from_a_menu(monkeypatch):
    """Whatever the day and the server's ID, the puzzle is a roll that one pick answers."""
    lines = [line for line in puzzles.OWN_PLAY if re.search(rb":(65|64|54):", line)]
    monkeypatch.setattr(puzzles, "OWN_PLAY", lines)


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


@with_engine
async def test_a_blunder_that_everyone_could_see_is_a_puzzle_once_without_names(club):
    club.white, club.black = club.join("Fox"), club.join("Owl")
    situation = await blunder(club)
    shown = await post(club)
    await blunder(club)
    assert tells(shown, "from a match")
    assert (await todays(club)).solution.situation == situation
    assert "Fox" not in shown.content + shown.attachments[0].description
    await club.env.advance_time(DAY)
    await post(club)
    assert not (await todays(club)).from_match


@with_engine
async def test_a_blunder_in_a_private_channel_is_never_a_puzzle(club):
    see = discord.PermissionOverwrite(view_channel=True)
    overwrites = dict.fromkeys((club.white, club.black, club.watcher, club.bot.user), see)
    overwrites[club.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
    await blunder(club, channel=club.guild.create_text_channel("staff", overwrites=overwrites))
    await club.white.slash(club.channel, "drill")  # which has the engine solve it
    assert await rows(club, "solutions") == 1
    assert not tells(await post(club), "from a match")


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
async def test_todays_answer_cannot_be_looked_up_before_ones_try(club):
    shown, situation = await post(club), (await todays(club)).solution.situation
    other = club.guild.create_text_channel("other")
    position = (await club.white.slash(other, "position", id=xgid(situation))).response
    for label in ("Analyse", "Put to the channel"):
        assert "today's puzzle" in refusal(await club.white.click(position, label=label))
    assert "XGID" not in text(await solve(club, club.white, shown))
    best = choice_name(ENGLISH, (await todays(club)).solution.options[0].choice)
    assert best in (await club.white.click(position, label="Analyse")).response.content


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
