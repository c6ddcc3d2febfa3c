"""Erasing records that have been kept long enough, and clearing erased data from the disk."""

import asyncio

import discord

from bot.app import App
from bot.forgetting import PlayerErased
from bot.jobs.alarm import RETRY, Alarm
from bot.jobs.job import Job
from bot.model import HOUR
from bot.store import erasure, upgrade_backups


class Housekeeping(Job):
    def __init__(self, app: App) -> None:
        self._servers = Alarm(app.service, self._record_servers, "Noting the bot's servers")
        self._expiry = Alarm(app.service, self._erase_expired, "Erasing old records")
        self._log = Alarm(app.service, self._empty_log, "Emptying the database's log")
        self._backups = Alarm(app.service, self._delete_backups, "Deleting old upgrade backups")
        super().__init__(app, self._servers, self._expiry, self._log, self._backups)
        app.service.listen(PlayerErased, lambda _: self._log.wake())
        for event in ("on_guild_join", "on_guild_remove"):
            app.client.add_listener(self._servers_changed, event)

    async def _servers_changed(self, guild: discord.Guild) -> None:
        if self.app.client.is_ready():  # before that the list of servers is incomplete
            self._servers.wake()

    async def _record_servers(self) -> None:
        present = [guild.id for guild in self.app.client.guilds]
        await self.service.database.write(erasure.record_servers, present, self.service.now().unix)

    async def _erase_expired(self) -> None:
        while await self.service.database.write(erasure.erase_expired, self.service.now().unix):
            pass
        self._expiry.wake(self.service.now().unix + HOUR)

    async def _delete_backups(self) -> None:
        path, now = self.service.database.path, self.service.now().unix
        if await asyncio.to_thread(upgrade_backups.delete_expired, path, now):
            self._backups.wake(now + HOUR)

    async def _empty_log(self) -> None:
        """Empty SQLite's write-ahead log, which may still hold an erased player's data."""
        if not await self.service.database.empty_log():
            self._log.wake(self.service.now().unix + RETRY)
