"""What a match file says, whatever its format, before any of it is checked against the rules."""

from collections.abc import Sequence

from msgspec import Struct

from bot.formats.causes import FileCause, IdCause, VariantCause
from bot.formats.errors import FormatError, safe_to_show
from bot.formats.file_limits import MAX_ENTRIES, MAX_GAMES, MAX_POSITION_SCORE
from bot.formats.match_record import Remark
from bot.rules import (
    BAR,
    MAX_CUBE,
    OFF,
    Cube,
    Dice,
    Ending,
    Leg,
    Position,
    PositionError,
    Ruleset,
    Seat,
    Situation,
    Variant,
    check_situation,
)
from bot.rules.actions import Double, Drop, Take

# The variants that a file may be of, each known by its starting position.
_VARIANTS: dict[Position, Variant] = {
    Ruleset(variant=name).start: name for name in ("standard", "nackgammon")
}
_VARIANT_NAMES: dict[str, Variant] = {
    "": "standard",
    "backgammon": "standard",
    "standard": "standard",
    "nackgammon": "nackgammon",
}


class Rolled(Struct, frozen=True):
    """A roll and its play, given as legs or as the position after it. None if the file omits it."""

    seat: Seat
    dice: Dice
    play: tuple[Leg, ...] | Position | None


Note = Rolled | Double | Take | Drop


class GameNotes(Struct):
    """What a file says of one game."""

    number: int
    score: tuple[int, int]
    notes: list[Note] = []
    winner: Seat | None = None
    points: int = 0
    unsure_winner: bool = False  # "Wins" stood at the margin, in neither player's column
    ending: Ending | None = None  # where the file says, and its moves do not show
    crawford: bool | None = None  # None if the file does not say


class Transcript(Struct):
    """What a file says of its match. Each format's reader fills one in."""

    names: tuple[str, str] = ("", "")
    length: int = 0
    jacoby: bool = False
    cube: bool = True
    variant: Variant = "standard"
    remarks: tuple[Remark, ...] = ()
    games: list[GameNotes] = []
    note_count: int = 0

    def start_game(self, game: GameNotes) -> None:
        if len(self.games) == MAX_GAMES:
            raise FormatError(FileCause.TOO_MANY_GAMES, limit=MAX_GAMES)
        self.games.append(game)

    def set_up(self, start: Position) -> None:
        """Start the latest game from this position, which tells its variant.

        Raises FormatError for any position but the start of a variant.
        """
        if start not in _VARIANTS or self.games[-1].notes:
            raise FormatError(VariantCause.SET_UP_POSITION)
        if len(self.games) > 1 and _VARIANTS[start] != self.variant:
            raise FormatError(VariantCause.SEVERAL_STARTS)
        self.variant = _VARIANTS[start]

    def add(self, note: Note) -> None:
        """Add a roll or a cube action to the latest game."""
        board = note.play if isinstance(note, Rolled) and not self.games[-1].notes else None
        # Some programs set up a game with a first "illegal play" that leads to its position.
        if isinstance(board, Position) and (board in _VARIANTS or board.mine[OFF]):
            self.set_up(board)
            return
        if self.note_count == MAX_ENTRIES:
            raise FormatError(FileCause.TOO_MANY_MOVES, limit=MAX_ENTRIES)
        self.games[-1].notes.append(note)
        self.note_count += 1

    def position(
        self, board: Position, turn: Seat, dice: Dice | None, cube: Cube, doubled: bool
    ) -> Situation:
        """Make the situation that a file of one position holds. `board` is seen by seat 0.

        Raises FormatError unless it is possible, and an XGID can hold it.
        """
        game = self.games[-1]
        if max(self.length, *game.score) > MAX_POSITION_SCORE:
            raise FormatError(FileCause.IMPOSSIBLE_SCORE, game=game.number)
        if cube.value > MAX_CUBE:
            raise FormatError(FileCause.CUBE_TOO_HIGH, limit=MAX_CUBE)
        has_cube = self.cube or cube.value > 1 or doubled
        situation = Situation(
            board.flipped() if turn else board,
            turn,
            dice,
            cube,
            doubled,
            game.score,
            self.length,
            bool(game.crawford) and self.length - 1 in game.score,
            Ruleset(has_cube, jacoby=self.jacoby and has_cube and not self.length),
        )
        try:
            check_situation(situation)
        except PositionError as error:
            raise FormatError(IdCause.IMPOSSIBLE_POSITION, error=error) from None
        return situation


def variant_named(name: str) -> Variant:
    """Return the variant that a file calls by this name. Raises FormatError if it is not played."""
    known = name.strip().lower()
    if known.startswith("hyper"):
        raise FormatError(VariantCause.HYPERGAMMON)
    if known not in _VARIANT_NAMES:
        raise FormatError(VariantCause.NAMED, name=safe_to_show(name))
    return _VARIANT_NAMES[known]


def signed_board(counts: Sequence[int]) -> Position:
    """Build a position from 26 counts, which run from the opponent's bar to the mover's.

    The mover's checkers are positive, and the opponent's negative.
    """
    mine = {point: count for point, count in enumerate(counts) if count > 0}
    theirs = {BAR - point: -count for point, count in enumerate(counts) if count < 0}
    return Position.of(mine, theirs)
