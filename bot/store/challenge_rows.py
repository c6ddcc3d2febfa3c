"""Challenges. An answered one is kept until it expires, so that a late click can be explained."""

from msgspec import json

from bot.model import Challenge
from bot.store.connection import Db
from bot.store.database import to_json


def save(db: Db, challenge: Challenge, due: float) -> None:
    """Save a challenge, with the Unix time at which to close or delete it."""
    db.execute(
        "REPLACE INTO challenges VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            challenge.id,
            challenge.venue.guild_id,
            challenge.venue.channel_id,
            challenge.challenger.user_id or 0,
            challenge.opponent and challenge.opponent.user_id,
            challenge.status,
            due,
            to_json(challenge),
        ),
    )


def remove(db: Db, challenge_id: int) -> None:
    db.execute("DELETE FROM challenges WHERE id = ?", (challenge_id,))


def by_id(db: Db, challenge_id: int) -> Challenge | None:
    return next(iter(_load(db, "id = ?", challenge_id)), None)


def open_in(db: Db, channel_id: int) -> list[Challenge]:
    """List the open challenges of a channel, newest first."""
    return _load(db, "channel_id = ? AND status = 'open' ORDER BY id DESC", channel_id)


def unaccepted_from(db: Db, user_id: int) -> list[Challenge]:
    """List the challenges that a user has made and that nobody has accepted."""
    return _load(db, "challenger_id = ? AND status != 'accepted'", user_id)


def naming(db: Db, user_id: int) -> list[Challenge]:
    """List the challenges from or to a user."""
    return _load(db, "? IN (challenger_id, opponent_id)", user_id)


def soonest_due(db: Db, limit: int) -> list[tuple[int, float]]:
    """List the next challenges to close or delete, as IDs with Unix times."""
    return db.execute("SELECT id, due FROM challenges ORDER BY due LIMIT ?", (limit,)).fetchall()


def _load(db: Db, where: str, value: int) -> list[Challenge]:
    rows = db.execute(f"SELECT snapshot FROM challenges WHERE {where}", (value,))
    return [json.decode(snapshot, type=Challenge) for (snapshot,) in rows]
