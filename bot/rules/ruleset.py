"""The choices that make one kind of backgammon differ from another.

A variant overrides its start, who opens and how a game is scored, and nothing else. To add one,
subclass `Backgammon`, and name it in `Variant` and `VARIANTS`.
"""

from enum import IntEnum
from itertools import product
from typing import Literal, NamedTuple

from msgspec import Struct

from bot.rules.causes import ActionCause
from bot.rules.errors import RuleError
from bot.rules.position import BAR, HOME, OFF, START, Dice, Position, Seat, rearmost

_NACKGAMMON_SIDE = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}


class Win(IntEnum):
    """How much a game is won by, as a multiple of the cube."""

    SINGLE = 1
    GAMMON = 2
    BACKGAMMON = 3


class FirstTurn(NamedTuple):
    """Who opens a game, and the dice that they play; None if they have yet to roll."""

    seat: Seat
    dice: Dice | None


class Backgammon:
    """The standard game, from which every variant inherits."""

    start: Position = START

    def first_turn(self, throw: Dice, last_winner: Seat | None) -> FirstTurn:
        """The player who threw the higher die opens, and plays both dice."""
        if throw[0] == throw[1]:
            raise RuleError(ActionCause.TIED_OPENING)
        return FirstTurn(int(throw[1] > throw[0]), throw)

    def worst_loss(self, position: Position) -> Win:
        """A gammon is saved by bearing off, and a backgammon by getting clear of the opponent."""
        if position.mine[OFF]:
            return Win.SINGLE
        if position.has_contact or rearmost(position.mine) >= BAR - HOME:
            return Win.BACKGAMMON
        return Win.GAMMON


class Nackgammon(Backgammon):
    """Each side starts with four checkers back, in place of two."""

    start = Position.of(_NACKGAMMON_SIDE, _NACKGAMMON_SIDE)


Variant = Literal["standard", "nackgammon"]  # the name that is stored
VARIANTS: dict[Variant, Backgammon] = {"standard": Backgammon(), "nackgammon": Nackgammon()}


class Ruleset(Struct, frozen=True, omit_defaults=True):
    """The rules that a match is played by: a variant, and the options that any variant may have."""

    cube: bool = True  # without it nobody doubles, and gammons still count
    jacoby: bool = False  # `Situation.under_jacoby` says when it applies
    variant: Variant = "standard"

    @property
    def start(self) -> Position:
        """The position from which every game starts."""
        return VARIANTS[self.variant].start

    def first_turn(self, throw: Dice, last_winner: Seat | None) -> FirstTurn:
        """Decide who opens a game. Raises RuleError if the throw settles nothing.

        `throw` is seat 0's die and seat 1's. `last_winner` is None for a match's first game.
        """
        return VARIANTS[self.variant].first_turn(throw, last_winner)

    def worst_loss(self, position: Position) -> Win:
        """The most that the mover can still lose. Once the opponent is off, it is the score."""
        return VARIANTS[self.variant].worst_loss(position)


STANDARD = Ruleset()

# The rulesets that the engine and other programs' formats know. Both refuse any other, since they
# would take it for standard backgammon. So a new variant or option is left out until they learn it.
WIDELY_KNOWN = frozenset(
    Ruleset(cube, jacoby, variant)
    for cube, jacoby in product((True, False), repeat=2)
    for variant in ("standard", "nackgammon")
)
