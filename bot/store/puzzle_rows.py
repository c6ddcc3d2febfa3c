"""Puzzles, and the answers to them."""

from typing import NamedTuple

from bot.model import AT_ONCE
from bot.store.connection import Db

# The answers that decide a server's streaks once its puzzles up to `:closes_at` have closed: those
# to the last puzzle that counted against streaks, and to any since.
_DECIDING_ANSWERS = """
    puzzles JOIN puzzle_answers AS given ON puzzle_id = id
    WHERE guild_id = :guild AND puzzles.user_id IS NULL AND closes_at BETWEEN coalesce((
        SELECT closes_at FROM puzzles
        WHERE guild_id = :guild AND closes_at <= :closes_at AND counts_at <= closes_at
        ORDER BY closes_at DESC LIMIT 1), 0) AND :closes_at"""


class PuzzleRow(NamedTuple):
    id: int
    guild_id: int
    solution: str
    closes_at: float
    user_id: int | None = None  # who put it to a channel; None for a puzzle of the day
    name: str | None = None
    number: int | None = None  # its line in the shipped set
    counts_at: float | None = None  # from when missing it ends a streak, if it is still open then


class AnswerRow(NamedTuple):
    name: str
    choice: str
    loss: float | None
    solved: bool
    streak: int


def add(db: Db, puzzle: PuzzleRow) -> None:
    db.execute("INSERT INTO puzzles VALUES (?, ?, ?, ?, ?, ?, ?, ?)", puzzle)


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


def last_set(db: Db, guild_id: int) -> dict[int, float]:
    """Map the number of each shipped puzzle that a server has had to when it last closed there."""
    sql = """
        SELECT number, max(closes_at) FROM puzzles WHERE guild_id = ? AND number NOT NULL
        GROUP BY number"""
    return dict(db.execute(sql, (guild_id,)).fetchall())


def untried(db: Db, user_id: int, guild_id: int, now: float) -> list[tuple[int, str]]:
    """List the open puzzles of the day that a user has not answered, as servers with situations.

    They come from this server, and from each other in which the user has answered a puzzle.
    """
    sql = """
        SELECT guild_id, json_extract(solution, '$[0]') FROM puzzles
        WHERE user_id IS NULL AND closes_at > :now AND guild_id IN (
            SELECT :guild UNION SELECT guild_id FROM puzzle_answers AS given
            JOIN puzzles ON id = puzzle_id WHERE given.user_id = :user)
        AND NOT EXISTS (SELECT 1 FROM puzzle_answers WHERE puzzle_id = id AND user_id = :user)"""
    return db.execute(sql, {"user": user_id, "guild": guild_id, "now": now}).fetchall()


def start_counting(db: Db, puzzle_id: int, counts_at: float) -> None:
    """Set when a puzzle will count against streaks, unless that is set already."""
    sql = "UPDATE puzzles SET counts_at = ? WHERE id = ? AND counts_at IS NULL"
    db.execute(sql, (counts_at, puzzle_id))


def postpone_counting(db: Db, since: float, gap: float) -> None:
    """Leave an outage out of the time in public of each puzzle that did not yet count."""
    sql = """
        UPDATE puzzles SET counts_at = counts_at + :gap
        WHERE closes_at > :since AND counts_at > :since"""
    db.execute(sql, {"since": since, "gap": gap})


def stop_counting(db: Db, open_at: float, guild_id: int | None = None) -> None:
    """Let nobody's streak end by missing a puzzle that was open then, in one server or in all."""
    sql = """
        UPDATE puzzles SET counts_at = NULL
        WHERE closes_at > ? AND guild_id = coalesce(?, guild_id)"""
    db.execute(sql, (open_at, guild_id))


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


def streak_of(db: Db, guild_id: int, closes_at: float, user_id: int) -> int:
    """Find a player's streak in a server, as it stands when a day closes at this Unix time."""
    sql = f"""
        SELECT streak FROM {_DECIDING_ANSWERS} AND given.user_id = :user
        ORDER BY closes_at DESC LIMIT 1"""
    row = db.execute(sql, {"guild": guild_id, "closes_at": closes_at, "user": user_id}).fetchone()
    return row[0] if row else 0


def streaks(db: Db, guild_id: int, closes_at: float, limit: int) -> list[tuple[str, int]]:
    """List a server's longest streaks when a day closes at this time, as names with lengths."""
    # SQLite takes the other columns from the row that has the maximum: each player's last answer.
    sql = f"""
        SELECT name, streak FROM (
            SELECT given.name, streak, max(closes_at) FROM {_DECIDING_ANSWERS}
            GROUP BY given.user_id)
        WHERE streak ORDER BY streak DESC, name LIMIT :limit"""
    return db.execute(sql, {"guild": guild_id, "closes_at": closes_at, "limit": limit}).fetchall()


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
