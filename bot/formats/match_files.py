"""Reading a match or a position from whichever kind of file was sent."""

import re

from charset_normalizer import from_bytes

from bot.formats.bgf_reader import BGF_MAGIC, read_bgf
from bot.formats.causes import FileCause
from bot.formats.compression import GZIP_MAGIC, ZIP_MAGIC, decompress, unzip_match
from bot.formats.errors import FormatError
from bot.formats.file_limits import MAX_FILE_BYTES, check_size
from bot.formats.mat_reader import read_mat
from bot.formats.match_record import MatchRecord
from bot.formats.reconstruction import reconstruct
from bot.formats.sgf_nodes import SGF_START
from bot.formats.sgf_reader import read_sgf
from bot.formats.transcript import Transcript
from bot.formats.xg_reader import XG_MAGIC, read_xg
from bot.rules import Situation

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
# Files that people send and that are not read here, each known by its first few lines.
_NOT_READ = {
    rb"Score is \d+-\d+[^\n]*\n[^\n]* is X - ": FileCause.FIBS_OLDMOVES,
    rb"The score \(after \d+ games?\) is": FileCause.GNUBG_EXPORT,
    rb"\A(?:Rar!|7z\xbc\xaf)": FileCause.OTHER_ARCHIVE,
    rb"\A(?:\{\\rtf|%PDF)": FileCause.DOCUMENT,
}
_FIRST_LINES = 2000  # in bytes


def read_file(data: bytes) -> MatchRecord | Situation:
    """Read what there is to analyse in a file: a match with a move to judge, or one position.

    Raises FormatError, naming the cause, for anything else. Every play is checked by the rules,
    which takes tenths of a second for a long match, so call this off the event loop.
    """
    found = _read(data)
    if isinstance(found, MatchRecord):
        entries = [entry for game in found.games for entry in game.entries]
        if all(entry.flaw for entry in entries):
            raise FormatError(FileCause.NO_MOVE_TO_JUDGE if entries else FileCause.NO_MOVES)
    return found


def read_match(data: bytes) -> MatchRecord:
    """Read the match in a file, even one with no moves. Otherwise as `read_file`."""
    if isinstance(found := _read(data), Situation):
        raise FormatError(FileCause.ONLY_A_POSITION)
    return found


def _read(data: bytes) -> MatchRecord | Situation:
    check_size(len(data))
    found = _contents(_unpacked(data))
    return reconstruct(found) if isinstance(found, Transcript) else found


def _unpacked(data: bytes) -> bytes:
    if data.startswith(ZIP_MAGIC):
        return unzip_match(data)
    if data.startswith(GZIP_MAGIC):
        return bytes(decompress(data, MAX_FILE_BYTES))
    return data


def _contents(data: bytes) -> Transcript | Situation:
    if not data:
        raise FormatError(FileCause.EMPTY)
    if data.startswith(XG_MAGIC):
        return read_xg(data)
    if BGF_MAGIC.match(data):
        return read_bgf(data)
    for sign, cause in _NOT_READ.items():
        if re.search(sign, data[:_FIRST_LINES]):
            raise FormatError(cause)
    # However odd the names look, the match is worth reading: no decoding is too messy.
    text = str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=99).best() or "")
    if SGF_START.search(text, endpos=_FIRST_LINES):
        return read_sgf(text)
    return read_mat(text)
