"""Taking the controls and pictures off old turns, at a rate that leaves room for new ones."""

import asyncio

from discord.app_commands import Cooldown
from msgspec.structs import replace

from bot.app import App
from bot.chat.delivery.receipts import EditsQueued
from bot.chat.failures import DISCORD_FAILURES, is_final
from bot.chat.messages.matches.challenge_message import result_message
from bot.chat.messages.matches.turn_message import past_turn
from bot.jobs.alarm import Alarm
from bot.jobs.job import Job
from bot.model import MINUTE, LiveMatch, Posted
from bot.store import Db, match_rows, posted_rows

# Discord allows a bot 50 requests a second, and discord.py's cost for each grows with the number
# of channels that it has lately written to.
EDITS_A_SECOND = 15
_EDIT_SECONDS = 2  # a slower one goes to the back, since the next batch waits for it


class Cleanup(Job):
    def __init__(self, app: App) -> None:
        self._alarm = Alarm(app.service, self._edit_some, "Editing old turns")
        super().__init__(app, self._alarm)
        self._rate = Cooldown(EDITS_A_SECOND, per=1)
        app.service.listen(EditsQueued, lambda _: self._alarm.wake(self._earliest()))

    def _earliest(self) -> float:
        now = self.service.now().unix
        return now + self._rate.get_retry_after(now)

    async def _edit_some(self) -> None:
        now = self.service.now().unix
        due = await self.service.read(_due, now, self._rate.get_tokens(now))
        self._rate.update_rate_limit(now, tokens=len(due))
        retries = await asyncio.gather(*(self._edit(*each) for each in due))

        def record(db: Db) -> float | None:
            for (posted, _), retry in zip(due, retries, strict=True):
                posted_rows.record_edit(db, posted, now + MINUTE if retry else None)
            return posted_rows.next_edit_at(db)

        if (following := await self.service.database.write_unsynced(record)) is not None:
            self._alarm.wake(max(following, self._earliest() + 0.001))

    async def _edit(self, posted: Posted, live: LiveMatch) -> bool:
        """Returns whether to try again."""
        message = (
            past_turn(self.app.language, live, posted.events)
            if posted.events
            else result_message(self.app.language, live)
        )
        venue = replace(live.venue, channel_id=posted.channel_id)
        try:
            async with asyncio.timeout(_EDIT_SECONDS):
                await self.app.channels.edit(
                    venue, posted.message_id, message, keep_files=not posted.drop_picture
                )
        except DISCORD_FAILURES as error:
            return not is_final(error)
        return False


def _due(db: Db, now: float, limit: int) -> list[tuple[Posted, LiveMatch]]:
    due = posted_rows.due(db, now, limit)
    return [(posted, live) for posted in due if (live := match_rows.by_id(db, posted.match_id))]
