"""How much of a match file is read. A long 25-point match has some 30 games and 1,500 entries."""

import zlib

from bot.formats.errors import FormatError

MAX_FILE_BYTES = 2 * 2**20
MAX_UNPACKED_BYTES = 32 * 2**20
MAX_ENTRIES = 5000
MAX_GAMES = 500
MAX_ILLEGAL_PLAYS = 50
MAX_NAME = 64
MAX_POINTS = 10**12  # above any win with the cube at its ceiling

_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise FormatError(f"That file is too large: the limit is {MAX_FILE_BYTES >> 20} MB.")


def unpack(packed: bytes) -> bytearray:
    """The first compressed stream in `packed`, abandoned as soon as it passes the limit."""
    stream, data = zlib.decompressobj(_ZLIB_OR_GZIP), bytearray()
    while not stream.eof:
        piece = stream.decompress(packed, 2**20)
        if not piece and not stream.eof:
            raise FormatError("That file is cut short. Export it again.")
        packed = stream.unconsumed_tail
        data += piece
        if len(data) > MAX_UNPACKED_BYTES:
            raise FormatError(
                f"That file unpacks to over {MAX_UNPACKED_BYTES >> 20} MB, the limit."
            )
    return data
