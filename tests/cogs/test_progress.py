import pytest

from bot.coach.progress import read_progress
from bot.matches import RefusedError, Request
from bot.model import DIRECT, Venue
from bot.model.performance import Losses, Performance
from bot.store import performance_rows, report_rows
from bot.store.report_rows import Contents, MistakeRow
from tests.coach_words import costly, decisions, prs
from tests.simulated import labels


def keep_match(db, guild_id, user_id, number, play_loss):
    """An uploaded match with 50 plays and 5 cube decisions, and an error of the other side's."""
    mistakes = [(0, "race", 0.1), (0, "taking", 0.3), (1, "opening", 0.9)]
    report_rows.begin_upload(db, number, guild_id, user_id, number)
    report_rows.fill(db, number, Contents("", "{}", [MistakeRow(*m, "{}") for m in mistakes]))
    performance = Performance(Losses(50, play_loss), Losses(5, 0.3))
    performance_rows.add(db, number, 0, performance)


async def test_stats_show_a_falling_pr_and_what_costs_most(club):
    assert not labels((await club.white.slash(club.channel, "stats")).response)
    for number in range(1, 21):
        row = club.guild.id, club.white.id, number, 3 if number <= 10 else 0.8
        await club.database.write(keep_match, *row)
    await club.database.write(keep_match, DIRECT, club.white.id, 21, 50)

    stats = (await club.black.slash(club.channel, "stats", player=club.white)).response
    assert (prs(stats), stats.attachments[0].filename) == ([10, 30], "progress.png")
    assert "no wins or losses" in stats.content
    shown = (await club.black.click(stats, label="Progress")).response
    assert shown.ephemeral
    assert prs(shown) == [10, 30, 8, 30]
    assert costly(shown) == [("Taking or dropping a double", 75), ("Racing home", 25)]
    assert "from 30.0 to 8.0" in shown.attachments[0].description


async def test_outside_a_server_only_the_player_sees_their_progress(club):
    asked = Request(club.black.id, "Black", Venue(DIRECT, 1), 1)
    with pytest.raises(RefusedError):
        await club.database.read(read_progress, asked, club.white.id)


@pytest.mark.club(engine=True)
async def test_a_game_against_the_computer_counts_for_the_person(club):
    club.script.append((3, 1))
    await club.white.slash(club.channel, "challenge", level=1)
    await club.white.click(club.last(), label="Start")
    await club.white.slash(club.channel, "move", play="24/23 6/3")
    await club.white.slash(club.channel, "resign", offer="backgammon")
    stats = (await club.white.slash(club.channel, "stats")).response
    shown = await club.white.click(stats, label="Progress")
    assert (decisions(shown)["Checker play"], costly(shown)) == (1, [("The opening moves", 100)])
