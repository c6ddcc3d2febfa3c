import pytest

from bot.formats import xgid
from bot.model import DAY
from bot.rules import Situation
from bot.store import report_rows
from tests.samples import DATA
from tests.simulated import labels, options, refusal

pytestmark = pytest.mark.club(engine=True)

SHORT_MATCH = b""" 1 point match

 Game 1
 @everyone : 0                  Right : 0
  1) 31: 24/23 6/3               65: 24/13
  2) 42: 8/4 6/5                 21: 13/11 6/5
                                 Wins 1 point
"""


async def test_a_hint_is_private_and_announced_in_an_unrated_game(club):
    await club.start(rated=False)
    assert "not your turn" in refusal(await club.black.slash(club.channel, "hint"))
    hint = await club.white.slash(club.channel, "hint")
    assert refusal(hint).startswith("`8/5 6/5` **best** · 55")
    assert hint.response.attachments
    assert "**White** took a hint" in club.last().content
    await club.arrange(({6: 1}, {1: 1}))
    assert "**Double.** The right answer is to" in refusal(
        await club.white.slash(club.channel, "hint")
    )


async def test_nothing_helps_with_the_checkers_of_ones_own_rated_match(club):
    other = club.guild.create_text_channel("other")
    await club.start()
    assert "no hints in a rated" in refusal(await club.white.slash(club.channel, "hint"))
    disguised = xgid(Situation(dice=(3, 1), turn=1, score=(2, 3), length=9))
    shown = (await club.white.slash(other, "position", id=disguised)).response
    assert "rated match of yours" in refusal(await club.white.click(shown, label="Analyse"))
    assert "8/5 6/5" in refusal(await club.watcher.click(shown, label="Analyse"))
    await club.start(players=(club.white, club.watcher), channel=other, rated=False)
    assert "rated match of yours" in refusal(await club.white.slash(other, "hint"))


async def test_position_refuses_an_impossible_id_with_its_cause(club):
    sixteen = "XGID=-b----F-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
    assert "16 checkers" in refusal(await club.white.slash(club.channel, "position", id=sixteen))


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


@pytest.mark.parametrize("kept_up", [True, False])
async def test_a_finished_match_has_a_report_with_its_worst_mistakes(club, kept_up):
    club.bot.app.engine.available = kept_up
    await club.start()
    await club.white.slash(club.channel, "move", play="24/23 6/3")
    await club.black.slash(club.channel, "double")
    await club.white.slash(club.channel, "drop")
    (live,) = await club.played()
    assert bool(await club.database.read(report_rows.of_match, live.id)) == kept_up
    club.bot.app.engine.available = True

    report = (await club.watcher.click(club.last(), label="Report")).response
    assert report.ephemeral
    assert "**White**: PR" in report.content
    assert report.attachments[0].filename == "chances.png"
    pages = []
    for _ in range(3):
        await club.watcher.click(report, label="Next")
        pages.append(report.content)
        assert report.attachments
    assert "Chose: `Drop`\nBest: `Take`" in pages[0]
    assert any("Played 3-1: `24/23 6/3`\nBest: `8/5 6/5`" in page for page in pages)
    assert await club.database.read(report_rows.of_match, live.id)


async def test_an_uploaded_match_is_reported_with_its_illegal_play_flagged(club):
    report = (await club.white.slash(club.channel, "analyse", file=("a.mat", SHORT_MATCH))).response
    assert "Game 1, move 2: an illegal play stood" in report.content
    assert "@everyone" not in report.content
    await club.restart()
    await club.white.click(report, label="Next")
    assert "Best: `8/5 6/5`" in report.content
    assert labels(report) == ["Back", "Next"]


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


async def test_a_file_gives_no_help_with_a_rated_match(club):
    await club.start()
    report = (await club.black.slash(club.channel, "analyse", file=("a.mat", SHORT_MATCH))).response
    assert "Match report" in report.content
    assert "rated match of yours" in refusal(await club.black.click(report, label="Next"))
    await club.white.slash(club.channel, "move", play="24/23 6/3")
    upload = await club.black.slash(club.channel, "analyse", file=("a.mat", SHORT_MATCH))
    assert "rated match of yours" in refusal(upload)


async def test_one_player_cannot_fill_a_server_with_computer_games(club):
    for number in range(4):
        channel = club.guild.create_text_channel(f"live-{number}")
        club.script.append((3, 1))
        await club.white.slash(channel, "challenge", level=1)
        started = await club.white.click(club.last(channel), label="Start")
    assert "3 games with me" in refusal(started)


async def test_background_analysis_rests_while_many_matches_move(club):
    for number in range(16):
        await club.start(channel=(channel := club.guild.create_text_channel(f"live-{number}")))
    await club.white.slash(channel, "move", play="8/5 6/5")
    live = await club.live(channel)
    assert not await club.database.read(report_rows.verdicts, live.id)
    await club.env.advance_time(11)
    assert await club.database.read(report_rows.verdicts, live.id)
