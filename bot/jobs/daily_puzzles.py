"""Choosing each day's puzzle for the servers that have asked to have it posted."""

from bot.app import App
from bot.coach import puzzles
from bot.jobs.job import Job
from bot.jobs.scheduler import Scheduler
from bot.model import MINUTE
from bot.store import puzzle_rows

_WAIT_FOR_SERVER = 15 * MINUTE


class DailyPuzzles(Job):
    def __init__(self, app: App) -> None:
        scheduler = Scheduler(
            app.service,
            puzzle_rows.soonest_daily,
            self._choose,
            "Choosing the puzzle in server",
            most_at_once=2,  # every server's day ends at once, and games must not wait behind that
        )
        super().__init__(app, scheduler)
        app.service.listen(puzzles.DailyChannelChanged, lambda _: scheduler.wake())

    async def _choose(self, guild_id: int) -> None:
        guild = self.app.client.get_guild(guild_id)
        if guild and not guild.unavailable:
            await self.service.run(puzzles.post_todays, guild_id)
        else:
            later = self.service.now().unix + _WAIT_FOR_SERVER
            await self.service.database.write_unsynced(puzzle_rows.set_next_daily, guild_id, later)
