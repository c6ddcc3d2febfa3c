"""Messages that are to lose their controls or pictures, and the queue of those edits."""

from msgspec import json

from bot.model import Event, LiveMatch, Posted
from bot.store.connection import Db
from bot.store.database import to_json

_EVENTS = json.Decoder(list[Event])


def add(
    db: Db, live: LiveMatch, message_id: int, events: list[Event], controls: bool, keep: bool
) -> None:
    """With `keep`, its picture is never dropped."""
    first_step = None if keep else events[0].step
    db.execute(
        "REPLACE INTO posted VALUES (?, ?, ?, ?, ?, ?, 0, NULL)",
        (message_id, live.id, live.venue.channel_id, to_json(events), first_step, controls),
    )


def add_challenge(db: Db, live: LiveMatch, now: float) -> None:
    """Queue the edit of the message that a match's thread started from, whose ID it shares."""
    db.execute(
        "REPLACE INTO posted VALUES (?, ?, ?, '[]', NULL, 1, 0, ?)",
        (live.venue.channel_id, live.id, live.venue.parent_id, now),
    )


def queue_edits(
    db: Db, match_id: int, newest_id: int, seen: int, repeated: int, now: float
) -> bool:
    """Queue the messages before the newest, and return whether any needs an edit.

    A picture goes if its first step is up to `seen`, or from `repeated` on.
    """
    drop = "coalesce(first_step <= :seen OR first_step >= :repeated, 0)"
    sql = f"""
        UPDATE posted SET drop_picture = {drop}, edit_at = :now
        WHERE match_id = :match AND message_id != :newest AND NOT drop_picture
            AND ({drop} OR (controls AND edit_at IS NULL))"""
    values = {"match": match_id, "newest": newest_id, "seen": seen, "repeated": repeated}
    return db.execute(sql, values | {"now": now}).rowcount > 0


def leave_the_rest(db: Db, match_id: int) -> None:
    """Once a match is over, what is not queued stays as it is."""
    db.execute("DELETE FROM posted WHERE match_id = ? AND edit_at IS NULL", (match_id,))
    db.execute("UPDATE posted SET first_step = NULL WHERE match_id = ?", (match_id,))


def due(db: Db, now: float, limit: int) -> list[Posted]:
    rows = db.execute(
        "SELECT message_id, match_id, channel_id, events, drop_picture FROM posted"
        " WHERE edit_at <= ? ORDER BY edit_at LIMIT ?",
        (now, limit),
    )
    return [
        Posted(message_id, match_id, channel_id, _EVENTS.decode(events), bool(drop))
        for message_id, match_id, channel_id, events, drop in rows
    ]


def record_edit(db: Db, posted: Posted, retry_at: float | None) -> None:
    """A message whose picture may yet go stays listed, and so does one queued again meanwhile."""
    values = {"id": posted.message_id, "drop": posted.drop_picture, "retry": retry_at}
    this = "message_id = :id AND drop_picture = :drop"
    if retry_at is None:
        db.execute(f"DELETE FROM posted WHERE {this} AND (:drop OR first_step IS NULL)", values)
    db.execute(f"UPDATE posted SET edit_at = :retry, controls = 0 WHERE {this}", values)


def next_edit_at(db: Db) -> float | None:
    soonest: float | None = db.execute(
        "SELECT min(edit_at) FROM posted WHERE edit_at IS NOT NULL"
    ).fetchone()[0]
    return soonest
