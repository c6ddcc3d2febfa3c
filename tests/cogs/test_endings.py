import discord
import pytest

from bot.rules import Cube
from tests import words
from tests.simulated import labels, refusal


async def test_a_resignation_may_be_refused_and_then_raised_next_turn(club):
    await club.start(length=5)
    await club.arrange(cube=Cube(2, 0), dice=(3, 1))
    menu = await club.white.slash(club.channel, "resign")
    assert labels(menu.response) == [
        "Single (2 points)",
        "Gammon (4 points)",
        "Backgammon (loses the match)",
        "Concede",
    ]
    await club.white.click(menu.response, label="Single (2 points)")
    assert club.pinged() == [club.black.id]
    assert "yours" in refusal(await club.white.click(club.last(), label="Accept"))
    await club.black.click(club.last(), label="Refuse")
    assert "**Black** refuses" in club.last().content
    assert "one offer" in refusal(await club.white.slash(club.channel, "resign", offer="gammon"))
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    await club.white.slash(club.channel, "resign", offer="gammon")
    result = await club.black.slash(club.channel, "accept")
    assert words.game_won(result.response) == ("Black", 4)


async def test_conceding_a_single_game_costs_the_most_that_could_be_lost(club):
    await club.start()
    await club.arrange(cube=Cube(2, 1))
    menu = await club.black.slash(club.channel, "resign")
    await club.black.click(menu.response, label="Concede")
    assert words.game_won(club.last()) == ("White", 6)
    assert "backgammon" not in club.last().content
    assert (await club.played())[0].players[1].change == -60
    assert club.pinged() == [club.white.id]


async def test_both_may_agree_to_cancel(club):
    await club.start()
    await club.black.slash(club.channel, "cancel")
    await club.white.click(club.last(), label="Accept")
    assert words.says(club.last(), "no result")
    assert not await club.live()


@pytest.mark.parametrize("playing", [True, False])
async def test_a_moderator_may_abort_any_match_but_their_own(club, playing):
    role = club.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))
    moderator = club.join("Moderator", roles=[role])
    await club.start(players=(moderator if playing else club.white, club.black))
    result = await moderator.slash(club.channel, "abort")
    assert ("your own match" if playing else "no result") in result.response.content
    assert bool(await club.live()) == playing
    assert "abort" not in club.watcher.available_commands(club.channel)


async def test_an_offer_pings_once_and_leaves_the_turn_with_its_maker(club):
    await club.start()
    await club.white.slash(club.channel, "cancel")
    assert "White's time runs out" in club.last().content
    assert "**Your turn**" in refusal(await club.white.slash(club.channel, "games"))
    for command in ("roll", "board"):
        await club.white.slash(club.channel, command)
        assert club.pinged() == []
