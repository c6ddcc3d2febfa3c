"""Each player's finished matches."""

from collections.abc import Collection, Iterator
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
    change: float | None  # None if it was unrated
    points: int | None  # what it counted for on the leaderboard
    gammons_won: int
    gammons_lost: int
    opponent_id: int | None


class RatedResult(NamedTuple):
    """Enough of a rated match, from one player's side, to pick it from a list."""

    match_id: int
    ended_at: float
    won: bool | None
    change: float | None  # None if it ended with no result to rate, and so counts only in Skill
    opponent: str  # empty if they have been erased


def rated_results(db: Db, guild_id: int, user_id: int, voided: bool) -> Iterator[RatedResult]:
    """Yield a player's voided or counted rated matches, newest first, reading only as needed."""
    rows = db.execute(
        """
        SELECT own.match_id, own.ended_at, own.won, own.change, other.name FROM seats AS own
        JOIN seats AS other ON other.match_id = own.match_id AND other.seat = 1 - own.seat
        JOIN matches ON matches.id = own.match_id
        WHERE own.user_id = ? AND own.guild_id = ? AND own.finished NOT NULL AND own.voided = ?
            AND json_extract(terms, '$.rated')
        ORDER BY own.finished DESC
        """,
        (user_id, guild_id, voided),
    )
    return map(RatedResult._make, rows)


def outcomes(db: Db, guild_id: int, user_id: int) -> list[Outcome]:
    """List a player's results in a server, oldest first, without those that are void."""
    rows = db.execute(
        """
        SELECT own.won, own.level, own.change, own.points,
            own.gammons, other.gammons, other.user_id
        FROM seats AS own
        JOIN seats AS other ON other.match_id = own.match_id AND other.seat = 1 - own.seat
        WHERE own.user_id = ? AND own.guild_id = ? AND own.won IS NOT NULL AND NOT own.voided
        ORDER BY own.finished
        """,
        (user_id, guild_id),
    )
    return list(map(Outcome._make, rows))


def history(
    db: Db, guild_id: int, user_id: int, reader_id: int, channels: Collection[int], page: int
) -> list[tuple[LiveMatch, float]]:
    """List a page of a player's finished matches, newest first, each with the time that it ended.

    Only matches that the reader played in, or that were played in one of `channels`, are listed.
    One match more than a page is returned if there is one, to show that another page follows.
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
