"""What can happen in a match. A match is its list of these, which is how it is stored."""

from typing import Literal

from msgspec import Struct

from bot.rules.plays import Steps
from bot.rules.position import Dice, Seat
from bot.rules.ruleset import Win


class _Action(Struct, frozen=True, tag=str.lower, tag_field="action"):
    pass


class Opening(_Action, frozen=True):
    """A game starts. Each throw is seat 0's die and seat 1's; all but the last are ties."""

    throws: tuple[Dice, ...]


class Roll(_Action, frozen=True):
    seat: Seat
    dice: Dice


class Move(_Action, frozen=True):
    """`seat` plays their roll. There are no steps if it cannot be played."""

    seat: Seat
    steps: Steps


class Double(_Action, frozen=True):
    seat: Seat


class Take(_Action, frozen=True):
    seat: Seat


class Drop(_Action, frozen=True):
    seat: Seat


class Offer(_Action, frozen=True):
    """`seat` offers to resign this game for `win`. If that is None, to cancel the match."""

    seat: Seat
    win: Win | None


class Accept(_Action, frozen=True):
    """`seat` accepts their opponent's offer."""

    seat: Seat


class Refuse(_Action, frozen=True):
    """An offer is turned down, or withdrawn by the player who made it."""

    seat: Seat


class Forfeit(_Action, frozen=True):
    """`seat` loses the match, which needs nobody's consent."""

    seat: Seat
    # A tournament's organiser gives "awarded". Nothing writes "deadline", a round's end, but
    # stored logs hold it and must replay to the same result.
    cause: Literal["conceded", "time", "left", "deadline", "awarded"]


class Abort(_Action, frozen=True):
    """The match ends with no result."""

    cause: Literal["moderator", "abandoned", "no_engine"]


Action = Opening | Roll | Move | Double | Take | Drop | Offer | Accept | Refuse | Forfeit | Abort
Decision = Move | Double | Take | Drop  # what a match file lists, and the engine judges
