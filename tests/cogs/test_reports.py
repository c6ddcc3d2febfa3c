import asyncio
from io import BytesIO
from unittest.mock import AsyncMock
from zipfile import ZipFile

import discord
import pytest

from bot.chat import waiting
from bot.coach.report import entries_of
from bot.formats import read_match, read_position
from bot.model import DAY, HOUR, MINUTE
from bot.store import report_rows, verdict_rows
from cogs import router
from tests.coach_words import decisions, mistake, result, tells
from tests.practice import engine_in_this_process, forget, rows  # noqa: F401
from tests.samples import DATA
from tests.simulated import labels, options, pick, refusal

pytestmark = [pytest.mark.club(engine=True), pytest.mark.usefixtures("engine_in_this_process")]

SHORT_MATCH = b""" 1 point match

 Game 1
 @everyone : 0                  Right : 0
  1) 31: 24/23 6/3               65: 24/13
  2) 42: 8/4 6/5                 21: 13/11 6/5
                                 Wins 4016 point
"""
# Left errs at every turn. The file stops at a roll whose play nobody wrote down.
CARELESS = b""" 3 point match

 Game 1
 Left : 0                       Right : 0
  1) 31: 6/2                     61: 13/7 8/7
  2) 42: 6/4 6/2                 31: 8/5 6/5
  3) 53: 8/3 6/3                 42: 13/9 13/11
  4) 43: 6/2 8/5                 21: 11/9 6/5
  5) 43: 13/10 13/9              52:
"""


async def upload(club, data, player=None, name="a.mat"):
    return (await (player or club.white).slash(club.channel, "analyse", file=(name, data))).response


async def press(player, message, start):
    (label,) = (label for label in labels(message) if label.startswith(start))
    return await player.click(message, label=label)


async def play_badly(club, **terms):
    await club.start(**terms)
    await club.white.slash(club.channel, "move", play="24/23 6/3")
    await club.black.slash(club.channel, "double")
    await club.white.slash(club.channel, "drop")


@pytest.mark.parametrize("kept_up", [True, False])
async def test_a_report_opens_with_the_result_and_the_readers_own_mistakes(club, kept_up):
    club.bot.app.engine.available = kept_up
    await play_badly(club)
    assert await rows(club, "performances") == 2 * kept_up
    club.bot.app.engine.available = True

    report = (await club.black.click(club.last(), label="Report")).response
    assert report.ephemeral
    assert result(report) == "Black won 1 point from White in one game."
    assert list(decisions(report).items()) == [("Black", 1), ("White", 2)]
    assert tells(report, "too few")
    assert report.attachments[0].filename == "chances.png"
    assert labels(report) == ["Your mistakes (1)", "Mistakes by White (2)"]
    await press(club.black, report, "Mistakes by")
    assert mistake(report) == ("White", "Drop", "Take")
    await club.black.click(report, label="Next")
    assert mistake(report) == ("White", "24/23 6/3", "8/5 6/5")
    assert "makes the 5 point" in report.content
    assert read_position(report.content.splitlines()[-1]).dice == (3, 1)
    assert "Put to the channel" not in labels(report)
    await club.black.click(report, label="Summary")
    await press(club.black, report, "Your mistakes")
    assert "Put to the channel" in labels(report)
    assert await rows(club, "performances") == 2


async def test_matches_that_ended_unanalysed_are_taken_up_after_a_restart_rated_first(club):
    club.bot.app.engine.available = False
    for rated in (True, False):
        await play_badly(club, rated=rated)
    rated, _ = await club.played()
    assert await club.database.read(verdict_rows.next_to_analyse, []) == rated.id
    await club.restart()
    assert (await rows(club, "performances"), await rows(club, "verdicts")) == (4, 0)


async def test_a_match_with_a_damaged_log_holds_up_no_other(club):
    club.bot.app.engine.available = False
    await play_badly(club, rated=False)
    await club.win(club.white, club.black)  # on a board that its log never reached
    await club.restart()
    assert await rows(club, "reports") == 1


async def test_background_analysis_rests_while_many_matches_move(club):
    for number in range(16):
        await club.start(channel=(channel := club.guild.create_text_channel(f"live-{number}")))
    await club.white.slash(channel, "move", play="8/5 6/5")
    assert not await rows(club, "verdicts")
    await club.env.advance_time(11)
    assert await rows(club, "verdicts")


async def test_an_upload_flags_its_illegal_play_and_can_be_found_again(club):
    assert tells(await club.white.slash(club.channel, "analyse"), "no uploads")
    report = await upload(club, SHORT_MATCH)
    assert tells(report, "illegal play")
    assert "@everyone" not in report.content
    assert result(report).endswith("1-0 in a match to 1, over 1 game.")
    await club.restart()
    assert tells(await club.black.slash(club.channel, "analyse"), "no uploads")
    listed = (await club.white.slash(club.channel, "analyse")).response
    await pick(club.white, listed, "@everyone v Right")
    assert listed.content == report.content


