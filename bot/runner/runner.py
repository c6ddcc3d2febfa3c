"""Attending to each table when it falls due. All that it knows comes from the database."""

import asyncio

from bot.engine import EngineError
from bot.runner.alarm import RETRY, Alarm, attempt
from bot.runner.analyst import Analyst
from bot.runner.housekeeping import Housekeeping
from bot.store import matches
from bot.store.records import Table
from bot.tables import Room, playing, showing
from bot.tables.clock import AT_ONCE
from bot.tables.coach import Coach
from bot.ui.courier import Courier

_MOST_AT_ONCE = 32
_CLOSING_SECONDS = 5
_FAILURES_BEFORE_TELLING = 3


class Runner:
    def __init__(self, room: Room, courier: Courier, coach: Coach) -> None:
        self._room, self._courier, self._engine = room, courier, coach.engine
        self._alarm = Alarm(room.clock, self._sweep, "Looking for due matches")
        self._analyst = Analyst(room, coach)
        self._housekeeping = Housekeeping(room, courier)
        self._attending: dict[int, asyncio.Task[None]] = {}
        courier.on_delivered = self._delivered

    def start(self) -> None:
        self.wake()
        self._housekeeping.alarm.at(AT_ONCE)

    def wake(self) -> None:
        self._alarm.at(AT_ONCE)

    async def close(self) -> None:
        """Let posts in flight finish. Whatever is cut short is still due at the next start."""
        for alarm in (self._alarm, self._analyst.alarm, self._housekeeping.alarm):
            await alarm.close()
        if self._attending:
            _, unfinished = await asyncio.wait(self._attending.values(), timeout=_CLOSING_SECONDS)
            for task in unfinished:
                task.cancel()

    def _delivered(self, table: Table, due: float | None) -> None:
        self._analyst.follow(table)
        if due is not None:
            self._alarm.at(due)

    async def _sweep(self) -> None:
        for match_id, due in await self._room.database.read(matches.soonest_due, _MOST_AT_ONCE + 1):
            if match_id in self._attending:
                continue
            if due > self._room.clock.now():
                self._alarm.at(due)
                return
            if len(self._attending) < _MOST_AT_ONCE:
                self._attending[match_id] = asyncio.create_task(self._attend(match_id))

    async def _attend(self, match_id: int) -> None:
        went_well = await attempt(self._serve(match_id), f"Match {match_id}")
        del self._attending[match_id]
        self._alarm.at(AT_ONCE if went_well else self._room.clock.now() + RETRY)

    async def _serve(self, match_id: int) -> None:
        table = await self._room.do(showing.attend, match_id)
        if not table or self._courier.is_delivering(table):
            return
        if not table.owes_message:
            table = await self._play_computer(table)
        if table and table.owes_message and not self._courier.is_delivering(table):
            await self._courier.post(table)

    async def _play_computer(self, table: Table) -> Table | None:
        """The engine thinks outside any transaction, and a whole turn goes in one message."""
        latest: Table | None = table
        while latest and latest.awaits_computer and not _has_picture(latest):
            try:
                seat, level = latest.match.awaited, latest.terms.level or 1
                action = await self._engine.decide(latest.match, seat, level)
            except EngineError as error:
                if latest.timer.attempts == _FAILURES_BEFORE_TELLING:
                    words = f"The computer cannot play just now, and will keep trying. {error}"
                    await self._courier.announce(table.venue.channel_id, words)
                raise
            latest = await self._room.do(playing.act_for_computer, latest, action)
        return latest


def _has_picture(table: Table) -> bool:
    return any(map(showing.moves_checkers, table.unshown))
