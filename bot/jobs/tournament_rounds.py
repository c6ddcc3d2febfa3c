"""Running tournaments: taking results, keeping deadlines, pairing, and posting it all."""

import asyncio
from contextlib import suppress

import discord

from bot.app import App
from bot.chat.delivery.tournament_poster import TournamentPoster
from bot.jobs.job import Job
from bot.jobs.scheduler import Scheduler
from bot.matches.outages import OutageOver
from bot.model import MatchUpdate
from bot.model.tournament import Tournament
from bot.store import StorageError, tournament_rows
from bot.tournaments import appointments, pairing, round_times, rounds


class TournamentRounds(Job):
    def __init__(self, app: App) -> None:
        service = app.service
        self._scheduler = scheduler = Scheduler(
            service,
            tournament_rows.soonest_due,
            self._run,
            "Running tournament",
            most_at_once=8,
            on_uptime=True,
        )
        super().__init__(app, scheduler)
        self._poster = TournamentPoster(service, app.channels, app.language)
        service.listen(Tournament, lambda changed: scheduler.wake(round_times.next_due(changed)))
        service.listen(MatchUpdate, self._match_changed)
        service.listen(OutageOver, lambda _: scheduler.wake())
        app.client.add_listener(self._thread_deleted, "on_raw_thread_delete")

    def _match_changed(self, update: MatchUpdate) -> None:
        if update.events and update.live.match.over:
            self._scheduler.wake()

    async def _thread_deleted(self, thread: discord.RawThreadDeleteEvent) -> None:
        with suppress(StorageError):  # its reminder will fail, and it is noticed then
            await self.service.run_unsynced(
                appointments.lose_thread, thread.guild_id, thread.thread_id
            )

    async def _run(self, tournament_id: int) -> None:
        service = self.service
        down = {guild.id for guild in self.app.client.guilds if guild.unavailable}
        tournament = await service.run(rounds.keep_time, tournament_id, down)
        if tournament and tournament.needs_pairing:
            # On a thread and between two transactions, so that no game waits for it.
            new = await asyncio.to_thread(pairing.next_pairings, tournament.crosstable)
            tournament = await service.run(
                rounds.advance, tournament_id, tournament.crosstable, new
            )
        if not tournament or tournament.needs_pairing or not tournament.owes_posts:
            return
        if tournament.posting.post_at <= service.now().uptime:
            await self._poster.post(tournament)
