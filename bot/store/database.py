"""The SQLite file: one connection that writes, and one that reads beside it."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from time import perf_counter
from typing import Concatenate, ParamSpec, TypeVar

import aiosqlite

from bot.store.errors import StorageError
from bot.store.schema import migrate

Db = sqlite3.Connection
P = ParamSpec("P")
T = TypeVar("T")

# Waiting for our turn and then for a lock must fit well inside Discord's three seconds.
_QUEUE_SECONDS = 1.25
_LOCK_SECONDS = 0.75


class _Connection(aiosqlite.Connection):
    """Runs whole transactions on aiosqlite's thread.

    Tasks that took turns statement by statement would share one transaction, and one task's commit
    would save another's half. Here a transaction cannot be interleaved, or cancelled halfway.
    """

    def __init__(self) -> None:
        super().__init__(lambda: self._db, iter_chunk_size=64)
        self._thread.daemon = True  # every commit is already on disk, so never hold up an exit

    async def open(self, connect: Callable[[], Db]) -> None:
        # Not on aiosqlite's thread: after a failure there, it reports to a loop that has closed.
        self._db: Db = await asyncio.to_thread(connect)
        await self

    async def transact(self, begin: str, job: Callable[[Db], T]) -> T:
        db, queued = self._conn, perf_counter()

        def run() -> T:
            if perf_counter() - queued > _QUEUE_SECONDS:
                raise StorageError("the database is too busy")
            try:
                db.execute(begin)
                with db:
                    return job(db)
            except sqlite3.OperationalError as error:
                raise StorageError(str(error)) from error

        result: T = await self._execute(run)  # type: ignore[no-untyped-call]
        return result


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer, self._reader = _Connection(), _Connection()

    async def open(self) -> None:
        """Create or migrate the file. Raises StorageError if it cannot be used."""
        try:
            await self._writer.open(self._create)
            await self._reader.open(self._connect)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(str(error)) from error

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()

    async def write(
        self, job: Callable[Concatenate[Db, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `job` as one durable transaction, in its turn. If it raises, nothing changes."""
        return await self._writer.transact("BEGIN IMMEDIATE", lambda db: job(db, *args, **kwargs))

    async def read(
        self, job: Callable[Concatenate[Db, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `job` on one consistent view, without waiting for the writer."""
        return await self._reader.transact("BEGIN", lambda db: job(db, *args, **kwargs))

    async def scrub(self) -> None:
        """Empty the write-ahead log, where erased rows would otherwise linger."""
        await self._writer.transact("PRAGMA wal_checkpoint(TRUNCATE)", lambda db: None)

    def _create(self) -> Db:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)  # it holds the dice secrets
        with closing(self._connect()) as db:
            migrate(db, self.path)
        return self._connect()

    def _connect(self) -> Db:
        db = sqlite3.connect(
            self.path, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
        )
        db.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
        )
        return db
