"""A player's own mistakes, and their progress in drilling each.

A `guild_id` of None selects their mistakes from every server, and from outside servers.
"""

from typing import NamedTuple

from bot.store.connection import Db

LATEST_MATCHES = 200  # new drills come from this many
_THEIRS = "performances.user_id = :user AND (:guild IS NULL OR performances.guild_id = :guild)"


class DrillRow(NamedTuple):
    mistake: str
    played_at: float
    tries: int
    card: str | None
    solution: str | None


def load(db: Db, user_id: int, mistake_id: int) -> DrillRow | None:
    """Load a mistake with its drill and solution, or return None if it is not this user's."""
    sql = """
        SELECT mistake, played_at, coalesce(tries, 0), card, solution
        FROM mistakes JOIN performances USING (report_id, seat)
        LEFT JOIN drills ON drills.mistake_id = id AND drills.user_id = performances.user_id
        LEFT JOIN solutions ON solutions.mistake_id = id
        WHERE id = ? AND performances.user_id = ?"""
    row = db.execute(sql, (mistake_id, user_id)).fetchone()
    return DrillRow(*row) if row else None


def missed(db: Db, user_id: int, guild_id: int | None, limit: int) -> list[tuple[int, float]]:
    """List the drills that will come back, as mistake IDs with their due times, soonest first."""
    sql = f"""
        SELECT mistake_id, due_at FROM drills CROSS JOIN mistakes ON id = mistake_id
        CROSS JOIN performances USING (report_id, seat)
        WHERE drills.user_id = :user AND due_at NOT NULL AND {_THEIRS}
        ORDER BY due_at LIMIT :limit"""
    return db.execute(sql, {"user": user_id, "guild": guild_id, "limit": limit}).fetchall()


def untried(db: Db, user_id: int, guild_id: int | None, blunder: float, limit: int) -> list[int]:
    """List the IDs of the mistakes that the player has never drilled.

    Blunders come before lesser errors, and within each the newest match comes first.
    """
    sql = f"""
        SELECT id FROM (
            SELECT report_id, seat, played_at FROM performances WHERE {_THEIRS}
            ORDER BY played_at DESC LIMIT {LATEST_MATCHES})
        CROSS JOIN mistakes USING (report_id, seat)
        WHERE NOT EXISTS (SELECT 1 FROM drills WHERE mistake_id = id AND user_id = :user)
        ORDER BY loss >= :blunder DESC, played_at DESC, loss DESC LIMIT :limit"""
    values = {"user": user_id, "guild": guild_id, "blunder": blunder, "limit": limit}
    return [mistake_id for (mistake_id,) in db.execute(sql, values)]


def save(
    db: Db, user_id: int, mistake_id: int, tries: int, card: str | None, due_at: float | None
) -> None:
    """Save a player's progress with a mistake. `card` is the scheduler's memory of it."""
    row = mistake_id, user_id, tries, card, due_at
    db.execute("REPLACE INTO drills VALUES (?, ?, ?, ?, ?)", row)
