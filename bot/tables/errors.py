"""Why a table turned someone down."""

from bot.store.records import Table


class RefusedError(Exception):
    """Nothing was changed. The message names the cause, for the person who asked."""


class BusyError(RefusedError):
    """Another match has this channel."""

    def __init__(self, table: Table) -> None:
        super().__init__("A match is already being played here.")
        self.table = table
