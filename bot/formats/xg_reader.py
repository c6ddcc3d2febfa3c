"""eXtreme Gammon's `.xg` and `.xgp`: a header, a thumbnail, then compressed records of one size."""

from struct import unpack_from

from bot.formats.causes import FileCause, PartCause, VariantCause
from bot.formats.compression import decompress, may_be_compressed
from bot.formats.errors import FormatError
from bot.formats.transcript import GameNotes, Rolled, Transcript, signed_board
from bot.rules import MAX_CUBE, Cube, Ending, Position, PositionError, Seat, Situation, Variant
from bot.rules.actions import Double, Drop, Take

XG_MAGIC = b"RGMH"

_HEADER_BYTES = 8232
_RECORD_BYTES = 2560
_KIND_AT = 8
_MATCH, _GAME, _CUBE, _MOVE, _GAME_END = range(5)
_KINDS = 8  # the last three hold the match's end, comments and gaps, which are not needed
# An .xgp has the same magic bytes. It is known by holding one turn, in a game with no end.
_ONE_TURN = bytes([_MATCH, _GAME, _CUBE]), bytes([_MATCH, _GAME, _CUBE, _MOVE])
# Where each kind of record has the board that it starts from, as the first player sees it.
_BOARD_AT = {_GAME: 21, _CUBE: 36, _MOVE: 9}
_MONEY = 99999
_SEATS = {1: 0, -1: 1}
_VARIANTS: dict[int, Variant] = {0: "standard", 1: "nackgammon"}
_VARIANTS_NOT_PLAYED = {2: VariantCause.HYPERGAMMON, 3: VariantCause.LONGGAMMON}
_FIRST_VERSION_WITH_CUBE_LIMIT = 8
_RESIGNATIONS = range(100, 104)
_DROPPED, _TAKEN, _BEAVERED = range(3)
_ILLEGAL = 2


def read_xg(data: bytes) -> Transcript | Situation:
    """Read the match in an `.xg` file, or the position in an `.xgp`."""
    records, match = _records(data), Transcript()
    kinds = bytes(record[_KIND_AT] for record in records)
    if not _ONE_TURN[0].startswith(kinds[:2]) or max(kinds) >= _KINDS:
        raise FormatError(PartCause.LAYOUT, suffix=".xg")
    if _MATCH in kinds[1:]:
        raise FormatError(FileCause.SEVERAL_MATCHES)
    _match(match, records[0])
    try:
        if kinds in _ONE_TURN and (board := _board(records[2])):
            _start_game(match, records[1])
            return _position(match, board, *records[2:])
        for at, record in enumerate(records):
            if (kind := kinds[at]) == _GAME:
                _start_game(match, record)
                # A game's own board is often blank. Its first turn then shows how it started.
                if start := next(filter(None, map(_board, records[at : at + 3])), None):
                    match.set_up(start)
            elif kind == _CUBE:
                _cube_action(match, record)
            elif kind == _MOVE:
                _move(match, record)
            elif kind == _GAME_END:
                _game_end(match, record)
    except PositionError as error:
        game = max(len(match.games), 1)
        raise FormatError(FileCause.IMPOSSIBLE_BOARD, game=game, error=error) from None
    return match


def _records(data: bytes) -> list[memoryview]:
    if len(data) < _HEADER_BYTES:
        raise FormatError(FileCause.CUT_SHORT)
    (thumbnail,) = unpack_from("<I", data, 20)
    packed = data[_HEADER_BYTES + thumbnail :]
    unpacked = memoryview(decompress(packed) if may_be_compressed(packed) else b"")
    if not unpacked or len(unpacked) % _RECORD_BYTES:
        raise FormatError(PartCause.LAYOUT, suffix=".xg")
    return [unpacked[at : at + _RECORD_BYTES] for at in range(0, len(unpacked), _RECORD_BYTES)]


