"""Judging each decision in the background, so that a match's report is ready when it ends."""

from itertools import islice

from bot.formats import Entry
from bot.rules.actions import Decision
from bot.runner.alarm import Alarm
from bot.store import reports
from bot.store.records import Table, to_json
from bot.tables import Room
from bot.tables.clock import AT_ONCE
from bot.tables.coach import Coach

# Beyond this the bot is not keeping up. What is skipped is judged when its report is asked for.
_MOST_WAITING = 500
_BATCH = 8
# With more matches than this moving in one second, the engine could not keep up and would only
# slow their replies, so it rests.
_MOST_MOVING = 15
_REST_SECONDS = 10


class Analyst:
    def __init__(self, room: Room, coach: Coach) -> None:
        self._room, self._coach = room, coach
        self._waiting: dict[tuple[int, int], Entry] = {}  # by match and step
        self._ended: dict[int, Table] = {}
        self._moving: tuple[int, set[int]] = (0, set())  # a second, and the matches in it
        self._rest_until = AT_ONCE
        self.alarm = Alarm(room.clock, self._work, "Background analysis")

    def follow(self, table: Table) -> None:
        self._gauge(table)
        if not self._coach.engine.available or len(self._waiting) >= _MOST_WAITING:
            return
        for event in table.unshown:
            if isinstance(event.action, Decision):
                self._waiting[table.id, event.step] = Entry(event.before, event.action)
        if table.match.over:
            self._ended[table.id] = table
        if self._waiting or self._ended:
            self.alarm.at(self._rest_until)

    def _gauge(self, table: Table) -> None:
        now = self._room.clock.now()
        if self._moving[0] != int(now):
            self._moving = int(now), set()
        self._moving[1].add(table.id)
        if len(self._moving[1]) > _MOST_MOVING:
            self._rest_until = now + _REST_SECONDS

    async def _work(self) -> None:
        while self._waiting or self._ended:
            if self._room.clock.now() < self._rest_until:
                self.alarm.at(self._rest_until)
                return
            batch = {key: self._waiting.pop(key) for key in list(islice(self._waiting, _BATCH))}
            judge = self._coach.engine.judge
            if verdicts := [(*key, to_json(await judge(entry))) for key, entry in batch.items()]:
                await self._room.database.write(reports.add_verdicts, verdicts)
            for match_id in self._ended.keys() - {match_id for match_id, _ in self._waiting}:
                await self._coach.finish_report(self._ended.pop(match_id))
