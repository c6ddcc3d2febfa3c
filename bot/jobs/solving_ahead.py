"""Having the engine's advice stored before a drill or a puzzle needs it.

The queues need not survive a restart: a drill can ask the engine itself, and a server with no
blunder ready gets a puzzle from the engine's own play.
"""

from bot.app import App
from bot.chat.access import open_to_everyone
from bot.coach import solving
from bot.coach.drills import DrillsAhead
from bot.coach.match_reports import ReportSaved
from bot.coach.puzzles import PuzzleWanted
from bot.jobs.alarm import Alarm
from bot.jobs.job import Job


class SolvingAhead(Job):
    """Solves the drills that players will reach next, and then looks for servers' next puzzles."""

    def __init__(self, app: App) -> None:
        self._alarm = Alarm(app.service, self._work, "Preparing drills and puzzles")
        super().__init__(app, self._alarm)
        self._mistakes: dict[int, None] = {}  # a queue without repeats
        self._servers: set[int] = set()
        app.service.listen(DrillsAhead, self._drills_ahead)
        app.service.listen(PuzzleWanted, self._puzzle_wanted)
        app.service.listen(ReportSaved, self._puzzle_wanted)

    def _drills_ahead(self, ahead: DrillsAhead) -> None:
        self._mistakes |= dict.fromkeys(ahead.mistake_ids)
        self._alarm.wake()

    def _puzzle_wanted(self, wanted: PuzzleWanted | ReportSaved) -> None:
        if self.app.engine.available:
            self._servers.add(wanted.guild_id)
            self._alarm.wake()

    async def _work(self) -> None:
        service, engine = self.service, self.app.engine
        while self._mistakes or self._servers:
            if self._mistakes:
                del self._mistakes[mistake_id := next(iter(self._mistakes))]
                await solving.solve_ahead(service, engine, mistake_id)
            elif guild := self.app.client.get_guild(self._servers.pop()):
                await solving.find_puzzle(service, engine, guild.id, open_to_everyone(guild))
