"""Positions and matches as other backgammon programs write them."""

from bot.formats.errors import FormatError
from bot.formats.gnubg_id import gnubg_id, position_id
from bot.formats.limits import MAX_ENTRIES, MAX_FILE_BYTES, check_size
from bot.formats.mat_writer import write_mat
from bot.formats.matches import read_match
from bot.formats.positions import read_position
from bot.formats.record import Entry, GameRecord, MatchRecord, record_log
from bot.formats.xgid import xgid

__all__ = [
    "MAX_ENTRIES",
    "MAX_FILE_BYTES",
    "Entry",
    "FormatError",
    "GameRecord",
    "MatchRecord",
    "check_size",
    "gnubg_id",
    "position_id",
    "read_match",
    "read_position",
    "record_log",
    "write_mat",
    "xgid",
]
