"""The saved reading of the clock that time limits run on."""

from bot.model import Moment
from bot.store.connection import Db


def load(db: Db, now: float) -> Moment:
    """Load the last moment at which players are known to have been able to play."""
    return Moment(
        *db.execute("SELECT seconds, coalesce(saved_at, ?) FROM clock", (now,)).fetchone()
    )


def save(db: Db, moment: Moment) -> None:
    db.execute("UPDATE clock SET seconds = ?, saved_at = ?", moment)


def take_restored(db: Db) -> bool:
    """Return whether this file has just been restored from a backup, and clear that mark."""
    return db.execute("UPDATE clock SET restored = 0 WHERE restored").rowcount > 0
