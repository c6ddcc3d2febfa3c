"""A channel's match: check an action, apply it, commit it, and say what happened."""

from bot.tables.errors import BusyError, RefusedError
from bot.tables.finding import Request
from bot.tables.room import Room
from bot.tables.sitting import Moment

__all__ = ["BusyError", "Moment", "RefusedError", "Request", "Room"]
