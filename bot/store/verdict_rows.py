"""What is gathered for a match's report while it is played: verdicts, and who was helped."""

from collections.abc import Collection, Iterable

from bot.rules import Situation
from bot.store.connection import Db
from bot.store.database import to_json

_UNANALYSED = "FROM matches WHERE id = :match AND NOT analysed"


def add(db: Db, verdicts: Iterable[tuple[int, int, str]]) -> None:
    """Save (match, step, verdict) rows, except where the match is erased or already reported."""
    db.executemany(
        f"INSERT OR IGNORE INTO verdicts SELECT id, :step, :verdict {_UNANALYSED}",
        [{"match": match, "step": step, "verdict": verdict} for match, step, verdict in verdicts],
    )


def of_match(db: Db, match_id: int) -> dict[int, str]:
    """Load the verdicts that a match has so far, by step."""
    return dict(db.execute("SELECT step, verdict FROM verdicts WHERE match_id = ?", (match_id,)))


def mark_helped(db: Db, match_id: int, step: int, situation: Situation) -> None:
    """Record that a player had help with the decision at this step, so that no PR counts it."""
    row = {"match": match_id, "step": step, "cube": not situation.dice}
    db.execute(f"INSERT OR IGNORE INTO helped SELECT id, :step, :cube {_UNANALYSED}", row)


def helped(db: Db, match_id: int) -> dict[int, bool]:
    """Map each step at which help was given to whether that help was with the cube."""
    rows = db.execute("SELECT step, cube FROM helped WHERE match_id = ?", (match_id,))
    return {step: bool(cube) for step, cube in rows}


def next_to_analyse(db: Db, skipped: Collection[int]) -> int | None:
    """Find the newest finished match that awaits analysis, taking rated ones first."""
    sql = """
        SELECT id FROM matches INDEXED BY matches_to_analyse
        WHERE NOT open AND NOT analysed AND id NOT IN (SELECT value FROM json_each(?))
        ORDER BY json_extract(terms, '$.rated') DESC, id DESC LIMIT 1"""
    row = db.execute(sql, (to_json(list(skipped)),)).fetchone()
    return row[0] if row else None


def close(db: Db, match_id: int) -> bool:
    """Mark a match as analysed, and delete what was gathered for its report.

    Returns False if it was already analysed, or has been erased.
    """
    for table in ("verdicts", "helped"):
        db.execute(f"DELETE FROM {table} WHERE match_id = ?", (match_id,))
    sql = "UPDATE matches SET analysed = 1 WHERE id = ? AND NOT analysed"
    return bool(db.execute(sql, (match_id,)).rowcount)
