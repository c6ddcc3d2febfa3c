"""The schema's version and migrations. `migrations/000N.sql` takes version N-1 to N."""

import sqlite3
from importlib.resources import files
from pathlib import Path

from bot.store.backup import back_up
from bot.store.errors import StorageError

MIGRATIONS = [
    script.read_text(encoding="utf-8")
    for script in sorted((files("bot.store") / "migrations").iterdir(), key=lambda file: file.name)
]
_APPLICATION_ID = 0x42474254  # "BGBT"


def migrate(db: sqlite3.Connection, path: Path) -> None:
    """Bring the file up to this release, a whole migration at a time, after a backup."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application != _APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StorageError("it belongs to another program")
    if version > len(MIGRATIONS):
        raise StorageError(
            f"a newer release wrote it (format {version}; this one reads up to {len(MIGRATIONS)})."
            " Upgrade backgammon-bot, or restore a backup"
        )
    if 0 < version < len(MIGRATIONS):
        back_up(path)
    db.execute("PRAGMA journal_mode = WAL")
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        db.executescript(
            f"BEGIN IMMEDIATE; {script};"
            f" PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT"
        )
    # SQLite opens a read-only file without complaint: find out now, not at the first move.
    db.execute("UPDATE clock SET seconds = seconds")
