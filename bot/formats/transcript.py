"""What a match file says, whatever its format, before any of it is checked against the rules."""

from collections.abc import Sequence

from msgspec import Struct

from bot.formats.causes import FileCause, VariantCause
from bot.formats.errors import FormatError
from bot.formats.file_limits import MAX_ENTRIES, MAX_GAMES
from bot.formats.match_record import Remark
from bot.rules import BAR, OFF, Dice, Ending, Leg, Position, Ruleset, Seat, Variant
from bot.rules.actions import Double, Drop, Take

# The variants that a file may be of, each known by its starting position.
_VARIANTS: dict[Position, Variant] = {
    Ruleset(variant=name).start: name for name in ("standard", "nackgammon")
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


def signed_board(counts: Sequence[int]) -> Position:
    """Build a position from 26 counts, which run from the opponent's bar to the mover's.

    The mover's checkers are positive, and the opponent's negative.
    """
    mine = {point: count for point, count in enumerate(counts) if count > 0}
    theirs = {BAR - point: -count for point, count in enumerate(counts) if count < 0}
    return Position.of(mine, theirs)
