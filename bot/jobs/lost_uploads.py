"""Clearing up after the uploads that a crash cut short."""

from bot.app import App
from bot.chat.messages.coach.upload_message import lost_upload_message
from bot.chat.waiting import try_direct_message
from bot.jobs.alarm import Alarm
from bot.jobs.job import Job


class LostUploads(Job):
    """Deletes each lost upload's empty report, and tells its sender.

    It has to be by direct message, because the token that could edit their answer is never stored.
    """

    def __init__(self, app: App) -> None:
        super().__init__(app, Alarm(app.service, self._clear_up, "Clearing up lost uploads"))

    async def _clear_up(self) -> None:
        async for user_id, sent_at in self.app.coach.uploads.drop_lost():
            message = lost_upload_message(self.app.language, sent_at)
            await try_direct_message(self.app.client, user_id, message)