async def test_a_zipped_file_says_what_it_lacks_and_lists_every_mistake(club):
    with ZipFile(zipped := BytesIO(), "w") as archive:
        archive.writestr("match.mat", CARELESS)
    report = await upload(club, zipped.getvalue(), name="match.zip")
    assert tells(report, "cut short")
    assert tells(report, "unrecorded")
    await press(club.white, report, "Mistakes by Left")
    *_, last = options(report)
    await pick(club.white, report, last)
    assert f"({len(options(report))} of {len(options(report))})" in report.content


@pytest.mark.parametrize(
    ("name", "remark"), [("gnubg.sgf", "cut short"), ("galaxy-money.txt", "money game")]
)
async def test_a_report_says_how_its_file_was_understood(club, name, remark):
    assert tells(await upload(club, (DATA / "odd-files" / name).read_bytes(), name=name), remark)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"milk, eggs", "match"),
        (b"x" * (2 * 2**20 + 1), "too large"),
        ((DATA / "selfplay/selfplay-03.mat").read_bytes().replace(b"7 point", b"27 point"), "25"),
    ],
    ids=["no match", "too large", "too long"],
)
async def test_a_file_that_cannot_be_analysed_says_why(club, data, cause):
    assert cause in refusal(await club.white.slash(club.channel, "analyse", file=("a.mat", data)))
    assert not await rows(club, "reports")


async def test_a_file_that_cannot_be_fetched_says_so(club, monkeypatch):
    monkeypatch.setattr(discord.Attachment, "read", AsyncMock(side_effect=TimeoutError))
    assert "could not fetch that file" in (await upload(club, CARELESS)).content
    assert not await rows(club, "reports")


async def test_an_upload_counts_once_and_stays_when_its_side_is_named(club):
    first, second, _ = [await upload(club, data) for data in (CARELESS, CARELESS, SHORT_MATCH)]
    await club.white.click(first, label="I was Right")
    await club.white.click(first, label="Do not count it")
    assert not await rows(club, "performances")
    await club.white.click(first, label="I was Left")
    assert tells(first, "counted")
    assert labels(first)[0].startswith("Your mistakes")
    assert tells(await club.white.click(second, label="I was Left"), "counts already")
    await club.env.advance_time(31 * DAY)
    assert (await rows(club, "reports"), await rows(club, "performances")) == (1, 1)


async def test_the_guard_hides_one_page_and_never_the_rest(club):
    report = await upload(club, CARELESS)
    await club.start()
    assert not tells(await upload(club, CARELESS), "guarded")
    board = entries_of(read_match(CARELESS))[8].situation.position
    await club.arrange([dict(enumerate(side)) for side in (board.mine, board.theirs)])

    await press(club.white, report, "Mistakes by Left")
    hidden = []
    for label in options(report):
        await pick(club.white, report, label)
        hidden.append(tells(report, "guarded"))
        assert bool(report.attachments) == ("Best" in report.content) != hidden[-1]
    assert set(hidden) == {True, False}

    again = await upload(club, CARELESS)
    assert tells(again, "guarded")
    assert (
        0 < decisions(again)["Left"] < decisions(await upload(club, CARELESS, club.watcher))["Left"]
    )


async def test_an_upload_counts_in_the_server_where_its_side_is_named(club):
    await upload(club, CARELESS)
    other = club.env.create_guild()
    channel, member = other.create_text_channel("other"), other.add_member(club.white.user)
    listed = (await member.slash(channel, "analyse")).response
    report = (await pick(member, listed, next(iter(options(listed))))).response
    await press(member, report, "I was Left")
    assert "Drill" in (await member.slash(channel, "drill")).response.content
    assert "Drill" not in (await club.white.slash(club.channel, "drill")).response.content


async def test_an_upload_cut_short_by_a_restart_says_so_and_leaves_nothing(club, monkeypatch):
    async def never(*_, **__):
        await asyncio.sleep(600)

    monkeypatch.setattr(waiting, "_UPDATE_SECONDS", 600)
    monkeypatch.setattr(router, "_CLOSING_SECONDS", 0.01)
    monkeypatch.setattr(club.bot.app.engine, "judge_all", never)
    answer = await upload(club, CARELESS)
    await club.restart()
    assert "I had to restart" in answer.content
    assert await rows(club, "reports") == 0


async def test_a_direct_message_goes_out_when_a_long_wait_ends(club, monkeypatch):
    row = 1, club.guild.id, club.white.id, club.env.now().timestamp()
    await club.database.write(report_rows.begin_upload, *row)
    with monkeypatch.context() as patch:
        patch.setattr(discord.Client, "create_dm", AsyncMock(side_effect=discord.RateLimited(90)))
        await club.restart()
    await club.env.advance_time(91)
    (told,) = club.white.user.dm_channel.history()
    assert tells(told, "upload lost")


