"""Playing the computer's turns."""

from bot.app import App
from bot.engine import EngineError
from bot.jobs.job import Job
from bot.jobs.scheduler import Scheduler
from bot.matches import playing, posts
from bot.model import LiveMatch, MatchUpdate
from bot.model.post import ComputerStuck, Post
from bot.rules.actions import Action
from bot.store import match_rows

_FAILURES_BEFORE_TELLING = 3


class Computer(Job):
    """Acts in each match that awaits the computer, and says so if the engine keeps failing."""

    def __init__(self, app: App) -> None:
        service = app.service
        self._scheduler = Scheduler(
            service,
            match_rows.awaiting_computer,
            self._play,
            "The computer's turn in match",
        )
        super().__init__(app, self._scheduler)
        service.listen(MatchUpdate, self._changed)

    def _changed(self, update: MatchUpdate) -> None:
        if update.events and update.live.awaits_computer:
            self._scheduler.retry(update.live.id)

    async def _play(self, match_id: int) -> None:
        live = await self.service.read(match_rows.by_id, match_id)
        try:
            action = await self._decide(live) if live and live.awaits_computer else None
        except EngineError:
            if live and self._scheduler.failures[match_id] == _FAILURES_BEFORE_TELLING:
                await self.service.run(posts.add, Post(ComputerStuck(), live.id, live.venue))
            raise
        await self.service.run(
            playing.act_for_computer, match_id, live.at if live else None, action
        )

    async def _decide(self, live: LiveMatch) -> Action | None:
        """Ask the engine for its action, outside any transaction so that no game waits."""
        match, engine = live.match, self.app.engine
        return await engine.decide(match, match.awaited, live.terms.level or 1)
