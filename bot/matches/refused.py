"""Why a request was turned down. These hold facts, which `chat/refusals` puts into words."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.model import Challenge, LiveMatch, MatchUpdate


class RefusedError(Exception):
    """A request was turned down, and nothing was changed.

    Most need only a `cause`. One that names a match, a player or a time is a subclass with fields.
    """

    cause: Enum | None = None

    def __init__(self, cause: Enum) -> None:
        self.cause = cause


class MatchRefusal(Enum):
    """The cause of a RefusedError about a challenge or a match."""

    JUST_ERASED = auto()
    DOUBLE_AND_CHALLENGE = auto()
    NOTHING_TO_ANSWER = auto()
    NOT_YOUR_COMPUTER_GAME = auto()
    ACCEPTING_OWN_CHALLENGE = auto()
    DECLINING_OWN_CHALLENGE = auto()
    NOT_THE_CHALLENGER = auto()
    CHALLENGE_EXPIRED = auto()
    TOO_MANY_COMPUTER_GAMES = auto()
    CHALLENGING_ONESELF = auto()
    CHALLENGE_ALREADY_MADE = auto()
    REMATCH_OF_OTHERS = auto()
    OPPONENT_ERASED = auto()
    REMATCH_ALREADY_ASKED = auto()
    TOO_MANY_OPEN_CHALLENGES = auto()
    TOO_MANY_TO_ONE_PLAYER = auto()
    TOO_MANY_IN_AN_HOUR = auto()
    DOUBLE_ON_KEEP_ROLLING = auto()
    CANCELLING_IN_TOURNAMENT = auto()
    REFUSING_OWN_OFFER = auto()
    NOT_YOUR_OFFER = auto()
    CLAIM_AGAINST_COMPUTER = auto()
    CLAIM_ON_OWN_TURN = auto()
    NO_MATCH_HERE = auto()
    NOT_PLAYING = auto()
    MATCH_NOT_ON_RECORD = auto()
    STILL_BEING_PLAYED = auto()
    NOT_ON_KEEP_ROLLING = auto()
    ABORTING_OWN_MATCH = auto()
    MATCH_OVER = auto()
    MATCH_OF_A_SERVER = auto()
    THREAD_RESERVED = auto()
    CHALLENGE_ACCEPTED = auto()
    CHALLENGE_DECLINED = auto()
    CHALLENGE_WITHDRAWN = auto()
    CHALLENGE_REPLACED = auto()
    AWAITING_CHALLENGER = auto()
    PLAY_UNFINISHED = auto()


@dataclass(eq=False)
class BusyError(RefusedError):
    """Another match has this channel."""

    live: LiveMatch


@dataclass(eq=False)
class WrongChannelError(RefusedError):
    """The server allows games only in other channels."""

    allowed: tuple[int, ...]


@dataclass(eq=False)
class NotYourChallengeError(RefusedError):
    challenge: Challenge


@dataclass(eq=False)
class ElsewhereError(RefusedError):
    """The match that is meant is in another channel."""

    live: LiveMatch


@dataclass(eq=False)
class StaleError(RefusedError):
    """The control was made for an earlier state of its match."""

    update: MatchUpdate


@dataclass(eq=False)
class StillInTimeError(RefusedError):
    name: str
    until: float | None  # None while their clock is stopped
