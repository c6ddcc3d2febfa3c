"""The engine's verdicts and reports, as JSON that the store does not look into."""

from collections.abc import Iterable

from bot.store.connection import Db


def add_verdicts(db: Db, verdicts: Iterable[tuple[int, int, str]]) -> None:
    """Save (match, step, verdict) rows, except where the match is erased or already reported."""
    db.executemany(
        "INSERT OR IGNORE INTO verdicts SELECT id, :step, :verdict FROM matches"
        " WHERE id = :match AND id NOT IN (SELECT match_id FROM reports)",
        [{"match": match, "step": step, "verdict": verdict} for match, step, verdict in verdicts],
    )


def verdicts(db: Db, match_id: int) -> dict[int, str]:
    return dict(db.execute("SELECT step, verdict FROM verdicts WHERE match_id = ?", (match_id,)))


def save(db: Db, match_id: int, report: str) -> None:
    db.execute("REPLACE INTO reports SELECT id, ? FROM matches WHERE id = ?", (report, match_id))
    db.execute("DELETE FROM verdicts WHERE match_id = ?", (match_id,))


def of_match(db: Db, match_id: int) -> str | None:
    row = db.execute("SELECT report FROM reports WHERE match_id = ?", (match_id,)).fetchone()
    return row[0] if row else None


def save_upload(
    db: Db, upload_id: int, guild_id: int, user_id: int, now: float, report: str
) -> None:
    row = (upload_id, guild_id, user_id, now, report)
    db.execute("INSERT INTO uploads VALUES (?, ?, ?, ?, ?)", row)


def of_upload(db: Db, upload_id: int, user_id: int) -> str | None:
    sql = "SELECT report FROM uploads WHERE id = ? AND user_id = ?"
    row = db.execute(sql, (upload_id, user_id)).fetchone()
    return row[0] if row else None
