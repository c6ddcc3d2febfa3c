"""Reminders, time running out, and closing the matches that both players have left."""

from bot.app import App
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
            lambda match_id: service.run(playing.keep_time, match_id),
            "Keeping time in match",
            on_uptime=True,
        )
        super().__init__(app, self._scheduler)
        service.listen(MatchUpdate, self._changed)
        service.listen(OutageOver, lambda _: self._scheduler.wake())

    def _changed(self, update: MatchUpdate) -> None:
        self._scheduler.wake(time_control.next_due(update.live, self.service.now()))
