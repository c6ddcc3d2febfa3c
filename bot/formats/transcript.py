"""What a match file says, whatever its format, before any of it is checked against the rules."""

from collections.abc import Sequence
from typing import NoReturn

from msgspec import Struct

from bot.formats.errors import FormatError
from bot.formats.limits import MAX_ENTRIES, MAX_GAMES
from bot.rules import BAR, Dice, Ending, Position, Seat
from bot.rules.actions import Double, Drop, Take
from bot.rules.move_text.refusals import Leg


class Rolled(Struct, frozen=True):
    """A roll, with the legs played or the position that they left; None if the file is silent."""

    seat: Seat
    dice: Dice
    play: tuple[Leg, ...] | Position | None


Note = Rolled | Double | Take | Drop


class GameNotes(Struct):
    number: int
    score: tuple[int, int]
    notes: list[Note] = []
    winner: Seat | None = None
    points: int = 0
    unsure_winner: bool = False  # "Wins" stood at the margin, in neither player's column
    ending: Ending | None = None  # where the file says, and its moves do not show
    crawford: bool | None = None  # None if the file does not say


class Transcript(Struct):
    names: tuple[str, str] = ("", "")
    length: int = 0
    jacoby: bool = False
    games: list[GameNotes] = []
    notes: int = 0

    def start_game(self, game: GameNotes) -> None:
        if len(self.games) == MAX_GAMES:
            raise FormatError(f"That file has over {MAX_GAMES} games, the limit.")
        self.games.append(game)

    def add(self, note: Note) -> None:
        if self.notes == MAX_ENTRIES:
            raise FormatError(f"That file has over {MAX_ENTRIES:,} moves, the limit.")
        self.games[-1].notes.append(note)
        self.notes += 1


def signed_board(counts: Sequence[int]) -> Position:
    """The position in 26 counts, from the opponent's bar to the mover's, the mover positive."""
    mine = {point: count for point, count in enumerate(counts) if count > 0}
    theirs = {BAR - point: -count for point, count in enumerate(counts) if count < 0}
    return Position.of(mine, theirs)


def refuse_variant(variant: str) -> NoReturn:
    raise FormatError(f"That match uses {variant}, and only standard backgammon is played here.")
