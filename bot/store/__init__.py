"""The database and all its SQL.

A function in a `_rows` file takes a connection, and runs inside `Database.read` or `.write`.
"""

from bot.store.connection import Db, StorageError
from bot.store.database import Database, to_json

__all__ = ["Database", "Db", "StorageError", "to_json"]
