"""Why a request about a tournament was turned down."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.matches import RefusedError


class TournamentRefusal(Enum):
    """The cause of a RefusedError about a tournament."""

    NOT_ON_RECORD = auto()
    OVER = auto()
    UNREADABLE_NAME = auto()
    NAME_TAKEN = auto()
    TOO_MANY_FOR_MEMBER = auto()
    TOO_MANY_FOR_SERVER = auto()
    ROUND_TOO_SHORT = auto()
    ALREADY_JOINED = auto()
    TOO_LATE_TO_JOIN = auto()
    BARRED = auto()
    NOTHING_TO_LEAVE = auto()
    MATCH_DECIDED = auto()
    MATCH_BEGUN = auto()
    PAIRING_UNDONE = auto()
    OLD_READY_BUTTON = auto()
    NO_AUTHORITY = auto()
    ORGANISER_ENTERED = auto()
    OWN_MATCH = auto()
    ALREADY_STARTED = auto()
    NOTHING_TO_EXTEND = auto()
    OWN_MATCH_EXTENDED = auto()
    NO_MATCH_TO_AWARD = auto()
    ALREADY_AWARDED = auto()
    CHANGED_SINCE_ASKED = auto()
    NO_AWARD = auto()
    AWARD_PLAYER_GONE = auto()
    NEXT_MATCH_BEGUN = auto()
    PLAYER_NOT_IN = auto()
    REMOVING_ONESELF = auto()


@dataclass(eq=False)
class FullError(RefusedError):
    """The tournament has as many players as its format takes."""

    most: int


@dataclass(eq=False)
class TooFewPlayersError(RefusedError):
    joined: int


@dataclass(eq=False)
class NoTournamentError(RefusedError):
    """There is no tournament in this channel."""

    elsewhere: list[int]  # the channels that have an open one, and that the caller can see


@dataclass(eq=False)
class WhichTournamentError(RefusedError):
    """The name fits none of this channel's tournaments, or without a name several would do."""

    names: list[str]


TournamentError = FullError | TooFewPlayersError | NoTournamentError | WhichTournamentError