def _match(match: Transcript, record: memoryview) -> None:
    length, variant, _, match.jacoby = unpack_from("<2i2?", record, 92)
    if variant not in _VARIANTS:
        raise FormatError(_VARIANTS_NOT_PLAYED.get(variant, VariantCause.UNNAMED))
    match.variant = _VARIANTS[variant]
    (version,), (most_doubles,) = unpack_from("<i", record, 552), unpack_from("<i", record, 612)
    match.cube = version < _FIRST_VERSION_WITH_CUBE_LIMIT or most_doubles != 0
    match.length = 0 if length == _MONEY else length
    match.names = _name(record, 880, 9), _name(record, 1138, 50)


def _start_game(match: Transcript, record: memoryview) -> None:
    left, right, crawford = unpack_from("<2i?", record, 12)
    match.start_game(GameNotes(len(match.games) + 1, (left, right), crawford=crawford))


def _game_end(match: Transcript, record: memoryview) -> None:
    winner, points, ending = unpack_from("<3i", record, 24)
    if winner:
        game = match.games[-1]
        game.winner, game.points = _seat(match, winner), points
        game.ending = Ending.RESIGNED if ending in _RESIGNATIONS else None


def _position(
    match: Transcript, board: Position, cube_record: memoryview, move: memoryview | None = None
) -> Situation:
    """Read the one turn of an `.xgp`: its roll if it has one, or else its cube decision."""
    player, doubled, answer, _, _, doublings = unpack_from("<6i", cube_record, 12)
    dice = unpack_from("<2i", move, 100) if move else (0, 0)
    if doubled == 1 and answer == _BEAVERED:
        raise FormatError(VariantCause.BEAVERS)
    turn, offered = _seat(match, player), doubled == 1 and answer not in (_TAKEN, _DROPPED)
    if doubled == 1 and any(dice):  # the roll follows a take
        doublings = -player * (abs(doublings) + 1)
    # The sign says who owns the cube. One doubling past the limit is enough to be refused.
    value = 1 << min(abs(doublings), MAX_CUBE.bit_length())
    cube = Cube(value, int(doublings > 0) if doublings else None)
    # An XGID has XG's first player in seat 1, so the seats are exchanged to give the same one.
    match.games[-1].score = match.games[-1].score[::-1]
    roll = dice if any(dice) else None
    return match.position(board.flipped(), 1 - turn, roll, cube, offered and not roll)


def _board(record: memoryview) -> Position | None:
    """Read the board that a record starts from. None if it has none, or leaves it blank."""
    at = _BOARD_AT.get(record[_KIND_AT])
    counts = unpack_from("<26b", record, at) if at else ()
    return signed_board(counts) if any(counts) else None


def _seat(match: Transcript, player: int) -> Seat:
    if player not in _SEATS:
        raise FormatError(PartCause.NO_PLAYER, game=len(match.games))
    return _SEATS[player]


def _name(record: memoryview, wide_at: int, narrow_at: int) -> str:
    """Read a player's name from its UTF-16 field, or else the narrow one of older versions."""
    wide = str(record[wide_at : wide_at + 258], "utf-16-le", "replace").partition("\0")[0]
    narrow: bytes = unpack_from("41p", record, narrow_at)[0]
    return wide or narrow.decode("cp1252", "replace")


def _cube_action(match: Transcript, record: memoryview) -> None:
    player, doubled, answer = unpack_from("<3i", record, 12)
    if doubled != 1:
        return
    seat = _seat(match, player)
    match.add(Double(seat))
    if answer == _BEAVERED:
        raise FormatError(VariantCause.BEAVERS)
    if answer in (_TAKEN, _DROPPED):
        match.add(Take(1 - seat) if answer == _TAKEN else Drop(1 - seat))


def _move(match: Transcript, record: memoryview) -> None:
    board = unpack_from("<26b", record, 35)  # after the play, as the mover sees it
    player, start, end = unpack_from("<3i", record, 64)
    dice = unpack_from("<2i", record, 100)
    illegal = unpack_from("<i", record, 2480)[0] == _ILLEGAL
    if any(dice):
        moved = any(board) and (illegal or start != end)
        match.add(Rolled(_seat(match, player), dice, signed_board(board) if moved else None))
