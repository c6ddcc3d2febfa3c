"""The schema's version and migrations. The files `migrations/000N*.sql` take version N-1 to N."""

import sqlite3
from importlib.resources import files
from itertools import groupby
from pathlib import Path

from bot.store import upgrade_backups
from bot.store.connection import StorageError

_SCRIPTS = sorted((files("bot.store") / "migrations").iterdir(), key=lambda file: file.name)
MIGRATIONS = [
    "\n".join(script.read_text(encoding="utf-8") for script in scripts)
    for _, scripts in groupby(_SCRIPTS, key=lambda file: file.name[:4])
]
_APPLICATION_ID = 0x42474254  # "BGBT"


def migrate(db: sqlite3.Connection, path: Path) -> None:
    """Bring the file to this release's format, after backing it up. Each step is all or nothing."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application != _APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StorageError("it belongs to another program")
    if version > len(MIGRATIONS):
        raise StorageError(
            f"a newer release wrote it (format {version}; this one reads up to {len(MIGRATIONS)})."
            " Upgrade backgammon-bot, or restore a backup"
        )
    # A live database is always in WAL mode and a backup never is, so a file that is not has been
    # restored.
    restored = version > 0 and db.execute("PRAGMA journal_mode").fetchone() != ("wal",)
    if 0 < version < len(MIGRATIONS):
        upgrade_backups.take(path, len(MIGRATIONS))
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        db.executescript(
            f"BEGIN IMMEDIATE; {script};"
            f" PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT"
        )
    # This update also makes a read-only file fail here, as opening one does not.
    db.execute("UPDATE clock SET restored = restored OR ?", (restored,))
    db.execute("PRAGMA journal_mode = WAL")
