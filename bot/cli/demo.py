"""The real bot in a simulated Discord, served to a browser on this machine."""

import asyncio
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.client import create_bot
from bot.config import ConfigError

_TOPIC = "Tap Accept, and swap players with “Viewing as”. /help teaches the game."
_LONGEST_ACTION = 30  # seconds, which allows for analysing a match


def demo(port: int | None) -> None:
    # The simulation forgets its messages when it stops, so its games go with it.
    with TemporaryDirectory(prefix="backgammon-demo-") as folder:
        try:
            asyncio.run(_serve(Path(folder) / "demo.db", port))
        except simcord.SetupError as error:
            raise ConfigError(f"Cannot start the demo: {error}") from None


async def _serve(database: Path, port: int | None) -> None:
    bot = create_bot(database)
    async with simcord.run(bot, settle_timeout=_LONGEST_ACTION) as env:
        assert bot.user
        await bot.user.edit(username="Backgammon")
        bot.add_listener(_drop_old_pictures, "on_interaction")
        guild = env.create_guild("Backgammon demo")
        # The page shows one channel, so a match in a thread would vanish from it.
        no_threads = discord.PermissionOverwrite(create_public_threads=False)
        channel = guild.create_text_channel(
            "backgammon", topic=_TOPIC, overwrites={bot.user: no_threads}
        )
        players = [guild.add_member(env.create_user(name)) for name in ("Fox", "Owl")]
        await env.settle()
        await players[1].slash(channel, "challenge", opponent=players[0])
        try:
            async with env.preview(
                channel, viewers=players, layout="channel", port=port
            ) as preview:
                print(f"Open {preview.url}\n{_TOPIC}\nCtrl-C stops it.", flush=True)
                await _publish_unprompted_posts(env, preview)
        finally:
            await bot.wind_down()


async def _drop_old_pictures(interaction: discord.Interaction) -> None:
    """The page decodes every picture again when the viewer changes, a tenth of a second each."""
    assert isinstance(interaction.channel, discord.TextChannel)
    messages = [message async for message in interaction.channel.history(limit=20)]
    for message in messages[2:]:
        if message.attachments and not message.components:
            await message.edit(attachments=[])


async def _publish_unprompted_posts(env: simcord.Env, preview: simcord.Preview) -> None:
    """The page updates after a player's action. Reminders come with a tick of the clock instead."""
    published = env.now()
    while True:
        with suppress(TimeoutError):
            await asyncio.wait_for(preview.wait_closed(), 1)
            return
        if (now := env.now()) != published:
            with suppress(simcord.SetupError):  # a player's action is under way
                await preview.refresh()
                published = now
