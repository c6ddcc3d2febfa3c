"""All SQL. Each function takes a connection, and runs inside `Database.read` or `.write`."""

from bot.store.database import Database, Db
from bot.store.errors import StorageError

__all__ = ["Database", "Db", "StorageError"]
