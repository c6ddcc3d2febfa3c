import re
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.club import standings
from bot.model import DAY, HOUR
from bot.store import standing_rows
from tests.club_words import board, ranks
from tests.simulated import refusal
from tests.tournaments.cup import Cup


def moderator_named(club, name):
    role = club.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))
    return club.join(name, roles=[role])


def traces(club, player):
    """The forms of a player's name and ID that are anywhere in the database's files."""
    on_disk = b"".join(file.read_bytes() for file in club.database.path.parent.glob("bot.db*"))
    forms = (player.name.encode(), str(player.id).encode(), player.id.to_bytes(8))
    return [form for form in forms if form in on_disk]


async def test_forget_me_forfeits_erases_and_leaves_the_opponents_record_whole(club):
    leaver = club.join("Unmistakable")
    await club.win(club.white, leaver)
    await leaver.click(
        (await leaver.slash(club.channel, "settings")).response, label="Turn pings: on"
    )
    await club.start(players=(leaver, club.white), length=3)
    await club.arrange()
    asked = await leaver.slash(club.channel, "forget-me")
    assert "forfeit 1 open match" in refusal(asked)
    assert "code" not in refusal(asked)
    assert await club.live()

    await leaver.click(asked.response, label="Erase me")
    assert "**Former player** left, which costs the match" in club.last().content
    assert (
        "Rated: 2 won, 0 lost" in (await club.white.slash(club.channel, "stats")).response.content
    )
    assert refusal(await club.white.slash(club.channel, "history")).count("Former player") == 2
    assert not traces(club, leaver)
    again = (await leaver.slash(club.channel, "forget-me")).response
    assert "less than an hour" in refusal(await leaver.click(again, label="Erase me"))


@pytest.mark.parametrize("comes_back", [False, True])
async def test_a_servers_data_goes_30_days_after_the_bot_leaves(club, comes_back):
    await club.win(club.white, club.black)
    guild = club.bot.get_guild(club.guild.id)
    club.bot._connection._remove_guild(guild)
    await club.dispatch("guild_remove", guild)
    club.env.backend.advance_clock(30 * DAY - 7200)
    await club.env.advance_time(1)
    assert await club.played()
    if comes_back:
        club.bot._connection._add_guild(guild)
        await club.dispatch("guild_join", guild)
    await club.env.advance_time(3 * 3600)
    assert bool(await club.played()) == comes_back
    assert bool(await club.database.read(standing_rows.get, guild.id, club.white.id)) == comes_back


@pytest.mark.parametrize(
    "name",
    [
        "@everyone",
        "**a**_b_`c`||d||~~e~~",
        "<@1> <#1> <t:1:R>",
        "[x](https://a.gg/b)",
        "'); DROP--",
    ],
)
async def test_names_stay_text(club, name):
    player = club.join("someone", nick=name)
    await club.win(player, club.black)
    for command in ("leaderboard", "stats", "history"):
        await club.black.slash(
            club.channel, command, **{} if command != "stats" else {"player": player}
        )
    for message in club.channel.history(viewer=club.black):
        assert name not in message.content
    shown = (await club.black.slash(club.channel, "history")).response.content
    assert f"**{name}**" in re.sub(r"\\(.)|\u200b", r"\1", shown)
    for request in club.env.http_requests:
        if isinstance(request.json, dict) and "content" in (
            body := request.json.get("data", request.json)
        ):
            assert body["allowed_mentions"]["parse"] == []


async def test_an_unexpected_error_gives_a_reference_to_its_log_line(club, caplog, monkeypatch):
    monkeypatch.setattr(standings, "leaderboard", lambda *arguments: 1 / 0)
    reference = re.search(
        r"under `(\w+)`", refusal(await club.white.slash(club.channel, "leaderboard"))
    )
    assert reference[1] in caplog.text
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def erase(player, channel):
    return await player.click((await player.slash(channel, "forget-me")).response, label="Erase me")


