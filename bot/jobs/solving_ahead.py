"""Having the engine's advice stored before a drill needs it.

The queue need not survive a restart, since a drill can ask the engine itself.
"""

from bot.app import App
from bot.coach import solving
from bot.coach.drills import DrillsAhead
from bot.jobs.alarm import Alarm
from bot.jobs.job import Job


class SolvingAhead(Job):
    """Solves the drills that players will reach next."""

    def __init__(self, app: App) -> None:
        self._alarm = Alarm(app.service, self._work, "Preparing drills")
        super().__init__(app, self._alarm)
        self._mistakes: dict[int, None] = {}  # a queue without repeats
        app.service.listen(DrillsAhead, self._drills_ahead)

    def _drills_ahead(self, ahead: DrillsAhead) -> None:
        self._mistakes |= dict.fromkeys(ahead.mistake_ids)
        self._alarm.wake()

    async def _work(self) -> None:
        while self._mistakes:
            del self._mistakes[mistake_id := next(iter(self._mistakes))]
            await solving.solve_ahead(self.service, self.app.engine, mistake_id)
