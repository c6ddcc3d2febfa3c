"""Each player's finished matches."""

from collections.abc import Collection
from typing import NamedTuple

from bot.model import LiveMatch
from bot.store import match_rows
from bot.store.connection import Db
from bot.store.database import to_json

PAGE_SIZE = 10


class Outcome(NamedTuple):
    """One match with a result, from one player's side."""

    won: bool
    level: int | None
    rating: float | None
    gammons_won: int
    gammons_lost: int
    opponent_id: int | None


def outcomes(db: Db, guild_id: int, user_id: int) -> list[Outcome]:
    """Oldest first."""
    rows = db.execute(
        """
        SELECT own.won, own.level, own.rating, own.gammons, other.gammons, other.user_id
        FROM seats AS own
        JOIN seats AS other ON other.match_id = own.match_id AND other.seat = 1 - own.seat
        WHERE own.user_id = ? AND own.guild_id = ? AND own.won IS NOT NULL
        ORDER BY own.finished
        """,
        (user_id, guild_id),
    )
    return list(map(Outcome._make, rows))


def history(
    db: Db, guild_id: int, user_id: int, reader_id: int, channels: Collection[int], page: int
) -> list[tuple[LiveMatch, float]]:
    """A page of a player's finished matches, and one more if there is one, newest first.

    Only those that the reader played in, or that were played in one of `channels`.
    """
    rows = db.execute(
        """
        SELECT id, ended_at FROM seats JOIN matches ON id = match_id
        WHERE user_id = ? AND seats.guild_id = ? AND finished IS NOT NULL AND (
            audience IN (SELECT value FROM json_each(?))
            OR ? IN (SELECT user_id FROM seats WHERE match_id = id))
        ORDER BY finished DESC LIMIT ? OFFSET ?
        """,
        (user_id, guild_id, to_json(list(channels)), reader_id, PAGE_SIZE + 1, page * PAGE_SIZE),
    ).fetchall()
    return [(live, ended) for match_id, ended in rows if (live := match_rows.by_id(db, match_id))]
