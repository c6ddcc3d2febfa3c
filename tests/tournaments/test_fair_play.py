"""What a sore loser, or an organiser who plays, cannot get out of a tournament."""

import discord

from bot.model import DAY, HOUR
from bot.store import tournament_rows
from tests import words
from tests.club_words import titles
from tests.simulated import refusal
from tests.tournaments.cup import Cup


async def titles_of(club, player):
    return titles(await player.slash(club.channel, "stats"))


async def withdraw(cup, player):
    await player.click((await cup.command("withdraw", player)).response, label="Yes, withdraw")


async def with_organiser(club, format):
    players = [club.watcher, *map(club.join, ("Ann", "Bo", "Cy"))]
    return await Cup.start(club, 4, format, players=players)


async def test_no_other_game_can_take_a_thread_before_its_match(club):
    cup = await Cup.start(club, 3)
    ann, bo, cy = cup.players
    blocked = await bo.slash(cup.thread(bo), "challenge", opponent=ann)
    assert "kept for a tournament match" in refusal(blocked)
    thread = cup.thread(bo)
    await cup.beat(bo, cy)
    assert f"tournament stands in <#{club.channel.id}>" in club.last(thread).content
    assert "Accept" in str((await bo.slash(thread, "challenge", opponent=cy)).response.components)


async def test_an_organiser_extends_their_own_match_only_once(club):
    cup = await with_organiser(club, "knockout")
    await cup.command("extend", by=DAY)
    assert "extended already" in refusal(await cup.command("extend", by=DAY))


async def test_withdrawing_from_a_lost_final_denies_no_title(club):
    cup = await Cup.start(club, 3)
    ann, bo, cy = cup.players
    await cup.beat(bo, cy)
    await cup.ready(ann, bo)
    await withdraw(cup, bo)
    assert len(await titles_of(club, ann)) == 1


async def test_a_deadline_with_no_match_gives_no_title(club):
    cup = await Cup.start(club, 3, time=300)
    ann, bo, cy = cup.players
    await withdraw(cup, cy)
    await cup.ready(ann)
    await cup.wait(2 * HOUR)
    await cup.ready(bo)
    await cup.wait(HOUR + 9)
    assert cup.said("There is no title") == 1
    assert not await titles_of(club, ann)


async def test_a_title_shows_whole_until_its_holder_is_excluded(club):
    name = "The Thursday Night Backgammon Club Winter Cup 2027"
    cup = await Cup.start(club, 3, name=name)
    ann, bo, cy = cup.players
    await cup.beat(bo, cy)
    await cup.beat(ann, bo)
    assert name in words.text(await ann.slash(club.channel, "stats"))
    role = club.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))
    moderator = club.join("Mod", roles=[role])
    await moderator.slash(club.channel, "correct exclude", player=ann, reason="spare accounts")
    assert not await titles_of(club, ann)


async def test_my_match_after_a_restore_to_sign_up(club):
    cup = await Cup.open(club, 3)
    backed_up = await cup.stored()
    await cup.organiser.click(cup.overview, label="Start")
    await club.database.write(tournament_rows.save, backed_up, None)
    assert "not started" in refusal(await cup.players[0].click(cup.overview, label="My match"))
