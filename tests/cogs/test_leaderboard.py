from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.cli.demo.club_history import make_history
from bot.model import DAY, Player, Venue
from bot.model.standing import ALL_TIME, Standing, first_day, month_of
from bot.store import standing_rows, title_rows, tournament_rows
from bot.store.leaderboard_rows import Ranking
from tests import words
from tests.club_words import board, ranks, rows, says, titles
from tests.process import audit
from tests.simulated import labels, options, pick


def now(club):
    return club.env.now().timestamp()


async def add(club, number, rating, wins=10, name=None):
    standing = Standing(club.guild.id, ALL_TIME, number, name or f"P{number}", rating, wins=wins)
    standing.points, standing.played_at = number % 5, now(club)
    await club.database.write(standing_rows.save, standing)


async def pass_days(club, days):
    await club.restart(down_for=days * DAY)


async def test_two_friends_are_both_listed_from_their_first_result(club):
    await club.win(club.white, club.black)
    assert [row[:5] for row in await board(club)] == [
        (1, "White", 1510, True, "1 won, 0 lost, 1 point"),
        (2, "Black", 1490, True, "0 won, 1 lost, 0 points"),
    ]
    assert [row.figure for row in await board(club, period="this month")] == [10, -10]


async def test_it_pages_sorts_and_always_shows_the_callers_row(club):
    await club.win(club.white, club.black)
    for number in range(1, 23):
        await add(club, number, 1600 + number, wins=40 - number)
    shown = (await club.black.slash(club.channel, "leaderboard")).response
    assert ranks(rows(shown))[::5] == [(1, "P22"), (6, "P17"), (24, "Black")]
    assert not rows(shown)[0].provisional
    await club.black.click(shown, label="Next")
    assert ranks(rows(shown))[::10] == [(11, "P12"), (24, "Black")]
    await club.black.click(shown, label="Wins")
    assert rows(shown)[0].name == "P1"
    copy = await club.white.click(shown, label="Points")
    assert copy.ephemeral
    assert ranks(rows(copy))[::10] == [(1, "P19"), (14, "White")]


async def test_those_who_look_equal_share_a_rank_even_across_pages(club):
    for number in range(1, 14):
        await add(club, number, 1700 - number if number < 9 else 1599.5 + (number - 9) / 4)
    shown = (await club.white.slash(club.channel, "leaderboard")).response
    assert [(row.rank, row.figure) for row in rows(shown)[8:]] == [(9, 1601), (10, 1600)]
    await club.white.click(shown, label="Next")
    assert [(row.rank, row.figure) for row in rows(shown)] == [(10, 1600)] * 3


@pytest.mark.parametrize("order", ["rating", "wins", "points", "skill"])
async def test_every_page_agrees_with_counting_who_is_better(club, order):
    rng, guild_id, today = Random(order), club.guild.id, now(club)
    players = [
        Standing(
            guild_id, ALL_TIME, number, "P", rng.uniform(1495, 1505), 0, *rng.sample(range(6), 3)
        )
        for number in range(1, 38)
    ]
    for each in players:
        each.played_at, each.pr = today - rng.choice([0, 0, 61]) * DAY, rng.choice([None, 4, 9.5])

    def merit(each):
        figures = {"rating": round(each.rating), "wins": each.wins, "points": each.points}
        return each.played_at == today, figures.get(order, -(each.pr or 0))

    def check(db):
        for each in players:
            standing_rows.save(db, each)
        standing_rows.set_excluded(db, guild_id, 1, True)
        listed = [each for each in players[1:] if each.pr or order != "skill"]
        wanted = {p.user_id: 1 + sum(merit(q) > merit(p) for q in listed) for p in listed}
        ranking = Ranking(db, guild_id, order, ALL_TIME, today)
        places = [
            p for page in range(ranking.page(0, 0).pages) for p in ranking.page(page, 0).places
        ]
        assert [place.rank for place in places] == sorted(wanted.values())
        assert {place.standing.user_id: place.rank for place in places} == wanted
        assert [ranking.place_of(place.standing.user_id) for place in places] == places

    await club.database.write(check)


async def test_the_alt_text_has_every_row_whatever_the_names(club):
    await club.win(club.join("x" * 32), club.black)
    for number in range(1, 11):
        await add(club, number, 1600, wins=1000, name="ع" * 32)
    assert len(await board(club, club.black)) == 11


async def test_it_is_drawn_in_the_readers_theme(club):
    async def corner():
        shown = (await club.white.slash(club.channel, "leaderboard")).response
        return (
            Image.open(BytesIO(await shown.attachments[0].read())).convert("RGB").getpixel((0, 0))
        )

    await club.win(club.white, club.black)
    assert await corner() != (0, 0, 0)
    await pick(
        club.white, (await club.white.slash(club.channel, "settings")).response, "High contrast"
    )
    assert await corner() == (0, 0, 0)


