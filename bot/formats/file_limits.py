"""How much of a match file is read. A long 25-point match has some 30 games and 1,500 entries."""

from bot.formats.causes import FileCause
from bot.formats.errors import FormatError

MAX_FILE_BYTES = 2 * 2**20
MAX_UNPACKED_BYTES = 32 * 2**20
MAX_ENTRIES = 5000
MAX_GAMES = 500
MAX_ILLEGAL_PLAYS = 50
MAX_NAME = 64
MAX_POINTS = 10**12  # above any win with the cube at its ceiling
MAX_POSITION_SCORE = 99_999  # the most that an XGID is read with


def check_size(size: int) -> None:
    """Check that a file of `size` bytes is small enough to read, and raise FormatError if not."""
    if size > MAX_FILE_BYTES:
        raise FormatError(FileCause.TOO_LARGE, megabytes=MAX_FILE_BYTES >> 20)