async def test_after_a_crash_each_lost_upload_is_deleted_and_its_sender_told_once(club):
    senders = club.white, club.black
    for number, player in enumerate(senders):
        row = number, club.guild.id, player.id, club.env.now().timestamp()
        await club.database.write(report_rows.begin_upload, *row)
    assert tells(await club.white.slash(club.channel, "analyse"), "no uploads")
    club.env.inject_error("POST", "/channels/*", status=403, code=50007)  # one allows no DMs
    await club.restart()
    await club.dispatch("ready")
    assert await rows(club, "reports") == 0
    (told,) = (message for each in senders for message in each.user.dm_channel.history())
    assert tells(told, "upload lost")


async def test_an_upload_outlasts_a_new_login_and_says_what_to_do_if_it_stops(club, monkeypatch):
    async def slowly(*_, progress, **__):
        progress(1, 9)
        await asyncio.sleep(HOUR)

    monkeypatch.setattr(waiting, "_UPDATE_SECONDS", 7 * MINUTE)
    monkeypatch.setattr(router, "_CLOSING_SECONDS", 0.01)
    monkeypatch.setattr(club.bot.app.engine, "judge_all", slowly)
    answer = await upload(club, CARELESS)
    await club.env.advance_time(8 * MINUTE)
    await club.dispatch("ready")
    assert tells(answer, "ask again")
    assert await rows(club, "reports") == 1
    await club.env.advance_time(8 * MINUTE)  # so that the answer can no longer be edited
    await club.restart()
    (told,) = club.white.user.dm_channel.history()
    assert tells(told, "upload lost")


async def test_erasing_a_player_cuts_every_tie_to_their_mistakes(club):
    await play_badly(club)
    await club.white.click(await upload(club, CARELESS), label="I was Left")
    await forget(club, club.white)
    sql = "SELECT user_id FROM performances UNION ALL SELECT user_id FROM reports"
    left = await club.database.read(lambda db: db.execute(sql).fetchall())
    assert left == [(club.black.id,), (None,)]


def before_judging(club, monkeypatch, happening):
    engine = club.bot.app.engine
    original = engine.judge_all

    async def judge_all(*arguments, **named):
        await happening()
        return await original(*arguments, **named)

    monkeypatch.setattr(engine, "judge_all", judge_all)


async def test_erasing_a_player_stops_their_upload(club, monkeypatch):
    monkeypatch.setattr(waiting, "_UPDATE_SECONDS", HOUR)
    before_judging(club, monkeypatch, lambda: asyncio.sleep(MINUTE))
    answer = await upload(club, CARELESS)
    await forget(club, club.white)
    assert "You erased your data" in answer.content
    await club.env.advance_time(2 * MINUTE)
    assert (await rows(club, "reports"), await rows(club, "mistakes")) == (0, 0)


async def test_an_upload_that_ends_before_it_can_be_stopped_is_erased_too(club, monkeypatch):
    monkeypatch.setattr(waiting, "_UPDATE_SECONDS", HOUR)
    monkeypatch.setattr(router.Router, "stop_others", lambda *_: None)
    before_judging(club, monkeypatch, lambda: asyncio.sleep(MINUTE))
    answer = await upload(club, CARELESS)
    await forget(club, club.white)
    await club.env.advance_time(2 * MINUTE)
    assert "no longer kept" in answer.content
    assert (await rows(club, "reports"), await rows(club, "mistakes")) == (0, 0)


async def test_uploads_that_take_hours_hold_up_nobody_else(club, monkeypatch):
    monkeypatch.setattr(waiting, "_UPDATE_SECONDS", HOUR)
    delays = [0, HOUR, HOUR]
    before_judging(club, monkeypatch, lambda: asyncio.sleep(delays.pop()))
    for player in (club.white, club.black):
        await upload(club, CARELESS, player)
    assert tells(await upload(club, CARELESS), "still making")
    assert decisions(await upload(club, CARELESS, club.watcher))
    await club.env.advance_time(HOUR + 1)
    assert await rows(club, "reports") == 3


async def test_a_report_that_outlasts_its_interaction_comes_by_direct_message(club, monkeypatch):
    monkeypatch.setattr(waiting, "_UPDATE_SECONDS", 7 * MINUTE)
    before_judging(club, monkeypatch, lambda: asyncio.sleep(HOUR))
    answer = await upload(club, CARELESS)
    await club.env.advance_time(HOUR + 1)
    assert tells(answer, "late")
    me = club.white.user
    await press(me, me.dm_channel.last_message, "Mistakes by Left")
    assert mistake(me.dm_channel.last_message)[0] == "Left"
