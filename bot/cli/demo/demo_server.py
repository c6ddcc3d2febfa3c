"""The Discord server that the demo opens on: a small club, with a tournament under way."""

import asyncio

from simcord import ChannelHandle, Env, MemberActor

from bot.cli.demo.club_history import make_history
from bot.client import BackgammonBot
from bot.model import Player, Venue

TOPIC = (
    "Scroll down and tap Accept. Swap players with “Viewing as”."
    " /help teaches the game, and #cup has a tournament."
)
_CUP_TOPIC = "Tap a match’s thread to open it. It starts when both players have tapped Ready."
# The club, strongest first.
NAMES = ["Bear", "ثعلب الصحراء", "Fox", "Hare", "Owl", "Great Crested Grebe", "Mole", "Dormouse"]
_ENTRANTS = ["Fox", "Owl", "Bear", "Hare"]


async def open_server(
    env: Env, bot: BackgammonBot
) -> tuple[list[ChannelHandle], list[MemberActor]]:
    """Create the demo's server, and return its channels and members.

    The first member is Fox, who owns the server and has a challenge to answer.
    """
    assert bot.user
    await bot.user.edit(username="Backgammon")
    users = {name: env.create_user(name) for name in NAMES}
    guild = env.create_guild("Backgammon demo", owner=users["Fox"])
    members = {name: guild.add_member(user) for name, user in users.items()}
    main = guild.create_text_channel("backgammon", topic=TOPIC)
    cup = guild.create_text_channel("cup", topic=_CUP_TOPIC)
    players = [Player(member.id, name) for name, member in members.items()]
    # The jobs' first writes would time out behind this long one, so they go first.
    while others := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(others)
    await bot.app.service.run(make_history, Venue(guild.id, main.id), players)

    entrants = [members.pop(name) for name in _ENTRANTS]
    await _start_tournament(cup, entrants)
    fox, owl = entrants[:2]
    await fox.slash(main, "leaderboard")
    await owl.slash(main, "challenge", opponent=fox)
    return [main, cup], [*entrants, *members.values()]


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
