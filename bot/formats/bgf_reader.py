"""BGBlitz's `.bgf`: a line of JSON, then the match as compressed Smile. Green sits on the left."""

import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field

from bot.formats.causes import FileCause, PartCause, VariantCause
from bot.formats.compression import decompress, may_be_compressed
from bot.formats.errors import FormatError
from bot.formats.smile import read_smile
from bot.formats.transcript import GameNotes, Note, Rolled, Transcript, signed_board
from bot.rules import BAR, OFF, Ending, PositionError
from bot.rules.actions import Double, Drop, Take

BGF_MAGIC = re.compile(rb'\{[^\n]{0,200}"format" ?: ?"BGF"')

_NO_ROLL = 7  # in place of the green die; the red die then says what happened
_CUBE_ACTIONS: dict[int, type[Double | Take | Drop]] = {1: Double, 2: Take, 3: Drop}
_BLOCKED = 5
_UNUSED = -1

_Points = Annotated[
    list[Annotated[int, Meta(ge=_UNUSED, le=BAR)]], Meta(min_length=1, max_length=15)
]


class _Move(Struct):
    player: Literal[-1, 1]
    red: int
    green: int
    starts: _Points = field(name="from")
    ends: _Points = field(name="to")


class _Board(Struct):
    points: list[int]


class _Game(Struct, rename="camel"):
    score_green: int
    score_red: int
    initial: _Board
    moves: list[_Move]
    is_crawford: bool | None = None
    won_points: int = 0
    lost_on_time: bool = False
    was_forfeit: bool = False
    was_resignation: bool = False

    @property
    def ending(self) -> Ending | None:
        if self.lost_on_time:
            return Ending.OUT_OF_TIME
        if self.was_forfeit:
            return Ending.CONCEDED
        return Ending.RESIGNED if self.was_resignation else None


class _Match(Struct, rename="camel"):
    matchlen: int
    games: list[_Game]
    name_green: str = ""
    name_red: str = ""
    final_green: int = 0
    final_red: int = 0
    use_jacoby: bool = False
    use_cube: bool = True
    game_mode: int = 0


_KEYS = {key for kind in (_Move, _Board, _Game, _Match) for key in kind.__struct_encode_fields__}


def read_bgf(data: bytes) -> Transcript:
    file = _decoded(data.partition(b"\n")[2])
    match = Transcript(
        (file.name_green, file.name_red), file.matchlen, file.use_jacoby, file.use_cube
    )
    scores = [(game.score_green, game.score_red) for game in file.games]
    scores.append((file.final_green, file.final_red))
    for number, game in enumerate(file.games, 1):
        before, after = scores[number - 1 : number + 1]
        notes = GameNotes(number, before, ending=game.ending, crawford=game.is_crawford)
        # Only the score says who won. A session's last game may give no points of its own.
        for seat in (0, 1):
            if (gain := after[seat] - before[seat]) > 0:
                notes.winner, notes.points = seat, game.won_points or gain
        match.start_game(notes)
        try:
            match.set_up(signed_board([0, *game.initial.points[: BAR - 1][::-1], 0]))
        except PositionError as error:
            raise FormatError(FileCause.IMPOSSIBLE_BOARD, game=number, error=error) from None
        if file.game_mode and match.variant == "standard":
            raise FormatError(VariantCause.UNNAMED)
        for note in filter(None, map(_note, game.moves)):
            match.add(note)
    return match


def _decoded(body: bytes) -> _Match:
    """Decode what follows the first line. Raises FormatError, naming a field that does not fit."""
    smile = decompress(body) if may_be_compressed(body) else bytearray(body)
    try:
        return msgspec.convert(read_smile(smile, _KEYS), _Match)
    except FormatError:
        raise
    except msgspec.ValidationError as error:
        # msgspec names a field only in its message: first one that is missing, or else its path.
        if named := re.search(r"field `(\w+)`|\.(\w+)[][\d]*`$", str(error)):
            raise FormatError(PartCause.FIELD, field=named[1] or named[2]) from None
        raise FormatError(PartCause.LAYOUT, suffix=".bgf") from None
    except ValueError, IndexError:
        raise FormatError(PartCause.LAYOUT, suffix=".bgf") from None


def _note(move: _Move) -> Note | None:
    seat = int(move.player == 1)
    if move.green != _NO_ROLL:
        legs = zip(move.starts, move.ends, strict=False)
        play = tuple((start, max(end, OFF)) for start, end in legs if start > OFF)
        return Rolled(seat, (move.red, move.green), play or None)
    if move.red == _BLOCKED:
        return Rolled(seat, (move.starts[0], move.ends[0]), None)
    return _CUBE_ACTIONS[move.red](seat) if move.red in _CUBE_ACTIONS else None
