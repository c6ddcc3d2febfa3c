"""Running whole transactions on aiosqlite's thread.

aiosqlite's public calls send one statement at a time. Tasks that took turns like that would share
a transaction, and one task's commit would save half of another's work. So this file, and no other,
uses two of its private names, and tests/store/test_database.py fails if either changes.
"""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

import aiosqlite

Db = sqlite3.Connection

# The longest that a write waits for its turn. With the wait for a lock, it must fit well inside
# the three seconds that Discord allows for an answer.
_QUEUE_SECONDS = 1.25
_MOST_IN_A_COMMIT = 64


class StorageError(Exception):
    """The database is full, locked, damaged or not ours. Nothing was changed."""


class Connection(aiosqlite.Connection):
    """A connection that runs whole functions on its own thread, one at a time."""

    def __init__(self) -> None:
        super().__init__(lambda: self._db, iter_chunk_size=64)
        self._thread.daemon = True  # or a script that never closes the bot could never exit

    async def open(self, connect: Callable[[], Db]) -> None:
        # Not on aiosqlite's thread: after a failure there, it reports to a loop that has closed.
        self._db: Db = await asyncio.to_thread(connect)
        await self

    async def call[T](self, job: Callable[[Db], T]) -> T:
        """Run `job` on the connection's thread, after all that was sent before it."""
        try:
            result: T = await self._execute(job, self._db)  # type: ignore[no-untyped-call]
        except sqlite3.OperationalError as error:
            raise StorageError(str(error)) from error
        return result


@dataclass
class _Write:
    job: Callable[[Db], Any]
    durable: bool
    queued: float = field(default_factory=perf_counter)
    done: bool = False
    result: Any = None
    error: Exception | None = None


class Writer(Connection):
    """The connection that writes. Waiting writes share a commit, which spares a slow disk."""

    def __init__(self) -> None:
        super().__init__()
        self._waiting: deque[_Write] = deque()

    async def write[T](self, job: Callable[[Db], T], *, durable: bool) -> T:
        """Run `job` and commit it. If it is `durable`, the commit waits for the disk."""
        write = _Write(job, durable)

        def run(db: Db) -> T:
            while not write.done:  # an earlier call may have committed it already
                self._commit_some(db)
            if write.error:
                raise write.error
            result: T = write.result
            return result

        self._waiting.append(write)
        return await self.call(run)

    def _commit_some(self, db: Db) -> None:
        batch = [self._waiting.popleft() for _ in range(min(len(self._waiting), _MOST_IN_A_COMMIT))]
        for write in batch:
            write.done = True
            if perf_counter() - write.queued > _QUEUE_SECONDS:
                write.error = StorageError("the database is too busy")
        batch = [write for write in batch if not write.error]
        try:
            synchronous = "FULL" if any(write.durable for write in batch) else "NORMAL"
            db.execute(f"PRAGMA synchronous = {synchronous}")
            db.execute("BEGIN IMMEDIATE")
            with db:
                for write in batch:
                    _attempt(db, write)
        except sqlite3.Error as error:
            for write in batch:
                write.error = StorageError(str(error))


def _attempt(db: Db, write: _Write) -> None:
    """Run one write, and undo it alone if it raises. A database failure fails the whole commit."""
    db.execute("SAVEPOINT job")
    try:
        write.result = write.job(db)
    except Exception as error:
        if isinstance(error, sqlite3.OperationalError):
            raise
        write.error = error
        db.execute("ROLLBACK TO job")
    db.execute("RELEASE job")
