"""Judging each decision in the background, so that a match's report is ready when it ends."""

from itertools import islice

from bot.app import App
from bot.formats import Entry
from bot.jobs.alarm import Alarm
from bot.jobs.job import Job
from bot.model import AT_ONCE, LiveMatch, MatchUpdate
from bot.rules.actions import Decision
from bot.store import report_rows, to_json

# Beyond this the bot is not keeping up. What is skipped is judged when its report is asked for.
_MOST_WAITING = 500
_BATCH = 8
# With more matches than this moving in one second, the engine could not keep up and would only
# slow their replies, so it rests.
_MOST_MOVING = 15
_REST_SECONDS = 10


class Analysis(Job):
    def __init__(self, app: App) -> None:
        self._alarm = Alarm(app.service, self._work, "Background analysis")
        super().__init__(app, self._alarm)
        self._coach = app.coach
        self._waiting: dict[tuple[int, int], Entry] = {}  # by match and step
        self._ended: dict[int, LiveMatch] = {}
        self._moving: tuple[int, set[int]] = (0, set())  # a second, and the matches in it
        self._rest_until = AT_ONCE
        app.service.listen(MatchUpdate, self._changed)

    def _changed(self, update: MatchUpdate) -> None:
        if not update.events:
            return
        live = update.live
        self._gauge(live)
        if not self._coach.engine.available or len(self._waiting) >= _MOST_WAITING:
            return
        for event in update.events:
            if isinstance(event.action, Decision):
                self._waiting[live.id, event.step] = Entry(event.before, event.action)
        if live.match.over:
            self._ended[live.id] = live
        if self._waiting or self._ended:
            self._alarm.wake(self._rest_until)

    def _gauge(self, live: LiveMatch) -> None:
        now = self.service.now().unix
        if self._moving[0] != int(now):
            self._moving = int(now), set()
        self._moving[1].add(live.id)
        if len(self._moving[1]) > _MOST_MOVING:
            self._rest_until = now + _REST_SECONDS

    async def _work(self) -> None:
        while self._waiting or self._ended:
            if self.service.now().unix < self._rest_until:
                self._alarm.wake(self._rest_until)
                return
            batch = {key: self._waiting.pop(key) for key in list(islice(self._waiting, _BATCH))}
            judge = self._coach.engine.judge
            if verdicts := [(*key, to_json(await judge(entry))) for key, entry in batch.items()]:
                await self.service.database.note(report_rows.add_verdicts, verdicts)
            for match_id in self._ended.keys() - {match_id for match_id, _ in self._waiting}:
                await self._coach.finish_report(self._ended.pop(match_id))
