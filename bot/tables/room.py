"""The way in to every table: the database, with the clock and the dice."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from bot.store import Database, Db, uptime
from bot.tables.clock import Clock
from bot.tables.sitting import Moment, Throw

P = ParamSpec("P")
T = TypeVar("T")


class Room:
    def __init__(self, database: Database, throw: Throw, unix_time: Callable[[], float]) -> None:
        self.database = database
        self.clock = Clock()
        self._throw = throw
        self._unix_time = unix_time
        self._is_open = False

    async def open(self) -> None:
        if not self._is_open:
            await self.database.open()
            self.clock.set(await self.database.read(uptime.load))
            self._is_open = True

    def moment(self) -> Moment:
        return Moment(self.clock.now(), self._unix_time(), self._throw)

    async def do(
        self, job: Callable[Concatenate[Db, Moment, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `job` as one transaction. They run one at a time, so two clicks never race."""
        moment = self.moment()

        def transaction(db: Db) -> T:
            # After a restart the clock goes on from here, which can only favour the player to act.
            uptime.save(db, moment.now)
            return job(db, moment, *args, **kwargs)

        return await self.database.write(transaction)
