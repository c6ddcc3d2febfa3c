"""Judging decisions in the background: first those just made, then every match with no report."""

import logging
from itertools import islice

from bot.app import App
from bot.engine import EngineError
from bot.formats import Entry
from bot.jobs.alarm import Alarm
from bot.jobs.job import Job
from bot.model import AT_ONCE, HOUR, LiveMatch, MatchUpdate
from bot.rules import RuleError
from bot.rules.actions import Decision
from bot.store import to_json, verdict_rows

log = logging.getLogger(__name__)

# With this many decisions waiting, any more are left to be judged after their match has ended.
_MOST_WAITING = 500
_BATCH = 8
# With more matches than this moving in one second, the engine could not keep up and would only
# slow their replies, so it rests.
_MOST_MOVING = 15
_REST_SECONDS = 10

_Entries = dict[tuple[int, int], Entry]  # by match and step


class Analysis(Job):
    """Has the engine judge decisions as they are made, so that a report is ready at the end."""

    def __init__(self, app: App) -> None:
        self._alarm = Alarm(app.service, self._work, "Background analysis")
        super().__init__(app, self._alarm)
        self._just_made: _Entries = {}
        self._just_ended: set[int] = set()
        self._older: _Entries = {}  # of one finished match
        self._failed: set[int] = set()  # matches that must not hold up the others
        self._retry_failed_at = AT_ONCE
        self._moving: tuple[int, set[int]] = (0, set())  # a second, and the matches in it
        self._rest_until = AT_ONCE
        app.service.listen(MatchUpdate, self._changed)

    def _changed(self, update: MatchUpdate) -> None:
        if not (update.events and self.app.engine.available):
            return
        live = update.live
        self._rest_if_busy(live)
        if len(self._just_made) < _MOST_WAITING:
            for event in update.events:
                if isinstance(event.action, Decision):
                    self._just_made[live.id, event.step] = Entry(event.before, event.action)
            if live.match.over:
                self._just_ended.add(live.id)
        if self._just_made or self._just_ended:
            self._alarm.wake(self._rest_until)

    def _rest_if_busy(self, live: LiveMatch) -> None:
        """Count the matches that have moved in this second, and rest if they are too many."""
        now = self.service.now().unix
        if self._moving[0] != int(now):
            self._moving = int(now), set()
        self._moving[1].add(live.id)
        if len(self._moving[1]) > _MOST_MOVING:
            self._rest_until = now + _REST_SECONDS

    async def _work(self) -> None:
        while self.app.engine.available:
            if self.service.now().unix < self._rest_until:
                self._alarm.wake(self._rest_until)
                return
            if judged := self._just_ended - {match_id for match_id, _ in self._just_made}:
                self._just_ended.remove(match_id := judged.pop())
                await self._finish(match_id)
            elif self._just_made or self._older:
                await self._judge_some(self._just_made or self._older)
            elif older_id := await self._next_older():
                self._older = await self._finish(older_id)
            else:
                return

    async def _judge_some(self, waiting: _Entries) -> None:
        """Take a batch of entries out of `waiting`, judge them and save the verdicts."""
        verdicts = []
        for match_id, step in list(islice(waiting, _BATCH)):
            try:
                verdict = await self.app.engine.judge(waiting.pop((match_id, step)))
            except EngineError:
                if waiting is self._older:
                    self._older = {}
                    self._put_off(match_id)
                raise
            verdicts.append((match_id, step, to_json(verdict)))
        await self.service.database.write_unsynced(verdict_rows.add, verdicts)

    async def _finish(self, match_id: int) -> _Entries:
        """Make the match's report, or return what must be judged first."""
        try:
            unjudged = await self.app.coach.reports.finish(match_id)
        except RuleError as error:
            log.warning("Match %d cannot be analysed: its log breaks a rule. %s", match_id, error)
            self._put_off(match_id)
            return {}
        return {(match_id, step): entry for step, entry in unjudged.items()}

    async def _next_older(self) -> int | None:
        """Find a finished match that awaits analysis, leaving out those that have been put off."""
        if self.service.now().unix >= self._retry_failed_at:
            self._failed.clear()
        match_id = await self.service.read(verdict_rows.next_to_analyse, list(self._failed))
        if self._failed:
            self._alarm.wake(self._retry_failed_at)
        return match_id

    def _put_off(self, match_id: int) -> None:
        """Skip a match that could not be analysed, for an hour."""
        self._failed.add(match_id)
        self._retry_failed_at = self.service.now().unix + HOUR
