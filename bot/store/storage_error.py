"""The one error that the store raises."""


class StorageError(Exception):
    """The database is full, locked, damaged or not ours. Nothing was changed."""