async def test_an_erased_players_rating_is_neither_kept_nor_posted(club):
    await club.win(club.white, club.black)
    await club.start()
    await club.arrange()
    await erase(club.black, club.channel)
    assert "Former player **" not in club.last().content
    erased = [live.players[1] for live in await club.played()]
    assert {(player.rating, player.change) for player in erased} == {(None, None)}


async def test_erasing_closes_challenges_from_and_to_the_player(club):
    sent = [
        (await first.slash(club.channel, "challenge", opponent=second)).response
        for first, second in ((club.white, club.black), (club.black, club.watcher))
    ]
    await erase(club.black, club.channel)
    for message in map(club.message, sent):
        assert not message.components
        assert "Black" not in message.content


async def test_an_old_erase_button_warns_again_of_a_match_begun_since(club):
    asked = (await club.white.slash(club.channel, "forget-me")).response
    await club.start()
    await club.white.click(asked, label="Erase me")
    assert "forfeit 1 open match" in asked.content
    assert await club.live()
    await club.white.click(asked, label="Erase me")
    assert not await club.live()


async def test_a_name_leaves_the_log_as_soon_as_another_reader_lets_go(club):
    leaver = club.join("Unmistakable")
    await club.win(club.white, leaver)
    with closing(sqlite3.connect(club.database.path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM seats").fetchall()
        await erase(leaver, club.channel)
        reader.rollback()
        await club.env.advance_time(11)
        files = club.database.path.parent.glob("bot.db*")
        assert not any(b"Unmistakable" in file.read_bytes() for file in files)


async def test_an_exclusion_outlasts_erasure_and_its_player_is_told_so_first(club):
    moderator, leaver = moderator_named(club, "Moderator"), club.join("Unmistakable")
    asked = (await leaver.slash(club.channel, "forget-me")).response
    await moderator.slash(club.channel, "correct exclude", player=leaver, reason="An engine")
    await leaver.click(asked, label="Erase me")
    assert "Nothing is erased yet" in asked.content
    assert "You stay off any leaderboard" in asked.content
    assert "removed from" not in asked.content
    await leaver.click(asked, label="Erase me")
    assert not traces(club, leaver)

    await club.win(club.white, club.black)
    assert ranks(await board(club)) == [(1, "White"), (2, "Black")]
    await club.win(leaver, club.black)
    assert ranks(await board(club)) == [(1, "White"), (2, "Black")]
    await moderator.slash(club.channel, "correct include", player=leaver, reason="Forgiven")
    assert "Unmistakable" in [name for _, name in ranks(await board(club))]
    assert "code" not in refusal(await leaver.slash(club.channel, "forget-me"))


async def test_a_removal_outlasts_erasure_for_as_long_as_the_tournament_could_be_joined(club):
    leaver = club.join("Unmistakable")
    cup = await Cup.open(club, players=[leaver])
    await cup.rule("remove", player=leaver)
    assert "out of any tournament" in refusal(await leaver.slash(club.channel, "forget-me"))
    await erase(leaver, club.channel)
    assert not traces(club, leaver)
    assert "were removed" in refusal(await leaver.click(cup.overview, label="Join"))
    await club.env.advance_time(15 * DAY)  # nobody starts it
    assert not (await cup.stored()).barred


async def test_no_name_is_left_in_what_has_yet_to_be_posted(club):
    moderator = moderator_named(club, "Unmistakable")
    cup = await Cup.start(club, players=[club.join(name) for name in ("Ann", "Bo", "Cy")])
    await club.start()
    club.env.inject_error("POST", "/channels/*", status=403, code=50013, times=None)
    await cup.command("extend", moderator, by=HOUR)
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await moderator.slash(club.channel, "abort", reason="Wrong channel")
    assert not cup.said("stopped this match") + cup.said("has extended")
    await erase(moderator, club.channel)
    assert not traces(club, moderator)
    club.env.backend.faults.clear()
    await club.env.advance_time(60)
    assert cup.said("A moderator stopped this match") == cup.said("Former player has extended") == 1
