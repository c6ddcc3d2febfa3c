"""The engine's advice on stored mistakes, and which blunders could be a server's next puzzle."""

from collections.abc import Collection

from bot.store.connection import Db
from bot.store.database import to_json

_LATEST_REPORTS = 200
_LATEST_PUZZLES = 200  # their positions are not set again, even if the blunder is repeated
# Keeps only the mistakes that people made in matches that were played in one of `:channels`.
_IN_CHANNELS = """
    JOIN performances USING (report_id, seat) JOIN matches ON matches.id = performances.match_id
    WHERE audience IN (SELECT value FROM json_each(:channels))"""


def unsolved(db: Db, mistake_id: int) -> str | None:
    """Return a mistake's JSON, or None if it has a solution or has been erased."""
    sql = """
        SELECT mistake FROM mistakes
        WHERE id = ? AND id NOT IN (SELECT mistake_id FROM solutions)"""
    row = db.execute(sql, (mistake_id,)).fetchone()
    return row[0] if row else None


def add(db: Db, mistake_id: int, solution: str, spare: bool) -> None:
    """Store a mistake's solution, unless the mistake has been erased meanwhile.

    A `spare` one is kept as a future puzzle, provided that it comes from a match played here.
    """
    sql = """
        INSERT OR IGNORE INTO solutions SELECT mistakes.id, guild_id, ?, ? AND match_id NOT NULL
        FROM mistakes JOIN reports ON reports.id = report_id WHERE mistakes.id = ?"""
    db.execute(sql, (solution, spare, mistake_id))


def unsolved_blunder(
    db: Db, guild_id: int, channels: Collection[int], least_loss: float
) -> int | None:
    """Find the newest unsolved blunder of the server's latest matches in these channels."""
    sql = f"""
        SELECT mistakes.id FROM (
            SELECT id, played_at FROM reports WHERE guild_id = :guild
            ORDER BY played_at DESC LIMIT {_LATEST_REPORTS}) AS latest
        CROSS JOIN mistakes ON report_id = latest.id {_IN_CHANNELS}
            AND loss >= :loss AND mistakes.id NOT IN (SELECT mistake_id FROM solutions)
        ORDER BY latest.played_at DESC, loss DESC LIMIT 1"""
    values = {"guild": guild_id, "channels": to_json(list(channels)), "loss": least_loss}
    row = db.execute(sql, values).fetchone()
    return row[0] if row else None


def spare(db: Db, guild_id: int, channels: Collection[int]) -> tuple[int, str] | None:
    """Find a blunder from these channels that could be a puzzle, and return its ID and solution."""
    sql = f"""
        SELECT mistake_id, solution FROM solutions
        CROSS JOIN mistakes ON mistakes.id = mistake_id {_IN_CHANNELS}
            AND spare AND solutions.guild_id = :guild AND solution NOT IN (
                SELECT solution FROM puzzles WHERE guild_id = :guild
                ORDER BY closes_at DESC LIMIT {_LATEST_PUZZLES})
        LIMIT 1"""
    row = db.execute(sql, {"guild": guild_id, "channels": to_json(list(channels))}).fetchone()
    return (row[0], row[1]) if row else None


def use(db: Db, mistake_id: int) -> None:
    """Record that a blunder has been a puzzle, so that it is not offered again."""
    db.execute("UPDATE solutions SET spare = 0 WHERE mistake_id = ?", (mistake_id,))
