"""Reading a match from whichever kind of file was sent."""

import struct
import zlib

from charset_normalizer import from_bytes

from bot.formats.bgf_reader import BGF_MAGIC, read_bgf
from bot.formats.errors import FormatError
from bot.formats.limits import check_size
from bot.formats.mat_reader import read_mat
from bot.formats.record import MatchRecord
from bot.formats.replay import replay
from bot.formats.transcript import Transcript
from bot.formats.xg_reader import XG_MAGIC, read_xg

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


def read_match(data: bytes) -> MatchRecord:
    """The match in a `.mat`, `.xg` or `.bgf` file, with every play replayed through the rules.

    Raises FormatError, naming the cause, for anything else. Every position in the record is a
    possible one. A long match takes tenths of a second, so call this off the event loop.
    """
    check_size(len(data))
    return replay(_transcript(data))


def _transcript(data: bytes) -> Transcript:
    if data.startswith(XG_MAGIC):
        kind, read = ".xg", read_xg
    elif BGF_MAGIC.match(data):
        kind, read = ".bgf", read_bgf
    else:
        # However odd the names look, the match is worth reading: no decoding is too messy.
        return read_mat(str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=99).best() or ""))
    try:
        return read(data)
    except FormatError:
        raise
    except (ValueError, LookupError, struct.error, zlib.error):
        raise FormatError(f"That {kind} file is damaged. Export it again.") from None
