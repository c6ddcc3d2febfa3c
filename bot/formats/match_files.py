"""Reading a match from whichever kind of file was sent."""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import BadZipFile

from charset_normalizer import from_bytes

from bot.formats.bgf_reader import BGF_MAGIC, read_bgf
from bot.formats.causes import FileCause
from bot.formats.compression import GZIP_MAGIC, ZIP_MAGIC, decompress, unzip_match
from bot.formats.errors import FormatError
from bot.formats.file_limits import MAX_FILE_BYTES, check_size
from bot.formats.mat_reader import read_mat
from bot.formats.match_record import MatchRecord
from bot.formats.reconstruction import reconstruct
from bot.formats.sgf_reader import SGF_START, read_sgf
from bot.formats.transcript import Transcript
from bot.formats.xg_reader import XG_MAGIC, read_xg

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
# Files that people send and that are not read here, each known by its first few lines.
_NOT_READ = {
    rb"Score is \d+-\d+[^\n]*\n[^\n]* is X - ": FileCause.FIBS_OLDMOVES,
    rb"The score \(after \d+ games?\) is": FileCause.GNUBG_EXPORT,
    rb"\A(?:Rar!|7z\xbc\xaf)": FileCause.OTHER_ARCHIVE,
    rb"\A(?:\{\\rtf|%PDF)": FileCause.DOCUMENT,
}
_FIRST_LINES = 2000  # in bytes
_DAMAGE = (
    ValueError,
    LookupError,
    EOFError,
    NotImplementedError,
    struct.error,
    zlib.error,
    BadZipFile,
)


def read_match(data: bytes) -> MatchRecord:
    """The match in a `.mat`, `.sgf`, `.xg` or `.bgf` file, which may be zipped.

    Raises FormatError, naming the cause, for anything else. Every play is checked by the rules,
    which takes tenths of a second for a long match, so call this off the event loop.
    """
    check_size(len(data))
    return reconstruct(_transcript(_unpacked(data)))


def _unpacked(data: bytes) -> bytes:
    if data.startswith(ZIP_MAGIC):
        with _damage_reported(".zip"):
            return unzip_match(data)
    if data.startswith(GZIP_MAGIC):
        with _damage_reported(".gz"):
            return bytes(decompress(data, MAX_FILE_BYTES))
    return data


def _transcript(data: bytes) -> Transcript:
    if not data:
        raise FormatError(FileCause.EMPTY)
    if data.startswith(XG_MAGIC):
        with _damage_reported(".xg"):
            return read_xg(data)
    if BGF_MAGIC.match(data):
        with _damage_reported(".bgf"):
            return read_bgf(data)
    for sign, cause in _NOT_READ.items():
        if re.search(sign, data[:_FIRST_LINES]):
            raise FormatError(cause)
    # However odd the names look, the match is worth reading: no decoding is too messy.
    text = str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=99).best() or "")
    if SGF_START.search(text, endpos=_FIRST_LINES):
        with _damage_reported(".sgf"):
            return read_sgf(text)
    return read_mat(text)


@contextmanager
def _damage_reported(suffix: str) -> Iterator[None]:
    """Turn whatever a reader raises on bad data into the FormatError for a damaged file."""
    try:
        yield
    except FormatError:
        raise
    except _DAMAGE:
        raise FormatError(FileCause.DAMAGED, suffix=suffix) from None
