"""The SQLite file: one connection that writes, and one that reads beside it."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Concatenate

from msgspec import json

from bot.model.player import fingerprint
from bot.store.connection import Connection, Db, StorageError, Writer
from bot.store.schema import migrate

_LOCK_MS = 750
_CHECKPOINT_PAGES = 4000  # a checkpoint holds up every move for three waits on the disk


def to_json(value: object) -> str:
    return json.encode(value).decode()


class Database:
    """Runs functions of a connection as transactions, off the event loop."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer, self._reader = Writer(), Connection()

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

    async def write[**P, T](
        self, job: Callable[Concatenate[Db, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `job` as one transaction, and wait for the disk. If it raises, nothing changes."""
        return await self._writer.write(lambda db: job(db, *args, **kwargs), durable=True)

    async def write_unsynced[**P, T](
        self, job: Callable[Concatenate[Db, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Write without waiting for the disk, which suits what can be redone after a power cut."""
        return await self._writer.write(lambda db: job(db, *args, **kwargs), durable=False)

    async def read[**P, T](
        self, job: Callable[Concatenate[Db, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `job` on one consistent view, without waiting for the writer."""

        def run(db: Db) -> T:
            db.execute("BEGIN")
            with db:
                return job(db, *args, **kwargs)

        return await self._reader.call(run)

    async def empty_log(self) -> bool:
        """Empty the write-ahead log, where erased rows linger. Returns False if it is in use."""

        def checkpoint(db: Db) -> bool:
            db.execute("PRAGMA busy_timeout = 50")  # every move waits meanwhile
            try:
                return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            finally:
                db.execute(f"PRAGMA busy_timeout = {_LOCK_MS}")

        return await self._writer.call(checkpoint)

    def _create(self) -> Db:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)  # it holds the dice secrets
        with closing(self._connect()) as db:
            migrate(db, self.path)
        return self._connect()

    def _connect(self) -> Db:
        db = sqlite3.connect(
            self.path, timeout=_LOCK_MS / 1000, isolation_level=None, check_same_thread=False
        )
        db.create_function("fingerprint", 2, fingerprint, deterministic=True)
        db.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            "PRAGMA fullfsync = ON;"  # on macOS, a plain sync leaves a commit in the drive's cache
            f"PRAGMA wal_autocheckpoint = {_CHECKPOINT_PAGES}"
        )
        return db
