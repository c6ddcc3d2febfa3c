"""All SQL. Each function takes a connection, and runs inside `Database.read` or `.write`."""

from bot.store.connection import Db
from bot.store.database import Database, to_json
from bot.store.storage_error import StorageError

__all__ = ["Database", "Db", "StorageError", "to_json"]
