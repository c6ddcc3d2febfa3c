"""Keeping each challenge's message true: posting a lost one, closing it, and letting it expire."""

from bot.app import App
from bot.chat.delivery import challenge_receipts
from bot.chat.failures import DISCORD_FAILURES, is_final
from bot.chat.messages.matches.challenge_message import challenge_message
from bot.jobs.job import Job
from bot.jobs.scheduler import Scheduler
from bot.model import AT_ONCE, Challenge
from bot.store import challenge_rows


class ChallengePosts(Job):
    def __init__(self, app: App) -> None:
        service = app.service
        self._scheduler = Scheduler(
            service,
            challenge_rows.soonest_due,
            self._show,
            "Showing challenge",
            most_at_once=8,
        )
        super().__init__(app, self._scheduler)
        service.listen(Challenge, self._changed)

    def _changed(self, challenge: Challenge) -> None:
        # An open one's later `post_at` means that its message is on its way, and needs no timer.
        on_its_way = challenge.status == "open" and challenge.post_at != AT_ONCE
        self._scheduler.wake(challenge.expires_at if on_its_way else challenge.due)

    async def _show(self, challenge_id: int) -> None:
        challenge = await self.service.run_unsynced(challenge_receipts.record_attempt, challenge_id)
        if not challenge:
            return
        channels, venue, message_id = self.app.channels, challenge.venue, challenge.message_id
        message = challenge_message(self.app.language, challenge, self.app.engine.available)
        try:
            if message_id:
                await channels.edit(venue, message_id, message)
            else:
                message_id = await channels.send(venue, message, nonce=str(challenge_id))
        except DISCORD_FAILURES as error:
            if not (message_id and is_final(error)):
                return
        assert message_id
        await self.service.run_unsynced(challenge_receipts.record_shown, challenge, message_id)
