"""The Discord server that the demo opens on: a small club, with a tournament under way."""

import asyncio

from simcord import ChannelHandle, Env, MemberActor

from bot.client import BackgammonBot

TOPIC = (
    "Tap Accept, and swap players with “Viewing as”. /help teaches the game. #cup has a tournament."
)
_CUP_TOPIC = "Tap a match’s thread to open it. It starts when both players have tapped Ready."
NAMES = ["Fox", "Owl", "Bear", "Hare"]


async def open_server(
    env: Env, bot: BackgammonBot
) -> tuple[list[ChannelHandle], list[MemberActor]]:
    """Its channels and its members. The first member owns it, and has been challenged."""
    assert bot.user
    await bot.user.edit(username="Backgammon")
    users = [env.create_user(name) for name in NAMES]
    guild = env.create_guild("Backgammon demo", owner=users[0])
    members = [guild.add_member(user) for user in users]
    main = guild.create_text_channel("backgammon", topic=TOPIC)
    cup = guild.create_text_channel("cup", topic=_CUP_TOPIC)
    await _start_tournament(cup, members)
    await members[1].slash(main, "challenge", opponent=members[0])
    return [main, cup], members


async def _start_tournament(channel: ChannelHandle, members: list[MemberActor]) -> None:
    organiser = members[-1]
    await organiser.slash(
        channel, "tournament create", name="Club Cup", format="knockout", length=1
    )
    async with asyncio.timeout(10):
        while not (posts := channel.history(viewer=members[0])):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    for member in members:
        await member.click(posts[0], label="Join")
    await organiser.click(posts[0], label="Start")
