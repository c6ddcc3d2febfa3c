"""The backup that is taken before an upgrade. It holds players who are erased later, so it expires.

Its name says that an upgrade made it, and when. A backup with any other name is the host's.
"""

import logging
import re
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.model import DAY
from bot.store.backup import STAMP, back_up, default_folder
from bot.store.connection import Db

log = logging.getLogger(__name__)

_KEPT_DAYS = 30
_STAMP_PATTERN = r"(\d{8}-\d{6}-\d{6})"


def take(database: Path, new_format: int) -> None:
    """Back the database up before it moves to a new format, and tell the host."""
    _announce(back_up(database, _new_path(database, new_format)))


def delete_expired(database: Path, now: float) -> bool:
    """Delete the upgrades' backups that are old enough, and return whether any is left."""
    for path, taken_at in _existing(database).items():
        if now >= taken_at + _KEPT_DAYS * DAY:
            try:
                path.unlink()
            except OSError as error:
                log.warning("Cannot delete the upgrade's backup %s: %s.", path, error.strerror)
            else:
                log.warning("Deleted the upgrade's backup %s, after %d days.", path, _KEPT_DAYS)
    return bool(_existing(database))


def rename_unmarked(db: Db, database: Path) -> None:
    """Give the backup from the upgrade to format 2 the name that makes it expire.

    That upgrade named it like one of the host's. It can only be the last backup in format 1, and
    must hold the last match that began in that format. Any doubt leaves it to the host.
    """
    if _existing(database):  # an earlier attempt at this upgrade has looked already
        return
    last = max(filter(_is_format_1, _named(database, _STAMP_PATTERN)), default=None)
    if not last:
        return
    # Format 1 numbered its matches from 1. Later ones have Discord's far larger IDs.
    sql = "SELECT id, secret FROM matches WHERE id < 1 << 32 ORDER BY id DESC LIMIT 1"
    match = db.execute(sql).fetchone()
    if match and _ask(last, "SELECT 1 FROM matches WHERE id = ? AND secret = ?", *match):
        with suppress(OSError):
            _announce(last.rename(_new_path(database, 2)))
            return
    log.warning("An earlier upgrade may have left %s. Delete it, unless you need it.", last)


def _announce(path: Path) -> None:
    log.warning(
        "The database from before an upgrade is in %s. It will be deleted in %d days, since"
        " /forget-me cannot reach it. To keep it, move it.",
        path,
        _KEPT_DAYS,
    )


def _new_path(database: Path, new_format: int) -> Path:
    name = f"{database.stem}-{datetime.now(UTC):{STAMP}}-before-format-{new_format}.db"
    return default_folder(database) / name


def _existing(database: Path) -> dict[Path, float]:
    """Find this database's upgrade backups, each with the Unix time in its name."""
    return _named(database, rf"{_STAMP_PATTERN}-before-format-\d+")


def _named(database: Path, pattern: str) -> dict[Path, float]:
    """Find the backups whose name is the database's and then `pattern`, each with its time."""
    found = {}
    for path in default_folder(database).glob("*.db"):
        if name := re.fullmatch(f"{re.escape(database.stem)}-{pattern}", path.stem):
            with suppress(ValueError):
                found[path] = datetime.strptime(name[1], STAMP).replace(tzinfo=UTC).timestamp()
    return found


def _is_format_1(backup: Path) -> bool:
    return _ask(backup, "SELECT 1 FROM pragma_user_version WHERE user_version = 1")


def _ask(backup: Path, sql: str, *values: object) -> bool:
    """Whether a query finds a row in a backup, which is not written to. A damaged one has none."""
    try:
        uri = f"{backup.resolve().as_uri()}?immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as db:
            return db.execute(sql, values).fetchone() is not None
    except sqlite3.Error:
        return False
