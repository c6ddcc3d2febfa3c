import discord
import pytest

from bot.model import DAY
from bot.model.performance import Losses, Performance
from bot.store import performance_rows, skill_rows, standing_rows
from tests import words
from tests.club_words import board, rows, says
from tests.practice import INTO_THE_MIDDLE, engine_in_this_process  # noqa: F401


async def played(club, white, black, **terms):
    """A match that White wins, as if it had been analysed: each has (decisions, PR)."""
    await club.win(club.white, club.black, **terms)
    match_id = (await club.played())[-1].id

    def analysed(db):
        db.execute(
            "INSERT INTO reports (id, match_id, guild_id, played_at) VALUES (?1, ?1, ?2, ?3)", at
        )
        db.execute("UPDATE matches SET analysed = 1")
        by_seat = [Losses(decisions, decisions * pr / 500) for decisions, pr in (white, black)]
        for seat, losses in enumerate(by_seat):
            performance_rows.add(db, match_id, seat, Performance(losses, Losses()))
        skill_rows.record(db, match_id, by_seat)

    at = (match_id, club.guild.id, club.env.now().timestamp())
    await club.database.write(analysed)
    await club.env.advance_time(1)
    return match_id


async def by_skill(club, **options):
    """The order as a bot with the engine shows it, without the cost of starting one."""
    club.bot.app.engine.available = True
    shown = (await club.watcher.slash(club.channel, "leaderboard", **options)).response
    await club.watcher.click(shown, label="Skill")
    club.bot.app.engine.available = False
    return club.message(shown)


async def skill(club, **options):
    return [(row.name, row.figure, row.rest) for row in rows(await by_skill(club, **options))]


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


def join_moderator(club):
    role = club.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))
    return club.join("Moderator", roles=[role])


async def test_a_void_match_counts_in_nobodys_skill(club):
    moderator = join_moderator(club)
    await played(club, (30, 20), (30, 10))
    asked = {"player": club.white, "match": str(await played(club, (90, 0), (30, 10)))}
    for correction, pr in (("void", 20), ("restore", 5)):
        await moderator.slash(club.channel, f"correct {correction}", **asked, reason="Engine")
        assert {name: figure for name, figure, _ in await skill(club)}["White"] == pr


async def decisions_in_skill(club):
    standings = [
        await club.database.read(standing_rows.get, club.guild.id, player.id)
        for player in (club.white, club.black)
    ]
    return [standing.decisions for standing in standings]


@pytest.mark.club(engine=True)
@pytest.mark.usefixtures("engine_in_this_process")
async def test_a_short_bad_try_counts_though_it_is_cancelled_and_only_a_moderator_voids_it(club):
    await club.win(club.white, club.black)
    turns = [*INTO_THE_MIDDLE, ((2, 1), "13/11 24/23"), ((2, 1), "13/10"), ((3, 1), "6/2")]
    await club.start(*(dice for dice, _ in turns), cube=False)
    for _, play in turns:
        await (await club.to_act()).slash(club.channel, "move", play=play)
    await club.white.slash(club.channel, "cancel")
    await club.black.slash(club.channel, "accept")
    assert await decisions_in_skill(club) == [1, 1]

    moderator, asked = join_moderator(club), {"player": club.white, "reason": "Engine"}
    listed = await moderator.autocomplete(
        club.channel, "correct void", "match", "No rated", **asked
    )
    (cancelled,) = (choice["value"] for choice in listed)
    for correction, counted in (("void", [0, 0]), ("restore", [1, 1])):
        done = await moderator.slash(
            club.channel, f"correct {correction}", match=cancelled, **asked
        )
        assert "in Skill" in words.text(done)
        assert await decisions_in_skill(club) == counted
    assert [row.figure for row in await board(club)] == [1510, 1490]


async def test_the_order_says_how_many_rated_matches_await_analysis(club):
    await club.win(club.white, club.black)
    await club.win(club.white, club.black, rated=False)
    waiting = await by_skill(club)
    assert "1 rated match is still to be analysed" in words.text(waiting)
    assert not says(waiting, "nobody")
    assert says(await by_skill(club, period="last month"), "nobody")
