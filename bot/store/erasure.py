"""Erasing players, servers and old uploads. docs/privacy.md makes these promises."""

from collections.abc import Collection

from bot.store.database import Db
from bot.store.records import DAY, DIRECT, ERASED_NAME, to_json

KEPT_FOR = 30 * DAY
_BATCH = 10  # matches in one transaction, so that live games never wait long


def erase_player(db: Db, user_id: int) -> None:
    alone = "SELECT match_id FROM seats WHERE user_id = ? AND guild_id = ?"
    db.execute(f"DELETE FROM matches WHERE id IN ({alone})", (user_id, DIRECT))
    db.execute(
        "UPDATE seats SET user_id = NULL, name = ? WHERE user_id = ?", (ERASED_NAME, user_id)
    )
    db.execute("DELETE FROM challenges WHERE ? IN (challenger_id, opponent_id)", (user_id,))
    for table in ("standings", "preferences", "uploads"):
        db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))


def note_servers(db: Db, present: Collection[int], now: float) -> None:
    """Start the wait for each server that the bot is not in, and end it for each that it is."""
    for table in ("matches", "challenges", "uploads"):
        db.execute(
            f"INSERT OR IGNORE INTO servers (guild_id) SELECT DISTINCT guild_id FROM {table}"
        )
    db.execute(
        "UPDATE servers SET removed_at = CASE WHEN guild_id IN (SELECT value FROM json_each(?))"
        " THEN NULL ELSE coalesce(removed_at, ?) END",
        (to_json([DIRECT, *present]), now),
    )


def erase_expired(db: Db, now: float) -> bool:
    """Erase some of what has been kept long enough. Returns whether to call again."""
    db.execute("DELETE FROM uploads WHERE uploaded_at <= ?", (now - KEPT_FOR,))
    sql = "SELECT guild_id FROM servers WHERE removed_at <= ?"
    if not (server := db.execute(sql, (now - KEPT_FOR,)).fetchone()):
        return False
    some = f"SELECT id FROM matches WHERE guild_id = ? LIMIT {_BATCH}"
    if not db.execute(f"DELETE FROM matches WHERE id IN ({some})", server).rowcount:
        for table in ("challenges", "standings", "uploads", "servers"):
            db.execute(f"DELETE FROM {table} WHERE guild_id = ?", server)
    return True
