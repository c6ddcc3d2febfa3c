import discord
import pytest

from tests.simulated import labels, options, refusal


@pytest.fixture
def manager(club):
    role = club.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
    return club.join("Manager", roles=[role])


async def test_theme_and_home_side_change_the_players_board(club):
    await club.start()
    panel = (await club.white.slash(club.channel, "settings")).response
    assert "Server settings" not in labels(panel)
    boards = set()
    for side in ("right", "left"):
        for theme in options(panel).values():
            await club.white.select(panel, [theme])
            await club.white.slash(club.channel, "board")
            boards.add(await club.last().attachments[0].read())
        await club.white.click(panel, label=f"Home board: {side}")
    assert len(boards) == 6


async def test_pings_can_be_turned_off(club):
    panel = (await club.black.slash(club.channel, "settings")).response
    await club.black.click(panel, label="Turn pings: on")
    assert "Turn pings: off" in labels(panel)
    await club.start()
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    assert club.pinged() == []


async def test_a_manager_chooses_the_channels_and_a_thread_for_each_match(club, manager):
    other = club.guild.create_text_channel("other")
    own = (await manager.slash(club.channel, "settings")).response
    panel = (await manager.click(own, label="Server settings")).response
    await manager.select(panel, [club.channel])
    await manager.click(panel, label="A thread for each match: off")
    assert club.channel.mention in refusal(await club.white.slash(other, "challenge"))
    await club.start()
    await club.start(players=(club.watcher, club.white))
    assert [bool(await club.live(thread)) for thread in club.channel.threads] == [True, True]
    assert not await club.live()
    await manager.select(panel, [])
    assert not (await club.white.slash(other, "challenge")).ephemeral
