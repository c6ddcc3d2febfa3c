"""Noticing when players cannot reach a match: a lost connection, server or channel."""

from contextlib import suppress

import discord

from bot.app import App
from bot.jobs.alarm import Alarm, attempt
from bot.jobs.job import Job
from bot.matches import Transaction, outages
from bot.model import MINUTE, Venue
from bot.store import StorageError
from bot.tournaments import appointments

# A dead gateway can go unnoticed for this long, so each drop is counted as that much downtime.
HEARTBEAT_TIMEOUT = MINUTE


class Reachability(Job):
    """Follows Discord's events, and stops the clocks of matches that players cannot reach."""

    def __init__(self, app: App) -> None:
        self._reconnected = Alarm(app.service, app.service.end_outage, "Making up for an outage")
        self._servers = Alarm(app.service, self._check_servers, "Following servers' outages")
        super().__init__(app, self._reconnected, self._servers)
        self._shards_down: set[int] = set()
        self._servers_down: set[int] = set()
        for event, listener in {
            "on_shard_disconnect": self._disconnected,
            "on_shard_connect": self._connected,
            "on_shard_resumed": self._connected,
            "on_guild_unavailable": self._server_changed,
            "on_guild_available": self._server_changed,
            "on_guild_remove": self._removed,
            "on_guild_join": self._added,
            "on_raw_thread_delete": self._thread_deleted,
            "on_raw_thread_update": self._thread_changed,
            "on_guild_channel_delete": self._channel_deleted,
        }.items():
            app.client.add_listener(listener, event)  # type: ignore[arg-type]

    def start(self) -> None:
        self._follow_connection()
        # Servers still arrive for a while after login. One that never does is having an outage.
        if any(guild.unavailable for guild in self.app.client.guilds):
            self._servers.wake(self.service.now().unix + MINUTE)

    async def _disconnected(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        self.service.uptime.stop(HEARTBEAT_TIMEOUT)
        self._follow_connection()

    async def _connected(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        self._follow_connection()

    def _follow_connection(self) -> None:
        self.service.uptime.connected = self.app.client.is_ready() and not self._shards_down
        self._reconnected.wake()

    async def _server_changed(self, guild: discord.Guild) -> None:
        if guild.unavailable or guild.id in self._servers_down:
            self._servers.wake()

    async def _removed(self, guild: discord.Guild) -> None:
        await attempt(self.service.run(_stop_server, guild.id), "Stopping a server's clocks")

    async def _added(self, guild: discord.Guild) -> None:
        await attempt(self.service.run(outages.resume_server, guild.id), "Resuming a server")

    async def _check_servers(self) -> None:
        """Stop the clocks in each server that has gone down, and resume each that is back."""
        down = {guild.id for guild in self.app.client.guilds if guild.unavailable}
        for guild_id in down ^ self._servers_down:
            job = _stop_server if guild_id in down else outages.resume_server
            await self.service.run(job, guild_id)
            self._servers_down ^= {guild_id}

    async def _thread_deleted(self, thread: discord.RawThreadDeleteEvent) -> None:
        with suppress(StorageError):  # its next post will fail, and it is noticed then
            venue = Venue(thread.guild_id, thread.thread_id, thread.parent_id)
            await self.service.run(outages.lose_thread, venue)

    async def _thread_changed(self, thread: discord.RawThreadUpdateEvent) -> None:
        if thread.data["thread_metadata"].get("locked"):
            await self._lose(thread.thread_id)

    async def _channel_deleted(self, channel: discord.abc.GuildChannel) -> None:
        await self._lose(channel.id)

    async def _lose(self, channel_id: int) -> None:
        with suppress(StorageError):
            await self.service.run(outages.lose_channel, channel_id)


def _stop_server(tx: Transaction, guild_id: int) -> None:
    outages.stop_server(tx, guild_id)
    appointments.stop_server(tx, guild_id)
