"""The whole bot put together, and its life from login to close."""

import asyncio
import logging
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine import Engine
from bot.render import THEMES, warm_up
from bot.rules import dice
from bot.runner import Runner
from bot.runner.alarm import attempt
from bot.store import Database, erasure
from bot.tables import Room
from bot.tables.coach import Coach
from bot.tables.sitting import Throw
from bot.ui.courier import Courier
from bot.ui.errors import answer_error, failure
from bot.ui.message import DISCORD_FAILURES
from cogs import COGS
from cogs.base import App

log = logging.getLogger(__name__)

# A dead gateway can go unnoticed for this long, so each drop is counted as that much downtime.
_HEARTBEAT_TIMEOUT = 60
_SYNC_SECONDS = 10  # discord.py would wait out any rate limit, and games would wait with it


def create_bot(
    database: Path,
    *,
    engine: Engine | None = None,
    shards: int | None = 1,
    throw: Throw = dice.throw,
) -> "BackgammonBot":
    """The whole bot, not yet logged in. With `shards=None`, Discord says how many to run."""
    room = Room(Database(Path(database)), throw, lambda: discord.utils.utcnow().timestamp())
    return BackgammonBot(room, engine or Engine(), shards)


class _Tree(app_commands.CommandTree):
    async def on_error(self, interaction: discord.Interaction, error: Exception, /) -> None:
        await answer_error(interaction, error)


class BackgammonBot(commands.AutoShardedBot):
    def __init__(self, room: Room, engine: Engine, shards: int | None) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=shards,
            max_messages=None,
            heartbeat_timeout=_HEARTBEAT_TIMEOUT,
            guild_ready_timeout=0.25,  # nothing waits on the servers' details
        )
        courier, coach = Courier(self, room), Coach(room, engine)
        self.app = App(room, courier, coach, Runner(room, courier, coach))
        self._shards_down: set[int] = set()
        self._wound_down: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        await self.app.room.open()
        for cog in COGS:
            await self.add_cog(cog(self.app))
        self.add_listener(self.app.on_interaction)
        await asyncio.gather(self._sync(), *(asyncio.to_thread(warm_up, theme) for theme in THEMES))

    async def on_ready(self) -> None:
        self._keep_time()
        self.app.runner.start()
        await self._note_servers()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        clock = self.app.room.clock
        if clock.running:
            clock.set_back(_HEARTBEAT_TIMEOUT)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        self._keep_time()

    on_shard_resumed = on_shard_connect

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note_servers()

    on_guild_remove = on_guild_join

    async def close(self) -> None:
        """Finish what is in flight while the connection is still up, then leave."""
        self._wound_down = self._wound_down or asyncio.create_task(self.app.close())
        await self._wound_down
        await super().close()

    async def _sync(self) -> None:
        try:
            async with asyncio.timeout(_SYNC_SECONDS):
                await self.tree.sync()
        except DISCORD_FAILURES as error:  # the commands from the last start still work
            log.warning("Could not update the slash commands (%s)", failure(error))

    def _keep_time(self) -> None:
        if self.is_ready() and not self._shards_down:
            self.app.room.clock.start()

    async def _note_servers(self) -> None:
        if self.is_ready():  # before that the list of servers is incomplete
            room, present = self.app.room, [guild.id for guild in self.guilds]
            job = room.database.write(erasure.note_servers, present, room.moment().unix_time)
            await attempt(job, "Noting the bot's servers")
