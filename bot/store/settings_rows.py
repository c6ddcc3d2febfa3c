"""What each player and each server has chosen."""

from msgspec import json
from msgspec.structs import replace

from bot.model import Preferences, ServerSettings
from bot.store.connection import Db
from bot.store.database import to_json


def of_player(db: Db, user_id: int) -> Preferences:
    row = db.execute("SELECT settings FROM preferences WHERE user_id = ?", (user_id,)).fetchone()
    return json.decode(row[0], type=Preferences) if row else Preferences()


def change_player(db: Db, user_id: int, /, **changes: object) -> Preferences:
    changed = replace(of_player(db, user_id), **changes)
    db.execute("REPLACE INTO preferences VALUES (?, ?)", (user_id, to_json(changed)))
    return changed


def of_server(db: Db, guild_id: int) -> ServerSettings:
    row = db.execute("SELECT settings FROM servers WHERE guild_id = ?", (guild_id,)).fetchone()
    return json.decode(row[0], type=ServerSettings) if row else ServerSettings()


def change_server(db: Db, guild_id: int, /, **changes: object) -> ServerSettings:
    changed = replace(of_server(db, guild_id), **changes)
    db.execute("REPLACE INTO servers VALUES (?, ?, NULL)", (guild_id, to_json(changed)))
    return changed


def forget_channels(db: Db, guild_id: int, deleted: set[int]) -> None:
    """Take deleted channels off the list of those where a server allows games."""
    kept = tuple(each for each in of_server(db, guild_id).channels if each not in deleted)
    change_server(db, guild_id, channels=kept)
