"""How each person played in each analysed match."""

from bot.model.performance import Losses, Performance
from bot.rules import Seat
from bot.store.connection import Db

# A player's latest matches. One in which every decision had help has a row only for its drills, so
# it is left out.
_LATEST = """
    FROM performances WHERE user_id = ? AND guild_id = ? AND plays + cubes
    ORDER BY played_at DESC, report_id DESC LIMIT ?"""


def add(db: Db, report_id: int, seat: Seat, performance: Performance) -> None:
    """Count one seat of a report for the person in that seat or, in an upload, for the uploader.

    The computer and an erased player get no row. `skill_rows.record` fills in the last columns.
    """
    parts = performance.play, performance.cube
    db.execute(
        """
        INSERT INTO performances
        SELECT reports.id, ?1, reports.match_id, reports.guild_id,
            coalesce(seats.user_id, reports.user_id) AS player, played_at,
            coalesce(json_extract(terms, '$.rated'), 0), ?3, ?4, ?5, ?6, 0, 0
        FROM reports
        LEFT JOIN matches ON matches.id = reports.match_id
        LEFT JOIN seats ON seats.match_id = reports.match_id AND seats.seat = ?1
        WHERE reports.id = ?2 AND player NOT NULL
        """,
        (seat, report_id, *(number for part in parts for number in (part.decisions, part.loss))),
    )


def remove(db: Db, report_id: int) -> None:
    """Stop counting a report in anyone's progress."""
    db.execute("DELETE FROM performances WHERE report_id = ?", (report_id,))


def seat_in(db: Db, report_id: int, user_id: int) -> Seat | None:
    """Find which seat of a report counts in this user's progress, if either does."""
    sql = "SELECT seat FROM performances WHERE report_id = ? AND user_id = ?"
    row = db.execute(sql, (report_id, user_id)).fetchone()
    return row[0] if row else None


def counts_already(db: Db, upload_id: int) -> bool:
    """Whether the same match already counts for this upload's sender, in the upload's server."""
    sql = """
        SELECT 1 FROM reports AS upload
        JOIN performances USING (user_id, guild_id)
        JOIN reports AS counted ON counted.id = report_id
        WHERE upload.id = ? AND counted.digest = upload.digest"""
    return bool(db.execute(sql, (upload_id,)).fetchone())


def latest(db: Db, guild_id: int, user_id: int, limit: int) -> list[tuple[Losses, Losses]]:
    """List the checker and cube losses in a player's latest matches, oldest first."""
    sql = f"SELECT plays, play_loss, cubes, cube_loss {_LATEST}"
    rows = db.execute(sql, (user_id, guild_id, limit)).fetchall()
    return [(Losses(*row[:2]), Losses(*row[2:])) for row in reversed(rows)]


def losses_by_kind(db: Db, guild_id: int, user_id: int, limit: int) -> dict[str, Losses]:
    """Add up the mistakes in a player's latest matches by kind, the costliest kind first."""
    sql = f"""
        SELECT kind, count(*), sum(loss) FROM (SELECT report_id, seat {_LATEST})
        JOIN mistakes USING (report_id, seat) GROUP BY kind ORDER BY 3 DESC"""
    rows = db.execute(sql, (user_id, guild_id, limit))
    return {kind: Losses(count, loss) for kind, count, loss in rows}
