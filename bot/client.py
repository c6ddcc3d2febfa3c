"""The whole bot put together, and its life from login to close."""

import asyncio
import logging
from contextvars import copy_context
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from bot import jobs
from bot.app import App, subclasses_in
from bot.chat.delivery.boards import Boards
from bot.chat.delivery.channels import Channels
from bot.chat.delivery.sender import Sender
from bot.chat.error_replies import answer_error
from bot.chat.failures import DISCORD_FAILURES, for_log
from bot.chat.messages.board_attachment import BOARDS
from bot.chat.rate_limits import RateLimits
from bot.coach.coach import Coach
from bot.engine import Engine
from bot.jobs.alarm import attempt
from bot.jobs.job import Job
from bot.jobs.reachability import HEARTBEAT_TIMEOUT
from bot.language import ENGLISH, Language
from bot.matches import Service
from bot.matches.transaction import Throw
from bot.model import MINUTE
from bot.render import warm_up
from bot.rules import dice
from bot.store import Database
from cogs.base import Cog
from cogs.router import Router

log = logging.getLogger(__name__)

_SYNC_SECONDS = 10  # after this, the games start and the commands are updated beside them


def create_bot(
    database: Path,
    *,
    engine: Engine | None = None,
    shards: int | None = 1,
    throw: Throw = dice.throw,
    language: Language = ENGLISH,
) -> BackgammonBot:
    """The whole bot, not yet logged in. With `shards=None`, Discord says how many to run."""
    service = Service(Database(Path(database)), throw, lambda: discord.utils.utcnow().timestamp())
    return BackgammonBot(service, engine or Engine(), shards, language)


class _Tree(app_commands.CommandTree):
    async def on_error(self, interaction: discord.Interaction, error: Exception, /) -> None:
        await answer_error(interaction, error)


class BackgammonBot(commands.AutoShardedBot):
    def __init__(
        self, service: Service, engine: Engine, shards: int | None, language: Language
    ) -> None:
        self._rate_limits = RateLimits()
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            shard_count=shards,
            max_messages=None,
            heartbeat_timeout=HEARTBEAT_TIMEOUT,
            guild_ready_timeout=0.25,  # nothing waits on the servers' details
            http_trace=self._rate_limits.trace,
        )
        self.language = language
        channels = Channels(self)
        coach, sender = Coach(service, engine), Sender(service, channels, engine, language)
        boards = Boards(service, channels, sender)
        self.app = App(self, service, engine, coach, channels, sender, boards, language)
        self.router = Router(self.app)
        self._jobs = [job(self.app) for job in subclasses_in(jobs, Job)]
        self._context = copy_context()
        self._syncing: asyncio.Task[None] | None = None
        self._wound_down: asyncio.Task[None] | None = None

    @property
    def allows_user_installs(self) -> bool:
        """Whether the application may be added to a user's account.

        Discord rejects every command if any is offered in a way that is switched off.
        """
        about = self.application
        return not (about and about.guild_integration_config and not about.user_integration_config)

    async def setup_hook(self) -> None:
        self._context = copy_context()
        await self.app.service.open()
        for cog in subclasses_in(cogs, Cog):
            await self.add_cog(cog(self.app, self.router))
        self.add_listener(self.router.on_interaction)
        self._syncing = asyncio.create_task(self._sync())
        await asyncio.to_thread(warm_up)
        if (await asyncio.wait([self._syncing], timeout=_SYNC_SECONDS))[0]:
            self._syncing.result()

    async def connect(self, *, reconnect: bool = True) -> None:
        beside = [asyncio.create_task(each) for each in (self._watch_for_pauses(), BOARDS.serve())]
        try:
            await super().connect(reconnect=reconnect)
        finally:
            for task in beside:
                task.cancel()
            await asyncio.wait(beside)

    async def on_connect(self) -> None:
        self._rate_limits.raise_long_waits()

    async def on_ready(self) -> None:
        for job in self._jobs:
            job.start()

    async def close(self) -> None:
        await self.wind_down()
        if self._syncing:
            self._syncing.cancel()
        await super().close()

    async def wind_down(self) -> None:
        """Finish what is in flight while the connection is still up, then stop everything."""
        if not self._wound_down:
            # From now nobody can move. A simulated Discord keeps its clock in the bot's context.
            self._context.run(self.app.service.uptime.stop)
            self.app.service.uptime.connected = False
            self._wound_down = asyncio.create_task(self._wind_down())
        await self._wound_down

    async def _wind_down(self) -> None:
        await self.router.finish()
        await asyncio.gather(*(job.close() for job in self._jobs))
        await self.app.engine.close()
        self.router.cancel()
        await self.app.service.close()

    async def _sync(self) -> None:
        self.tree.allowed_installs.user = self.allows_user_installs
        try:
            await self.tree.sync()
        except DISCORD_FAILURES as error:  # the commands from the last start still work
            why = " ".join(str(error).split()) if isinstance(error, discord.HTTPException) else ""
            log.warning("Could not update the slash commands (%s)", why or for_log(error))

    async def _watch_for_pauses(self) -> None:
        service, saved_at = self.app.service, self.loop.time()
        while True:
            service.uptime.record_awake()
            await asyncio.sleep(1)
            # Any transaction saves the clock, so a crash is measured from at most a minute before.
            is_due = self.loop.time() >= saved_at + MINUTE
            if (service.uptime.check_pause() or is_due) and not self._wound_down:
                saved_at = self.loop.time()
                await attempt(service.run_unsynced(lambda tx: None), "Saving the clock")
