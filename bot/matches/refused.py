"""Why a request was turned down. Those that name a user, a channel or a time carry the fact."""

from dataclasses import dataclass

from bot.model import Challenge, LiveMatch, MatchUpdate


class RefusedError(Exception):
    """Nothing was changed. The message names the cause, for the person who asked."""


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
