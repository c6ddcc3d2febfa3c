"""Running tournaments: taking results, and acting on the deadlines for sign-up and for Ready."""

from contextlib import suppress

import discord

from bot.app import App
from bot.chat import access
from bot.chat.failures import DISCORD_FAILURES
from bot.jobs.job import Job
from bot.jobs.scheduler import Scheduler
from bot.matches.outages import OutageOver
from bot.model import MatchUpdate
from bot.model.tournament import Appointment, Tournament
from bot.store import StorageError, tournament_rows
from bot.tournaments import appointments, running, times


class Tournaments(Job):
    def __init__(self, app: App) -> None:
        service = app.service
        self._scheduler = scheduler = Scheduler(
            service, tournament_rows.soonest_due, self._run, "Running tournament", on_uptime=True
        )
        super().__init__(app, scheduler)
        service.listen(Tournament, lambda changed: scheduler.wake(times.next_due(changed)))
        service.listen(MatchUpdate, self._match_changed)
        service.listen(OutageOver, lambda _: scheduler.wake())
        app.client.add_listener(self._thread_deleted, "on_raw_thread_delete")
        app.client.add_listener(self._channel_deleted, "on_guild_channel_delete")

    def _match_changed(self, update: MatchUpdate) -> None:
        if update.events and update.live.match.over and update.live.tournament_channel_id:
            self._scheduler.wake()

    async def _thread_deleted(self, thread: discord.RawThreadDeleteEvent) -> None:
        with suppress(StorageError):  # its reminder will fail, and it is noticed then
            await self.service.run_unsynced(
                appointments.lose_thread, thread.guild_id, thread.thread_id
            )

    async def _channel_deleted(self, channel: discord.abc.GuildChannel) -> None:
        with suppress(StorageError):  # its next post will fail, and it is noticed then
            await self.service.run(running.channel_deleted, channel.guild.id, channel.id)

    async def _run(self, tournament_id: int) -> None:
        if not (tournament := await self.service.read(tournament_rows.by_id, tournament_id)):
            return
        due = times.due_appointments(tournament, self.service.now().uptime)
        shut_out = {each.key: await self._is_shut_out(tournament, each) for each in due}
        down = {guild.id for guild in self.app.client.guilds if guild.unavailable}
        await self.service.run(running.do_what_is_due, tournament_id, down, shut_out)

    async def _is_shut_out(self, tournament: Tournament, appointment: Appointment) -> bool:
        """Ask Discord whether a player who has still to tap Ready cannot get into the thread."""
        assert appointment.thread
        try:
            if not (thread := await access.find_channel(self.app.client, appointment.thread)):
                return True
            for seat, player in enumerate(tournament.players_of(appointment)):
                if seat != appointment.ready and await access.is_shut_out(
                    thread, player.user_id or 0, tournament.id
                ):
                    return True
        except DISCORD_FAILURES as error:
            if appointment.reminded and isinstance(error, discord.RateLimited):
                raise  # taps still work, so ask again later
            return appointment.reminded  # nobody loses unless Discord says they could have come
        return False
