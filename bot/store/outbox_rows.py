"""Each match's outbox: what its players have been shown, and what they are still owed."""

from collections.abc import Collection

from msgspec import json

from bot.model import Event, Outbox, Repost
from bot.store.connection import Db
from bot.store.database import to_json

_EVENTS = json.Decoder(list[Event])


def load(db: Db, match_id: int) -> Outbox:
    row = db.execute("SELECT * FROM outboxes WHERE match_id = ?", (match_id,)).fetchone()
    _, events, shown_step, message_id, acted, repost, lost = row
    return Outbox(
        match_id,
        _EVENTS.decode(events),
        shown_step,
        message_id,
        json.decode(acted),
        repost,
        bool(lost),
    )


def save(db: Db, outbox: Outbox) -> None:
    db.execute(
        "REPLACE INTO outboxes VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            outbox.match_id,
            to_json(outbox.events),
            outbox.shown_step,
            outbox.message_id,
            to_json(outbox.acted),
            outbox.repost,
            outbox.channel_lost,
        ),
    )


def ask_reposts(db: Db, match_ids: Collection[int], reason: Repost) -> None:
    """Record that each of these matches owes its board again, without loading them."""
    db.execute(
        "UPDATE outboxes SET repost = ? WHERE match_id IN (SELECT value FROM json_each(?))",
        (reason, to_json(list(match_ids))),
    )
