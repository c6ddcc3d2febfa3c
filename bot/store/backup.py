"""A consistent copy of the database, taken while games run."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkstemp

from bot.store.connection import StorageError

STAMP = "%Y%m%d-%H%M%S-%f"  # the time in a backup's name, in UTC


def default_folder(database: Path) -> Path:
    return database.parent / "backups"


def back_up(database: Path, target: Path | None = None) -> Path:
    """Copy the database, and return the copy's path.

    `target` is a new file if it has an extension, and otherwise a folder. By default it is the
    folder `backups` beside the database.
    """
    try:
        database.stat()  # exists() would also be false in a folder that this user may not open
    except FileNotFoundError:
        raise StorageError("it does not exist yet") from None
    except OSError as error:
        raise StorageError(str(error.strerror)) from error
    if target is None or target.is_dir() or not target.suffix:
        name = f"{database.stem}-{datetime.now(UTC):{STAMP}}.db"
        target = (target or default_folder(database)) / name
    if target.exists():
        raise StorageError(f"{target} already exists")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _copy(database, target)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"{error}, while writing {target}") from error
    return target


def _copy(database: Path, target: Path) -> None:
    # Written under another name first, so that a file with this name is always a whole backup.
    handle, partial = mkstemp(".partial", dir=target.parent)
    os.close(handle)
    try:
        with closing(sqlite3.connect(database)) as live, closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA fullfsync = ON")  # macOS needs this to reach the disk
            live.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it
        Path(partial).replace(target)
    finally:
        Path(partial).unlink(missing_ok=True)