async def test_names_are_the_present_ones(club):
    await club.win(club.white, club.black)
    for member, nick in ((club.white, "Snow"), (club.black, "Coal")):
        club.env.backend.edit_member(club.guild.id, member.id, {"nick": nick})
    assert [row.name for row in await board(club, club.black)] == ["Snow", "Coal"]
    assert [row.name for row in await board(club, period="this month")] == ["Snow", "Coal"]


async def test_idle_players_come_after_the_active_until_they_play_again(club):
    await club.win(club.white, club.black)
    await pass_days(club, 59)
    await club.win(club.watcher, club.black)
    assert not any(row.idle for row in await board(club))
    await pass_days(club, 2)
    assert [(row.rank, row.name, row.idle) for row in await board(club)] == [
        (1, "Watcher", False),
        (2, "Black", False),
        (3, "White", True),
    ]
    await club.win(club.white, club.black)
    assert (await board(club))[0].name == "White"


async def test_a_month_ends_by_itself_and_keeps_its_podium(club):
    for winner in (club.white, club.white, club.watcher):
        await club.win(winner, club.black)
    name = f"{first_day(month_of(now(club))):%B %Y}"
    shown = (await club.white.slash(club.channel, "leaderboard")).response
    assert not titles(await club.white.slash(club.channel, "stats"))

    await pass_days(club, 32)
    await club.white.click(shown, label="This month")
    assert says(club.message(shown), "nobody")
    await club.win(club.black, club.white)
    assert ranks(await board(club, period="this month")) == [(1, "Black"), (2, "White")]
    assert list(options(club.message(shown))) == [name]
    await pick(club.white, club.message(shown), name)
    assert ranks(rows(club.message(shown))) == [(1, "White"), (2, "Watcher"), (3, "Black")]
    earned = [
        titles(await player.slash(club.channel, "stats"))
        for player in (club.white, club.watcher, club.black)
    ]
    assert earned == [[f"First in {name}"], [f"Second in {name}"], []]


async def test_a_champions_titles_are_shown_as_text_and_fit_in_a_message(club):
    await club.white.slash(club.channel, "tournament create", name="Cup", format="swiss")

    def win_copies(db, first_at):
        (cup,) = tournament_rows.open_in_server(db, club.guild.id)
        for n in range(60):
            tournament_rows.save(db, replace(cup, id=n), None)
            title_rows.award(db, club.guild.id, club.white.id, n, f"@everyone {n}", first_at + n)

    await club.database.write(win_copies, now(club))
    shown = await club.black.slash(club.channel, "stats", player=club.white)
    assert titles(shown)[0] == "Champion of @\u200beveryone 59"
    assert "🏆×55" in words.text(shown)


async def test_skill_is_not_offered_without_the_engine(club):
    await club.win(club.white, club.black)
    assert "Skill" not in labels((await club.white.slash(club.channel, "leaderboard")).response)
    sort = club.bot.tree.get_command("leaderboard").get_parameter("sort")
    assert [choice.value for choice in sort.choices] == ["rating", "wins", "points"]


async def test_stats(club):
    for winner, loser in ("wb", "wb", "xw", "wb"):
        players = {"w": club.white, "b": club.black, "x": club.watcher}
        await club.win(players[winner], players[loser])
    await club.start()
    await club.arrange(({1: 1}, {6: 15}), dice=(2, 1))
    await club.white.slash(club.channel, "move", play="1/off")
    await club.win(club.black, club.white, rated=False)
    shown = (await club.black.slash(club.channel, "stats", player=club.white)).response
    assert words.text(shown).splitlines()[1:] == [
        "Rating 1539 · rank 1 · peak 1539",
        "-# The rating is provisional for 5 more results.",
        "This month: rating +39 · rank 1",
        "Rated: 4 won, 1 lost · 5 points",
        "Gammons and backgammons: 1 won, 0 lost",
        "Streak: 2 wins · best 2 wins",
        "Unrated: 0 won, 1 lost",
        "Against Black: 4 won, 1 lost",
    ]
    assert Image.open(BytesIO(await shown.attachments[0].read())).format == "PNG"


async def test_the_demos_club_fills_the_leaderboard_with_real_matches_and_posts_nothing(club):
    members = [Player(number, f"P{number}") for number in range(1, 9)]
    with club.env._bot_scope():
        await club.bot.app.service.run(make_history, Venue(club.guild.id, club.channel.id), members)
    await club.env.settle()
    assert not club.channel.history()
    await club.database.read(audit.check_records)
    shown = (await club.white.slash(club.channel, "leaderboard")).response
    assert [row.idle for row in rows(shown)] == [False] * 7 + [True]
    assert len(options(shown)) >= 2
    assert len(await board(club, period="this month")) > 3
    assert sum(row.figure for row in rows(shown)) == pytest.approx(8 * 1500, abs=30)
