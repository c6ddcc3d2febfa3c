import discord
import pytest

from bot.model import DAY
from bot.model.performance import Losses, Performance
from bot.store import performance_rows
from tests import words
from tests.club_words import board, rows, says


async def played(club, white, black, **terms):
    """A match that White wins, as if it had been analysed: each has (decisions, PR)."""
    await club.win(club.white, club.black, **terms)
    match_id = (await club.played())[-1].id

    def analysed(db):
        db.execute(
            "INSERT INTO reports (id, match_id, guild_id, played_at) VALUES (?1, ?1, ?2, ?3)", at
        )
        db.execute("UPDATE matches SET analysed = 1")
        for seat, (decisions, pr) in enumerate((white, black)):
            losses = Losses(decisions, decisions * pr / 500)
            performance_rows.add(db, match_id, seat, Performance(losses, Losses(), losses))

    at = (match_id, club.guild.id, club.env.now().timestamp())
    await club.database.write(analysed)
    await club.env.advance_time(1)
    return match_id


async def skill(club, **options):
    """The order as a bot with the engine shows it, without the cost of starting one."""
    club.bot.app.engine.available = True
    shown = (await club.watcher.slash(club.channel, "leaderboard", **options)).response
    await club.watcher.click(shown, label="Skill")
    club.bot.app.engine.available = False
    return [(row.name, row.figure, row.rest) for row in rows(club.message(shown))]


async def test_the_better_player_leads_whoever_won(club):
    await played(club, (30, 20), (25, 4))
    await played(club, (10, 40), (25, 8))
    await played(club, (90, 1), (90, 50), rated=False)
    assert await skill(club) == [
        ("Black", 6.0, "Expert, 50 decisions"),
        ("White", 25.0, "Beginner, 40 decisions"),
    ]
    assert "Expert · PR 6.0" in words.text(await club.black.slash(club.channel, "stats"))


async def test_it_takes_twenty_decisions_to_be_listed(club):
    await played(club, (19, 0), (20, 30))
    assert [name for name, *_ in await skill(club)] == ["Black"]


async def test_old_play_gives_way_to_recent_and_stays_in_its_month(club):
    await played(club, (300, 30), (300, 10))
    await club.restart(down_for=32 * DAY)
    await played(club, (400, 5), (100, 20))
    await played(club, (100, 5), (100, 20))
    assert [row[:2] for row in await skill(club)] == [("White", 5), ("Black", 14)]
    assert [row[1] for row in await skill(club, period="this month")] == [5, 20]
    assert [row[1] for row in await skill(club, period="last month")] == [10, 30]


async def test_a_void_match_counts_in_nobodys_skill(club):
    role = club.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))
    moderator = club.join("Moderator", roles=[role])
    await played(club, (30, 20), (30, 10))
    asked = {"player": club.white, "match": str(await played(club, (90, 0), (30, 10)))}
    for correction, pr in (("void", 20), ("restore", 5)):
        await moderator.slash(club.channel, f"correct {correction}", **asked, reason="Engine")
        assert {name: figure for name, figure, _ in await skill(club)}["White"] == pr


@pytest.mark.club(engine=True)
async def test_a_book_opening_buys_no_skill_and_a_whole_game_is_analysed_unasked(club):
    await club.start()
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    await club.black.slash(club.channel, "resign", offer="single")
    await club.white.slash(club.channel, "accept")
    assert says(await club.white.slash(club.channel, "leaderboard", sort="skill"), "nobody")
    await club.start(cube=False)
    await club.play_out(seed=1)
    assert {row.name for row in await board(club, sort="skill")} == {"White", "Black"}
