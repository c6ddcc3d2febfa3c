"""Posting the turns that no reply has shown."""

from bot.app import App
from bot.chat.delivery.sender import SendFailed
from bot.jobs.job import Job
from bot.jobs.scheduler import Scheduler
from bot.matches.outages import OutageOver
from bot.model import MatchUpdate
from bot.store import outbox_rows


class UnshownTurns(Job):
    def __init__(self, app: App) -> None:
        service = app.service
        self._scheduler = Scheduler(
            service,
            outbox_rows.soonest_due,
            app.sender.post,
            "Posting match",
            in_hand=app.sender.sending,
        )
        super().__init__(app, self._scheduler)
        service.listen(MatchUpdate, self._changed)
        for news in (OutageOver, SendFailed):
            service.listen(news, lambda _: self._scheduler.wake())

    def _changed(self, update: MatchUpdate) -> None:
        if not update.caller_shows:
            self._scheduler.wake(update.outbox.post_at)
