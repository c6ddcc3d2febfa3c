"""Erasing players, servers and old uploads. docs/privacy.md makes these promises.

Tables are found by their columns, so a new one with a `user_id` or a `guild_id` cannot be missed.
"""

from collections.abc import Collection

from bot.model import DAY, DIRECT
from bot.store.connection import Db
from bot.store.database import to_json

KEPT_FOR = 30 * DAY
_BATCH = 10  # matches in one transaction, so that live games never wait long
_LARGE_TABLES = ("seats", "performances", "posts")  # any server in these is in another table too


def erase_player(db: Db, user_id: int) -> None:
    """Erase a user. Their seats stay, empty, so that their opponents keep the matches."""
    db.execute(
        """
        DELETE FROM matches WHERE id IN (
            SELECT own.match_id FROM seats AS own
            JOIN seats AS other ON other.match_id = own.match_id AND other.seat = 1 - own.seat
            WHERE own.user_id = ? AND own.guild_id = ? AND (own.level OR other.user_id IS NULL))
        """,
        (user_id, DIRECT),
    )
    db.execute(
        "UPDATE seats SET user_id = NULL, name = '', rating = NULL, change = NULL"
        " WHERE user_id = ?",
        (user_id,),
    )
    for table in _tables_with(db, "user_id"):
        db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))


def record_servers(db: Db, present: Collection[int], now: float) -> None:
    """Record which servers the bot is in. Any other is erased once it has been gone for a month."""
    for table in _tables_with(db, "guild_id"):
        if table not in _LARGE_TABLES:
            db.execute(
                f"INSERT OR IGNORE INTO servers (guild_id) SELECT DISTINCT guild_id FROM {table}"
                " WHERE guild_id IS NOT NULL"
            )
    db.execute(
        "UPDATE servers SET removed_at = CASE WHEN guild_id IN (SELECT value FROM json_each(?))"
        " THEN NULL ELSE coalesce(removed_at, ?) END",
        (to_json([DIRECT, *present]), now),
    )


def erase_expired(db: Db, now: float) -> bool:
    """Erase old uploads, and part of a server that has long gone. Returns whether to call again."""
    db.execute(  # an upload stays for good once its uploader has said which side was theirs
        "DELETE FROM reports WHERE user_id IS NOT NULL AND played_at <= ?"
        " AND NOT EXISTS (SELECT 1 FROM performances WHERE report_id = reports.id)",
        (now - KEPT_FOR,),
    )
    sql = "SELECT guild_id FROM servers WHERE removed_at <= ?"
    if not (server := db.execute(sql, (now - KEPT_FOR,)).fetchone()):
        return False
    some = f"SELECT id FROM matches WHERE guild_id = ? LIMIT {_BATCH}"
    if not db.execute(f"DELETE FROM matches WHERE id IN ({some})", server).rowcount:
        for table in _tables_with(db, "guild_id"):
            db.execute(f"DELETE FROM {table} WHERE guild_id = ?", server)
    return True


def _tables_with(db: Db, column: str) -> list[str]:
    sql = """
        SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table' AND columns.name = ?"""
    return [name for (name,) in db.execute(sql, (column,))]
