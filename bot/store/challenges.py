"""Challenges. One that is answered stays until its day is up, so a late click can be told why."""

from msgspec import json

from bot.store.database import Db
from bot.store.records import Challenge, to_json


def save(db: Db, challenge: Challenge) -> None:
    """Insert or update; a new challenge has ID 0 and is given its own."""
    challenge.id = (
        db.execute(
            "REPLACE INTO challenges VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                challenge.id or None,
                challenge.venue.guild_id,
                challenge.venue.channel_id,
                challenge.challenger.user_id,
                challenge.opponent and challenge.opponent.user_id,
                challenge.status,
                challenge.made,
                to_json(challenge),
            ),
        ).lastrowid
        or 0
    )


def by_id(db: Db, challenge_id: int) -> Challenge | None:
    return next(iter(_load(db, "id = ?", challenge_id)), None)


def open_in(db: Db, channel_id: int) -> list[Challenge]:
    """Newest first."""
    return _load(db, "channel_id = ? AND status = 'open' ORDER BY id DESC", channel_id)


def unaccepted_from(db: Db, user_id: int) -> list[Challenge]:
    return _load(db, "challenger_id = ? AND status != 'accepted'", user_id)


def oldest(db: Db) -> float | None:
    made: float | None = db.execute("SELECT min(made) FROM challenges").fetchone()[0]
    return made


def remove_until(db: Db, made: float) -> list[Challenge]:
    removed = _load(db, "made <= ?", made)
    db.execute("DELETE FROM challenges WHERE made <= ?", (made,))
    return removed


def _load(db: Db, where: str, value: float) -> list[Challenge]:
    found = []
    for row_id, snapshot in db.execute(
        f"SELECT id, snapshot FROM challenges WHERE {where}", (value,)
    ):
        found.append(json.decode(snapshot, type=Challenge))
        found[-1].id = row_id
    return found
