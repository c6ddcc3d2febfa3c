"""Reading a match from whichever kind of file was sent."""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import BadZipFile

from charset_normalizer import from_bytes

from bot.formats.bgf_reader import BGF_MAGIC, read_bgf
from bot.formats.compression import GZIP_MAGIC, ZIP_MAGIC, decompress, unzip_match
from bot.formats.file_limits import MAX_FILE_BYTES, check_size
from bot.formats.format_error import FormatError
from bot.formats.mat_reader import read_mat
from bot.formats.match_record import MatchRecord
from bot.formats.reconstruction import reconstruct
from bot.formats.sgf_reader import SGF_START, read_sgf
from bot.formats.transcript import Transcript
from bot.formats.xg_reader import XG_MAGIC, read_xg

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_CONVERT = "Open it in GNU Backgammon, export the match as a .mat file, and send that."
# Files that people send and that are not read here, each known by its first few lines.
_NOT_READ = {
    rb"Score is \d+-\d+[^\n]*\n[^\n]* is X - ": f"That is a FIBS oldmoves file. {_CONVERT}",
    rb"The score \(after \d+ games?\) is": (
        "That is GNU Backgammon's text or HTML export, which is made for reading."
        " Send the .sgf file that it saves, or export the match as a .mat file."
    ),
    rb"\A(?:Rar!|7z\xbc\xaf)": "That is a .rar or .7z file. Unpack it, and send the match inside.",
    rb"\A(?:\{\\rtf|%PDF)": "That is an RTF or PDF document. Send the match as plain text.",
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
        raise FormatError("That file is empty. Export the match again.")
    if data.startswith(XG_MAGIC):
        with _damage_reported(".xg"):
            return read_xg(data)
    if BGF_MAGIC.match(data):
        with _damage_reported(".bgf"):
            return read_bgf(data)
    for sign, refusal in _NOT_READ.items():
        if re.search(sign, data[:_FIRST_LINES]):
            raise FormatError(refusal)
    # However odd the names look, the match is worth reading: no decoding is too messy.
    text = str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=99).best() or "")
    if SGF_START.search(text, endpos=_FIRST_LINES):
        with _damage_reported(".sgf"):
            return read_sgf(text)
    return read_mat(text)


@contextmanager
def _damage_reported(kind: str) -> Iterator[None]:
    try:
        yield
    except FormatError:
        raise
    except _DAMAGE:
        raise FormatError(f"That {kind} file is damaged or cut short. Save it again.") from None
