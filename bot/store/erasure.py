"""Erasing players, servers and old uploads. docs/privacy.md makes these promises.

Tables are found by their columns, so a new one with a `user_id` or a `guild_id` cannot be missed.
In the same way, a user is found by their `user_id` in any kind of event or post.
"""

from collections.abc import Collection
from typing import Any, NamedTuple

from msgspec import json

from bot.model import DAY, DIRECT, ERASED
from bot.store.connection import Db
from bot.store.database import to_json

KEPT_FOR = 30 * DAY
_BATCH = 10  # matches in one transaction, so that live games never wait long
_LARGE_TABLES = ("seats", "performances", "posts")  # any server in these is in another table too
_UNSENT = (("outboxes", "events"), ("posts", "facts"))  # the JSON that messages are worded from


class Sanctions(NamedTuple):
    """What stands against a user, and would outlast their erasure."""

    excluded: bool  # from some server's leaderboard
    barred: bool  # from some tournament's sign-up


def sanctions(db: Db, user_id: int) -> Sanctions:
    excluded = "SELECT 1 FROM exclusions WHERE fingerprint = fingerprint(guild_id, ?)"
    barred = """
        SELECT 1 FROM tournaments, json_each(snapshot, '$.barred')
        WHERE open AND value = fingerprint(tournaments.id, ?)"""
    return Sanctions(*(bool(db.execute(sql, (user_id,)).fetchone()) for sql in (excluded, barred)))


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
    db.execute("UPDATE exclusions SET user_id = NULL WHERE user_id = ?", (user_id,))
    for table in _tables_with(db, "user_id"):
        db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))
    for table, column in _UNSENT:
        naming = f"SELECT rowid, {column} FROM {table} WHERE instr({column}, ?)"
        for rowid, stored in db.execute(naming, (f'"user_id":{user_id}',)).fetchall():
            erased = to_json(_without(user_id, json.decode(stored)))
            db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (erased, rowid))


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


def _without(user_id: int, value: Any) -> Any:
    """Copy decoded JSON, with an erased player in place of each object that has this `user_id`."""
    if isinstance(value, list):
        return [_without(user_id, item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("user_id") == user_id:
        return ERASED
    return {key: _without(user_id, item) for key, item in value.items()}


def _tables_with(db: Db, column: str) -> list[str]:
    sql = """
        SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table' AND columns.name = ?"""
    return [name for (name,) in db.execute(sql, (column,))]
