"""Positions and matches as other backgammon programs write them."""

from bot.formats.errors import FormatError
from bot.formats.file_limits import MAX_ENTRIES, MAX_FILE_BYTES, check_size
from bot.formats.gnubg_id import gnubg_id, position_id
from bot.formats.mat_writer import write_mat
from bot.formats.match_files import read_file, read_match
from bot.formats.match_record import Entry, GameRecord, MatchRecord, Remark, record_log
from bot.formats.pasted_ids import MAX_PASTED, read_position
from bot.formats.xgid import xgid

__all__ = [
    "MAX_ENTRIES",
    "MAX_FILE_BYTES",
    "MAX_PASTED",
    "Entry",
    "FormatError",
    "GameRecord",
    "MatchRecord",
    "Remark",
    "check_size",
    "gnubg_id",
    "position_id",
    "read_file",
    "read_match",
    "read_position",
    "record_log",
    "write_mat",
    "xgid",
]
