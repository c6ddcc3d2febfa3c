"""The backup that is taken before an upgrade. It holds players who are erased later, so it expires.

Its name says that an upgrade made it, and when. A backup with any other name is the host's.
"""

import logging
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.model import DAY
from bot.store.backup import STAMP, back_up, default_folder

log = logging.getLogger(__name__)

_KEPT_DAYS = 30


def take(database: Path, new_format: int) -> None:
    """Back the database up before it moves to a new format, and tell the host."""
    name = f"{database.stem}-{datetime.now(UTC):{STAMP}}-before-format-{new_format}.db"
    log.warning(
        "The database from before this upgrade is in %s. It will be deleted in %d days, since"
        " /forget-me cannot reach it. To keep it, move it.",
        back_up(database, default_folder(database) / name),
        _KEPT_DAYS,
    )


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


def _existing(database: Path) -> dict[Path, float]:
    """Find this database's upgrade backups, each with the Unix time in its name."""
    found, pattern = {}, re.escape(database.stem) + r"-(\d{8}-\d{6}-\d{6})-before-format-\d+"
    for path in default_folder(database).glob("*.db"):
        if name := re.fullmatch(pattern, path.stem):
            with suppress(ValueError):
                found[path] = datetime.strptime(name[1], STAMP).replace(tzinfo=UTC).timestamp()
    return found
