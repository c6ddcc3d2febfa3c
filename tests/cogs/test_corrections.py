import re

import discord
import pytest

from bot.model import DAY
from tests import words
from tests.club_words import board, ranks, refused, says, titles
from tests.simulated import labels


@pytest.fixture
def moderator(club):
    role = club.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))
    return club.join("Moderator", roles=[role])


async def correct(club, who, what, player, **options):
    options.setdefault("reason", "A mistake")
    return await who.slash(club.channel, f"correct {what}", player=player, **options)


async def suggested(club, who, what, player, typed=""):
    return await who.autocomplete(club.channel, f"correct {what}", "match", typed, player=player)


async def latest(club):
    return str((await club.played())[-1].id)


async def everything(club):
    """All that the leaderboard and the statistics say."""
    stats = [await each.slash(club.channel, "stats") for each in (club.white, club.black)]
    return await board(club), await board(club, period="this month"), list(map(words.text, stats))


async def test_voiding_takes_back_exactly_what_a_match_did_and_can_be_undone(club, moderator):
    await club.win(club.black, club.white)
    before = await everything(club)
    await club.start()
    await club.arrange(({1: 1}, {6: 15}), dice=(2, 1))
    await club.white.slash(club.channel, "move", play="1/off")
    after = await everything(club)

    newest, _ = await suggested(club, moderator, "void", club.white)
    said = await correct(club, moderator, "void", club.white, match=newest["value"], reason="@here")
    assert not said.ephemeral
    assert "Moderator voided" in words.text(said)
    assert "@\u200bhere" in words.text(said)
    assert sorted(club.pinged()) == [club.white.id, club.black.id]
    assert await everything(club) == before
    assert says(await club.black.slash(club.channel, "history"), "voided")
    again = await correct(club, moderator, "void", club.white, match=newest["value"])
    assert refused(again, "already")

    (voided,) = await suggested(club, moderator, "restore", club.black, "white")
    await correct(club, moderator, "restore", club.black, match=voided["name"])
    assert await everything(club) == after


async def test_voiding_an_earlier_match_leaves_what_later_ones_gave(club, moderator):
    await club.win(club.white, club.black)
    match = await latest(club)
    await club.win(club.white, club.watcher)
    await club.restart(down_for=32 * DAY)
    assert titles(await club.watcher.slash(club.channel, "stats")) == []
    await correct(club, moderator, "void", club.black, match=match)
    assert [(row.name, row.figure) for row in await board(club)] == [
        ("White", 1510),
        ("Watcher", 1490),
    ]
    assert await board(club, period="this month") == []


async def test_a_match_against_someone_since_erased_can_be_voided(club, moderator):
    await club.win(club.white, club.black)
    await club.win(club.white, club.watcher)
    warning = (await club.watcher.slash(club.channel, "forget-me")).response
    await club.watcher.click(warning, label="Erase me")
    newest, _ = await suggested(club, moderator, "void", club.white)
    assert re.fullmatch(
        r"Won vs Former player · \+9\.9 · \d+ \w+ \d{4}, \d\d:\d\d UTC", newest["name"]
    )
    await correct(club, moderator, "void", club.white, match=await latest(club))
    assert [row.figure for row in await board(club)] == [1510, 1490]


async def test_what_cannot_be_voided(club, moderator):
    async def void(player, match):
        return await correct(club, moderator, "void", player, match=match)

    await club.win(club.white, moderator)
    assert refused(await void(club.white, await latest(club)), "own case")
    await club.win(club.white, club.black, rated=False)
    assert refused(await void(club.white, await latest(club)), "not rated")
    await club.win(club.white, club.black)
    before = await board(club)
    assert refused(await void(club.watcher, await latest(club)), "not picked")
    for typed in ("yesterday's", "9" * 30, "9" * 5000, "-1"):
        assert refused(await void(club.white, typed), "not picked")
    assert await board(club) == before


async def test_a_moderator_elsewhere_has_no_say_here(club):
    await club.win(club.white, club.black)
    other = club.env.create_guild("Elsewhere")
    role = other.create_role("mods", permissions=discord.Permissions(manage_messages=True))
    channel, stranger = (
        other.create_text_channel("a"),
        other.add_member(club.watcher.user, roles=[role]),
    )
    white = other.add_member(club.white.user)
    await club.env.settle()
    asked = {"player": white, "match": await latest(club), "reason": "x"}
    assert refused(await stranger.slash(channel, "correct void", **asked), "not here")


async def test_managing_one_channel_is_not_enough(club):
    await club.win(club.white, club.black)
    own = {club.watcher: discord.PermissionOverwrite(manage_messages=True)}
    club.channel = club.guild.create_text_channel("own", overwrites=own)
    await club.env.settle()
    assert refused(await correct(club, club.watcher, "exclude", club.white), "not a moderator")
    assert await suggested(club, club.watcher, "void", club.white) == []


async def test_a_player_is_kept_off_every_board_and_podium_until_let_back(club, moderator):
    for winner in (club.white, club.white, club.watcher):
        await club.win(winner, club.black)
    await club.restart(down_for=32 * DAY)
    said = await correct(club, moderator, "exclude", club.white, reason="Used an engine")
    assert "Moderator" in words.text(said)
    assert "Used an engine" in words.text(said)
    assert refused(await correct(club, moderator, "exclude", club.white), "already")
    assert refused(await correct(club, moderator, "include", moderator), "own case")

    await club.win(club.white, club.black)
    assert ranks(await board(club, club.white)) == [(1, "Watcher"), (2, "Black")]
    assert says(await club.white.slash(club.channel, "leaderboard"), "kept off")
    assert says(await club.white.slash(club.channel, "stats"), "kept off")
    assert titles(await club.watcher.slash(club.channel, "stats"))[0].startswith("First")

    await correct(club, moderator, "include", club.white)
    assert (await board(club))[0][1:3] == ("White", 1530)


async def test_a_void_win_leaves_the_allowance_for_early_wins_whole(club, moderator):
    changes = []
    for _ in range(2):
        await club.start()
        await club.arrange(turns=(4, 4))
        menu = (await club.black.slash(club.channel, "resign")).response
        await club.black.click(menu, label=next(each for each in labels(menu) if "Concede" in each))
        changes.append((await club.played())[-1].players[0].change)
        await correct(club, moderator, "void", club.white, match=await latest(club))
    assert changes[0] == changes[1] > 0
