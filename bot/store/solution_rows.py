"""The engine's advice on stored mistakes, kept for their drills."""

from bot.store.connection import Db


def unsolved(db: Db, mistake_id: int) -> str | None:
    """Return a mistake's JSON, or None if it has a solution or has been erased."""
    sql = """
        SELECT mistake FROM mistakes
        WHERE id = ? AND id NOT IN (SELECT mistake_id FROM solutions)"""
    row = db.execute(sql, (mistake_id,)).fetchone()
    return row[0] if row else None


def add(db: Db, mistake_id: int, solution: str) -> None:
    """Store a mistake's solution, unless the mistake has been erased meanwhile."""
    sql = "INSERT OR IGNORE INTO solutions SELECT id, ? FROM mistakes WHERE id = ?"
    db.execute(sql, (solution, mistake_id))
