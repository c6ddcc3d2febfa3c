"""Unpacking compressed files, and stopping as soon as one passes its limit."""

import struct
import zlib
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bot.formats.causes import FileCause
from bot.formats.errors import FormatError
from bot.formats.file_limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES

ZIP_MAGIC = b"PK\x03\x04", b"PK\x05\x06"  # the second is an empty archive
GZIP_MAGIC = b"\x1f\x8b"

_ZLIB_MAGIC = b"\x78"
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_ENCRYPTED = 1  # a bit of a zip entry's flags
_MATCH_SUFFIXES = {".mat", ".sgf", ".xg", ".xgp", ".bgf"}


def may_be_compressed(data: bytes) -> bool:
    """Whether `data` starts as a zlib or gzip stream does, as far as it goes."""
    return data.startswith(_ZLIB_MAGIC) or GZIP_MAGIC.startswith(data[:2])


def decompress(packed: bytes, limit: int = MAX_UNPACKED_BYTES) -> bytearray:
    """The first zlib or gzip stream in `packed`."""
    stream, data = zlib.decompressobj(_ZLIB_OR_GZIP), bytearray()
    while not stream.eof:
        try:
            piece = stream.decompress(packed, 2**20)
        except zlib.error:
            raise FormatError(FileCause.DAMAGED) from None
        if not piece and not stream.eof:
            raise FormatError(FileCause.CUT_SHORT)
        packed = stream.unconsumed_tail
        data += piece
        _check_unpacked(len(data), limit)
    return data


def unzip_match(packed: bytes) -> bytes:
    """The one match file in a zip archive."""
    try:
        return _unzip_match(packed)
    except FormatError:
        raise
    except NotImplementedError:
        raise FormatError(FileCause.LOCKED_ZIP) from None
    except BadZipFile, EOFError, ValueError, struct.error, zlib.error:
        raise FormatError(FileCause.DAMAGED) from None


def _unzip_match(packed: bytes) -> bytes:
    with ZipFile(BytesIO(packed)) as archive:
        file = _match_file(archive.infolist())
        # zipfile unpacks the other methods whole, however little is asked for.
        if file.flag_bits & _ENCRYPTED or file.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise FormatError(FileCause.LOCKED_ZIP)
        with archive.open(file) as opened:
            data = opened.read(MAX_FILE_BYTES + 1)
    _check_unpacked(len(data), MAX_FILE_BYTES)
    return data


def _match_file(entries: list[ZipInfo]) -> ZipInfo:
    """Pick the one entry of an archive that is a match file."""
    # macOS adds a hidden twin of each file.
    paths = {entry: PurePosixPath(entry.filename.lower()) for entry in entries}
    visible = {entry: path.suffix for entry, path in paths.items() if path.name[:1] != "."}
    # Beside a match file, a .txt is only a note.
    for suffixes in (_MATCH_SUFFIXES, {".txt"}):
        files = [entry for entry, suffix in visible.items() if suffix in suffixes]
        if len(files) > 1:
            raise FormatError(FileCause.SEVERAL_IN_ZIP, files=len(files))
        if files:
            return files[0]
    raise FormatError(FileCause.NO_MATCH_IN_ZIP)


def _check_unpacked(size: int, limit: int) -> None:
    if size > limit:
        raise FormatError(FileCause.UNPACKS_TOO_LARGE, megabytes=limit >> 20)
