"""eXtreme Gammon's `.xg`: a header, a thumbnail, then compressed records of one size."""

from struct import unpack_from

from bot.formats.causes import VariantCause
from bot.formats.compression import decompress
from bot.formats.errors import FormatError
from bot.formats.transcript import GameNotes, Rolled, Transcript, signed_board
from bot.rules import Ending, Seat
from bot.rules.actions import Double, Drop, Take

XG_MAGIC = b"RGMH"

_HEADER_BYTES = 8232
_RECORD_BYTES = 2560
_MATCH, _GAME, _CUBE, _MOVE, _GAME_END = range(5)
_MONEY = 99999
_SEATS = {1: 0, -1: 1}
_VARIANTS_NOT_PLAYED = {2: VariantCause.HYPERGAMMON, 3: VariantCause.LONGGAMMON}
_FIRST_VERSION_WITH_CUBE_LIMIT = 8
_RESIGNATIONS = range(100, 104)
_DROPPED, _TAKEN, _BEAVERED = range(3)
_ILLEGAL = 2


def read_xg(data: bytes) -> Transcript:
    (thumbnail,) = unpack_from("<I", data, 20)
    records = decompress(data[_HEADER_BYTES + thumbnail :])
    match = Transcript()
    for at in range(0, len(records), _RECORD_BYTES):
        record = bytes(records[at : at + _RECORD_BYTES])
        if (kind := record[8]) == _MATCH:
            _match(match, record)
        elif kind == _GAME:
            left, right, crawford, *board = unpack_from("<2i?26b", record, 12)
            match.start_game(GameNotes(len(match.games) + 1, (left, right), crawford=crawford))
            match.set_up(signed_board(board))
        elif kind == _CUBE:
            player, doubled, answer = unpack_from("<3i", record, 12)
            if doubled == 1:
                _double(match, _SEATS[player], answer)
        elif kind == _MOVE:
            _move(match, record)
        elif kind == _GAME_END:
            _game_end(match.games[-1], record)
    return match


def _match(match: Transcript, record: bytes) -> None:
    length, variant, _, match.jacoby = unpack_from("<2i2?", record, 92)
    if variant in _VARIANTS_NOT_PLAYED:
        raise FormatError(_VARIANTS_NOT_PLAYED[variant])
    (version,), (most_doubles,) = unpack_from("<i", record, 552), unpack_from("<i", record, 612)
    match.cube = version < _FIRST_VERSION_WITH_CUBE_LIMIT or most_doubles != 0
    match.length = 0 if length == _MONEY else length
    match.names = _name(record, 880, 9), _name(record, 1138, 50)


def _game_end(game: GameNotes, record: bytes) -> None:
    winner, points, ending = unpack_from("<3i", record, 24)
    if winner:
        game.winner, game.points = _SEATS[winner], points
        game.ending = Ending.RESIGNED if ending in _RESIGNATIONS else None


def _name(record: bytes, wide_at: int, narrow_at: int) -> str:
    """Read a player's name from its UTF-16 field, or else the narrow one of older versions."""
    wide = record[wide_at : wide_at + 258].decode("utf-16-le", "replace").partition("\0")[0]
    narrow: bytes = unpack_from("41p", record, narrow_at)[0]
    return wide or narrow.decode("cp1252", "replace")


def _double(match: Transcript, seat: Seat, answer: int) -> None:
    match.add(Double(seat))
    if answer == _BEAVERED:
        raise FormatError(VariantCause.BEAVERS)
    if answer in (_TAKEN, _DROPPED):
        match.add(Take(1 - seat) if answer == _TAKEN else Drop(1 - seat))


def _move(match: Transcript, record: bytes) -> None:
    board = unpack_from("<26b", record, 35)  # after the play, as the mover sees it
    player, start, end = unpack_from("<3i", record, 64)
    dice = unpack_from("<2i", record, 100)
    illegal = unpack_from("<i", record, 2480)[0] == _ILLEGAL
    if any(dice):
        moved = any(board) and (illegal or start != end)
        match.add(Rolled(_SEATS[player], dice, signed_board(board) if moved else None))
