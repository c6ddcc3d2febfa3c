"""Puzzles, and the answers to them."""

from typing import NamedTuple

from bot.model import AT_ONCE
from bot.store.connection import Db


class PuzzleRow(NamedTuple):
    id: int
    guild_id: int
    solution: str
    closes_at: float
    from_match: bool = False
    user_id: int | None = None  # who put it to a channel; None for a puzzle of the day
    name: str | None = None


class AnswerRow(NamedTuple):
    name: str
    choice: str
    loss: float | None
    solved: bool
    streak: int


def add(db: Db, puzzle: PuzzleRow) -> None:
    db.execute("INSERT INTO puzzles VALUES (?, ?, ?, ?, ?, ?, ?)", puzzle)


def by_id(db: Db, puzzle_id: int) -> PuzzleRow | None:
    row = db.execute("SELECT * FROM puzzles WHERE id = ?", (puzzle_id,)).fetchone()
    return PuzzleRow(*row) if row else None


def last_daily(db: Db, guild_id: int, closing_by: float) -> PuzzleRow | None:
    """Load a server's latest puzzle of the day among those that close by this Unix time."""
    sql = """
        SELECT * FROM puzzles WHERE guild_id = ? AND user_id IS NULL AND closes_at <= ?
        ORDER BY closes_at DESC LIMIT 1"""
    row = db.execute(sql, (guild_id, closing_by)).fetchone()
    return PuzzleRow(*row) if row else None


def open_from(db: Db, user_id: int, guild_id: int, now: float) -> int:
    """Count the puzzles that a player put to a server's channels and that are still open."""
    sql = """
        SELECT count(*) FROM puzzles WHERE user_id = ? AND closes_at > ? AND guild_id = ?
        AND EXISTS (SELECT 1 FROM posts WHERE subject_id = puzzles.id AND kind = 'puzzle')"""
    return int(db.execute(sql, (user_id, now, guild_id)).fetchone()[0])


def add_answer(db: Db, puzzle_id: int, user_id: int, answer: AnswerRow) -> None:
    sql = "INSERT INTO puzzle_answers VALUES (?, ?, ?, ?, ?, ?, ?)"
    db.execute(sql, (puzzle_id, user_id, *answer))


def answer_of(db: Db, puzzle_id: int, user_id: int) -> AnswerRow | None:
    sql = """
        SELECT name, choice, loss, solved, streak FROM puzzle_answers
        WHERE puzzle_id = ? AND user_id = ?"""
    row = db.execute(sql, (puzzle_id, user_id)).fetchone()
    return AnswerRow(*row) if row else None


def split(db: Db, puzzle_id: int) -> list[tuple[str, bool, int]]:
    """List each choice with whether it was right and how many made it, the commonest first."""
    sql = """
        SELECT choice, solved, count(*) AS players FROM puzzle_answers WHERE puzzle_id = ?
        GROUP BY choice, solved ORDER BY players DESC, solved DESC, choice"""
    return db.execute(sql, (puzzle_id,)).fetchall()


def streaks(db: Db, puzzle_id: int, limit: int) -> list[tuple[str, int]]:
    """List the longest streaks that end with this puzzle, as names with lengths."""
    sql = """
        SELECT name, streak FROM puzzle_answers WHERE puzzle_id = ? AND streak
        ORDER BY streak DESC, name LIMIT ?"""
    return db.execute(sql, (puzzle_id, limit)).fetchall()


def disown(db: Db, user_id: int) -> list[int]:
    """Take a user's name and ID off the puzzles that they put, and return those puzzles' IDs.

    The user's ID becomes 0, because NULL would make each a puzzle of the day.
    """
    sql = "UPDATE puzzles SET user_id = 0, name = '' WHERE user_id = ? RETURNING id"
    return [puzzle_id for (puzzle_id,) in db.execute(sql, (user_id,))]


def daily_channel(db: Db, guild_id: int) -> int | None:
    """Find the channel where a manager has asked for the puzzle to be posted each day."""
    sql = "SELECT channel_id FROM puzzle_channels WHERE guild_id = ?"
    row = db.execute(sql, (guild_id,)).fetchone()
    return row[0] if row else None


def set_daily_channel(db: Db, guild_id: int, channel_id: int | None) -> None:
    """Have a server's puzzle posted in this channel from now on or, with None, in none."""
    db.execute("DELETE FROM puzzle_channels WHERE guild_id = ?", (guild_id,))
    if channel_id:
        db.execute("INSERT INTO puzzle_channels VALUES (?, ?, ?)", (guild_id, channel_id, AT_ONCE))


def set_next_daily(db: Db, guild_id: int, due: float) -> None:
    """Set the Unix time at which a server's channel next needs a puzzle."""
    db.execute("UPDATE puzzle_channels SET post_at = ? WHERE guild_id = ?", (due, guild_id))


def soonest_daily(db: Db, limit: int) -> list[tuple[int, float]]:
    """List the servers whose channels next need a puzzle, as IDs with Unix times."""
    sql = "SELECT guild_id, post_at FROM puzzle_channels ORDER BY post_at LIMIT ?"
    return db.execute(sql, (limit,)).fetchall()
