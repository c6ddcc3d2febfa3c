"""The saved reading of the clock that time limits run on."""

from bot.store.database import Db


def load(db: Db) -> float:
    seconds: float = db.execute("SELECT seconds FROM clock").fetchone()[0]
    return seconds


def save(db: Db, seconds: float) -> None:
    db.execute("UPDATE clock SET seconds = ?", (seconds,))
