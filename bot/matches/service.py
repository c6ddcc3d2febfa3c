"""Running a transaction with the time and the dice, and announcing it once it is committed.

Whatever changes a match, a tournament or a post goes through here. A write that needs no time and
announces nothing, such as a setting, goes straight to `database`.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from typing import Any, Concatenate

from bot.matches import outages
from bot.matches.transaction import Throw, Transaction
from bot.matches.uptime import Uptime
from bot.model import Moment
from bot.store import Database, Db, StorageError, uptime_rows


class Service:
    def __init__(self, database: Database, throw: Throw, unix_time: Callable[[], float]) -> None:
        self.database = database
        self.read = database.read
        self.uptime = Uptime(unix_time)
        self._throw = throw
        self._listeners: dict[type, list[Callable[[Any], None]]] = defaultdict(list)
        self._is_open = False
        self.postponed: dict[Hashable, Callable[[Transaction], None]] = {}

    async def open(self) -> None:
        if not self._is_open:
            await self.database.open()
            self.uptime.stopped = await self.read(uptime_rows.load, self.now().unix)
            self._is_open = True

    async def close(self) -> None:
        if self._is_open:
            self._is_open = False
            with suppress(StorageError):  # saves the clock, whose older reading would harm nobody
                await self._commit(self.database.write, lambda tx: None)
        await self.database.close()

    def now(self) -> Moment:
        return self.uptime.now()

    def listen[T](self, kind: type[T], listener: Callable[[T], None]) -> None:
        """Call `listener` after each commit that announces a `kind`. Only jobs listen."""
        self._listeners[kind].append(listener)

    def announce(self, news: object) -> None:
        for listener in self._listeners[type(news)]:
            listener(news)

    async def run[**P, T](
        self, job: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `job` as one durable transaction. They run one at a time, so clicks never race."""
        await self.end_outage()
        return await self._commit(self.database.write, lambda tx: job(tx, *args, **kwargs))

    async def run_unsynced[**P, T](
        self, job: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `run`, for bookkeeping that is simply redone after a power cut."""
        await self.end_outage()
        return await self._commit(self.database.write_unsynced, lambda tx: job(tx, *args, **kwargs))

    def run_with_next(self, key: Hashable, job: Callable[[Transaction], None]) -> None:
        """Have `job` run as part of the next transaction, so that it needs none of its own.

        It is listed in `postponed` under `key` until then, which is a minute at most. It may run
        more than once, or never if the bot is killed.
        """
        self.postponed[key] = job

    async def end_outage(self) -> None:
        """If players can play again, make up for the time that they could not."""
        self.uptime.check_pause()
        if (since := self.uptime.stopped) and self.uptime.connected:
            self.uptime.start()
            try:
                await self._commit(
                    self.database.write, lambda tx: outages.allow_for_outage(tx, since)
                )
            except StorageError:
                self.uptime.stopped = since
                raise

    async def _commit[T](
        self, write: Callable[[Callable[[Db], T]], Awaitable[T]], job: Callable[[Transaction], T]
    ) -> T:
        moment = self.now()
        last_playable = self.uptime.stopped or moment
        announcements: list[object] = []
        postponed = self.postponed.copy()

        def transaction(db: Db) -> T:
            uptime_rows.save(db, last_playable)
            tx = Transaction(db, moment, self._throw, announcements)
            for earlier in postponed.values():
                earlier(tx)
            return job(tx)

        async def commit() -> T:
            try:
                result = await write(transaction)
            except StorageError:
                self.uptime.stop(self.now().uptime - moment.uptime)  # nobody else can move either
                raise
            for key in postponed:
                self.postponed.pop(key, None)
            for news in announcements:
                self.announce(news)
            return result

        return await asyncio.shield(commit())  # a cancelled caller's commit is still announced
