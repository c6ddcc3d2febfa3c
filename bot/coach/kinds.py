"""The kinds of decision, by which a player's mistakes are added up."""

from enum import StrEnum, auto

from bot.coach import features
from bot.coach.features import BACK
from bot.rules import BAR, Situation
from bot.rules.position import HOME, rearmost

_OPENING = 9  # checkers away from the start: about three turns each
_PRIME = 4  # points in a row
_BACK_GAME_DEFICIT = 50  # pips


class Kind(StrEnum):
    DOUBLING = auto()
    TAKING = auto()
    BEARING_OFF = auto()
    RACE = auto()
    OPENING = auto()
    BACK_GAME = auto()
    ENTERING = auto()
    COMING_HOME = auto()
    HOLDING = auto()
    ATTACKING = auto()
    PRIMING = auto()
    MIDDLE_GAME = auto()


def kind_of(situation: Situation) -> Kind:
    """Find the first kind that fits the decision of the player to act."""
    if not situation.dice:
        return Kind.TAKING if situation.doubled else Kind.DOUBLING
    position, (pips, their_pips) = situation.position, situation.position.pips
    last, their_last = rearmost(position.mine), rearmost(position.theirs)
    if not position.has_contact:
        return Kind.BEARING_OFF if last <= HOME else Kind.RACE
    if features.checkers_apart(position, situation.rules.start) <= _OPENING:
        return Kind.OPENING
    if features.anchors(position) >= 2 and pips - their_pips >= _BACK_GAME_DEFICIT:
        return Kind.BACK_GAME
    if last == BAR:
        return Kind.ENTERING
    if last <= features.MIDPOINT:
        return Kind.COMING_HOME
    if features.anchors(position) and their_last < BACK - 1:
        return Kind.HOLDING
    if their_last == BAR:
        return Kind.ATTACKING
    if max(features.prime(position), features.prime(position.flipped())) >= _PRIME:
        return Kind.PRIMING
    return Kind.MIDDLE_GAME
