"""One moment of a game: checkers, dice, cube and score."""

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.causes import DoubleCause
from bot.rules.position import START, Dice, Position, Seat
from bot.rules.ruleset import STANDARD, Ruleset, Win

SINGLE_GAME = 0  # the length of a lone game, which others call money play
MAX_LENGTH = 25
MAX_CUBE = 2**32


class Cube(Struct, frozen=True):
    value: int = 1
    owner: Seat | None = None  # None while it is in the middle


class Situation(Struct, frozen=True):
    """A moment of a game. `position` is seen by `turn`, the player on roll; `score` is by seat."""

    position: Position = START
    turn: Seat = 0
    dice: Dice | None = None
    cube: Cube = Cube()
    doubled: bool = False  # the player on roll has doubled; `cube` is as it stood before
    score: tuple[int, int] = (0, 0)
    length: int = SINGLE_GAME
    crawford: bool = False
    rules: Ruleset = STANDARD

    @property
    def to_act(self) -> Seat:
        """The player on roll, or their opponent while a double awaits its answer."""
        return 1 - self.turn if self.doubled else self.turn

    def seen_by(self, seat: Seat) -> Position:
        return self.position if seat == self.turn else self.position.flipped()

    @property
    def has_cube(self) -> bool:
        """Whether this game is played with the cube. The Crawford game and a match to 1 are not."""
        return self.rules.cube and not self.crawford and self.length != 1

    @property
    def may_double(self) -> bool:
        return self.no_double_because() is None

    def no_double_because(self) -> DoubleCause | None:
        """Why the player on roll cannot double now, if they cannot."""
        if self.doubled:
            return DoubleCause.ALREADY_DOUBLED
        if not self.rules.cube:
            return DoubleCause.NO_CUBE
        if self.crawford:
            return DoubleCause.CRAWFORD
        if self.cube.owner == 1 - self.turn:
            return DoubleCause.OPPONENT_OWNS_CUBE
        if self.length and self.score[self.turn] + self.cube.value >= self.length:
            return DoubleCause.DEAD_CUBE
        if self.cube.value >= MAX_CUBE:
            return DoubleCause.HIGHEST_CUBE
        if self.dice:  # last, since it suggests that a double would have been allowed
            return DoubleCause.AFTER_ROLL
        return None

    def after_take(self) -> Situation:
        """The situation once a double is taken: the cube is turned, and the taker owns it."""
        return replace(self, doubled=False, cube=Cube(2 * self.cube.value, 1 - self.turn))

    @property
    def under_jacoby(self) -> bool:
        """Whether the Jacoby rule keeps gammons from counting now.

        It does so in a single game, until the cube has been turned.
        """
        return self.rules.jacoby and not self.length and self.cube.owner is None

    def worst_loss(self, seat: Seat) -> Win:
        """The most that `seat` can still lose. Once the opponent is off, it is what they lost."""
        return Win.SINGLE if self.under_jacoby else self.rules.worst_loss(self.seen_by(seat))
