"""Reports and their mistakes, as JSON that the store does not look into."""

import secrets
from typing import NamedTuple

from msgspec import json

from bot.rules import Seat
from bot.store.connection import Db
from bot.store.database import to_json

Names = tuple[str, str]


class MistakeRow(NamedTuple):
    seat: Seat
    kind: str
    loss: float
    mistake: str


class Contents(NamedTuple):
    """A report, encoded for saving."""

    digest: str  # of the match's positions, so that one match never counts twice
    summary: str  # all but the mistakes
    mistakes: list[MistakeRow]


class StoredReport(NamedTuple):
    uploader_id: int | None
    names: Names | None  # only an upload's
    summary: str
    mistakes: list[str]  # worst first


class Upload(NamedTuple):
    id: int
    names: Names
    uploaded_at: float


def save_of_match(db: Db, match_id: int, contents: Contents) -> None:
    """Save the report on a match played here, in place of any that it has."""
    db.execute(
        "REPLACE INTO reports (id, match_id, guild_id, played_at)"
        " SELECT match_id, match_id, guild_id, ended_at FROM seats WHERE match_id = ? AND seat = 0",
        (match_id,),
    )
    fill(db, match_id, contents)


def is_whole(db: Db, report_id: int) -> bool:
    """Whether this report exists and lists every mistake, as those of format 1 do not."""
    sql = "SELECT 1 FROM reports WHERE id = ? AND digest NOT NULL"
    return bool(db.execute(sql, (report_id,)).fetchone())


def begin_upload(db: Db, report_id: int, guild_id: int, user_id: int, now: float) -> None:
    """Add an empty report for a file that is about to be analysed, for `fill` to complete."""
    sql = "INSERT INTO reports (id, guild_id, user_id, played_at) VALUES (?, ?, ?, ?)"
    db.execute(sql, (report_id, guild_id, user_id, now))


def move(db: Db, report_id: int, guild_id: int) -> None:
    """Make an upload's report belong to another server."""
    db.execute("UPDATE reports SET guild_id = ? WHERE id = ?", (guild_id, report_id))


def fill(db: Db, report_id: int, contents: Contents, names: Names | None = None) -> None:
    """Put the contents into an empty report. Does nothing if the report has been erased."""
    sql = "UPDATE reports SET digest = ?, summary = ?, names = ? WHERE id = ?"
    row = contents.digest, contents.summary, names and to_json(names), report_id
    if db.execute(sql, row).rowcount:
        # Consecutive IDs keep a report's mistakes together on the disk.
        numbered = enumerate(contents.mistakes, secrets.randbits(62))
        db.executemany(
            "INSERT INTO mistakes VALUES (?, ?, ?, ?, ?, ?)",
            [(mistake_id, report_id, *mistake) for mistake_id, mistake in numbered],
        )


def unfinished(db: Db) -> list[tuple[int, int, float]]:
    """List the ID, sender and time of each upload whose report is still empty."""
    sql = "SELECT id, user_id, played_at FROM reports WHERE user_id NOT NULL AND summary IS NULL"
    return db.execute(sql).fetchall()


def drop_unfinished(db: Db, report_id: int) -> bool:
    """Delete an upload's report if it was never filled, and return whether it was deleted."""
    sql = "DELETE FROM reports WHERE id = ? AND summary IS NULL"
    return bool(db.execute(sql, (report_id,)).rowcount)


def load(db: Db, report_id: int) -> StoredReport | None:
    sql = "SELECT user_id, names, summary FROM reports WHERE id = ? AND summary NOT NULL"
    if not (row := db.execute(sql, (report_id,)).fetchone()):
        return None
    user_id, names, summary = row
    sql = "SELECT mistake FROM mistakes WHERE report_id = ? ORDER BY loss DESC, id"
    mistakes = [mistake for (mistake,) in db.execute(sql, (report_id,))]
    return StoredReport(user_id, names and _names(names), summary, mistakes)


def uploads_of(db: Db, user_id: int, limit: int) -> list[Upload]:
    """List the finished reports on a user's uploads, newest first."""
    sql = """
        SELECT id, names, played_at FROM reports WHERE user_id = ? AND summary NOT NULL
        ORDER BY played_at DESC, id DESC LIMIT ?"""
    return [Upload(id, _names(names), at) for id, names, at in db.execute(sql, (user_id, limit))]


def _names(stored: str) -> Names:
    return json.decode(stored, type=tuple[str, str])
