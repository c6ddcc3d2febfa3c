"""The public messages of puzzles, and the channels that get one each day."""

from bot.model import AT_ONCE, Venue
from bot.store.connection import Db


def add(db: Db, message_id: int, puzzle_id: int, channel_id: int, edit_at: float) -> None:
    """Does nothing if the puzzle has been erased since it was posted."""
    sql = "INSERT OR IGNORE INTO puzzle_posts SELECT ?, id, ?, ? FROM puzzles WHERE id = ?"
    db.execute(sql, (message_id, channel_id, edit_at, puzzle_id))


def puzzles_in(db: Db, channel_id: int) -> list[int]:
    sql = "SELECT puzzle_id FROM puzzle_posts WHERE channel_id = ?"
    return [puzzle_id for (puzzle_id,) in db.execute(sql, (channel_id,))]


def outdate(db: Db, puzzle_id: int) -> None:
    db.execute("UPDATE puzzle_posts SET edit_at = ? WHERE puzzle_id = ?", (AT_ONCE, puzzle_id))


def put_off(db: Db, message_id: int, edit_at: float) -> tuple[int, int] | None:
    """Returns the IDs of its puzzle and its channel."""
    sql = "UPDATE puzzle_posts SET edit_at = ? WHERE message_id = ? RETURNING puzzle_id, channel_id"
    return next(iter(db.execute(sql, (edit_at, message_id)).fetchall()), None)


def record_edited(db: Db, message_id: int, edit_at: float) -> None:
    """Set the time of its next edit, unless it has been outdated meanwhile."""
    sql = "UPDATE puzzle_posts SET edit_at = ? WHERE message_id = ? AND edit_at != ?"
    db.execute(sql, (edit_at, message_id, AT_ONCE))


def remove(db: Db, message_id: int) -> None:
    db.execute("DELETE FROM puzzle_posts WHERE message_id = ?", (message_id,))


def soonest_edits(db: Db, limit: int) -> list[tuple[int, float]]:
    sql = "SELECT message_id, edit_at FROM puzzle_posts ORDER BY edit_at LIMIT ?"
    return db.execute(sql, (limit,)).fetchall()


def daily_channel(db: Db, guild_id: int) -> int | None:
    sql = "SELECT channel_id FROM puzzle_channels WHERE guild_id = ?"
    row = db.execute(sql, (guild_id,)).fetchone()
    return row[0] if row else None


def set_daily_channel(db: Db, guild_id: int, channel_id: int | None) -> None:
    db.execute("DELETE FROM puzzle_channels WHERE guild_id = ?", (guild_id,))
    if channel_id:
        db.execute("INSERT INTO puzzle_channels VALUES (?, ?, ?)", (guild_id, channel_id, AT_ONCE))


def post_later(db: Db, venue: Venue, post_at: float) -> None:
    """Does nothing if a manager has chosen another channel meanwhile."""
    sql = "UPDATE puzzle_channels SET post_at = ? WHERE guild_id = ? AND channel_id = ?"
    db.execute(sql, (post_at, venue.guild_id, venue.channel_id))


def soonest_daily(db: Db, limit: int) -> list[tuple[int, float]]:
    sql = "SELECT guild_id, post_at FROM puzzle_channels ORDER BY post_at LIMIT ?"
    return db.execute(sql, (limit,)).fetchall()
