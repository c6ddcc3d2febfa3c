"""Reminders, time running out, and closing the matches that both players have left."""

from contextlib import suppress

from bot.app import App
from bot.chat import access
from bot.chat.failures import DISCORD_FAILURES
from bot.jobs.job import Job
from bot.jobs.scheduler import Scheduler
from bot.matches import playing, time_control
from bot.matches.outages import OutageOver
from bot.model import MatchUpdate
from bot.store import match_rows


class Deadlines(Job):
    def __init__(self, app: App) -> None:
        service = app.service
        self._scheduler = Scheduler(
            service,
            match_rows.soonest_due,
            self._keep_time,
            "Keeping time in match",
            on_uptime=True,
        )
        super().__init__(app, self._scheduler)
        service.listen(MatchUpdate, self._changed)
        service.listen(OutageOver, lambda _: self._scheduler.wake())

    async def _keep_time(self, match_id: int) -> None:
        update = await self.service.run(playing.keep_time, match_id)
        if update and update.outbox.repost in ("reminder", "late") and update.live.computer is None:
            live = update.live
            channel = self.app.client.get_channel(live.venue.channel_id)
            with suppress(*DISCORD_FAILURES):  # it is asked again at a claim
                if await access.is_locked_out(channel, live, live.match.situation.to_act):
                    await self.service.run(playing.record_locked_out, live.at)

    def _changed(self, update: MatchUpdate) -> None:
        self._scheduler.wake(time_control.next_due(update.live, self.service.now()))
