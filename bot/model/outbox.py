"""What a match's players have been shown, and what they are still owed."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct, field

from bot.model.live_match import LiveMatch
from bot.model.player import Player
from bot.rules import Match, Seat, Situation
from bot.rules.actions import Action, Move
from bot.rules.rating import Worth

# Why the board is owed again, though nothing has been played.
Repost = Literal["reminder", "late", "outage", "restored", "locked_out", "resumed", "extended"]


class Moderation(Struct, frozen=True):
    """The moderator who did something, and the reason that they gave."""

    moderator: Player
    reason: str


class Event(Struct, frozen=True, omit_defaults=True):
    """An action that was committed, with enough around it to tell and draw it."""

    step: int
    action: Action
    automatic: bool
    before: Situation
    match: Match  # after the action
    lapsed: Seat | None = None  # whose offer this action left unanswered
    moderation: Moderation | None = None  # who stopped the match; never in the log

    @property
    def moves_checkers(self) -> bool:
        return isinstance(self.action, Move) and bool(self.action.steps)


class Outbox(Struct):
    """The events of a match that its newest message tells, and those that none has told yet."""

    match_id: int
    events: list[Event] = []
    shown_step: int = 0
    message_id: int | None = None  # the newest, which has the controls
    # By seat, the step at which each player last acted. Seat 1 made step 1, by accepting.
    acted: list[int] = field(default_factory=lambda: [0, 1])
    repost: Repost | None = None
    channel_lost: bool = False  # it is gone, or closed to the bot

    @property
    def unshown(self) -> list[Event]:
        return [event for event in self.events if event.step > self.shown_step]

    @property
    def owed(self) -> bool:
        """Whether a message is still to be shown: of new events, or of the board again."""
        return bool(self.repost or self.unshown)


class ShortWin(NamedTuple):
    """A win that a player could take now, and that would count for less than its stake."""

    winner: Seat
    by_claim: bool  # or else by accepting a resignation
    worth: Worth


class MatchUpdate(NamedTuple):
    """A match and its outbox. Every commit that changes either announces one of these."""

    live: LiveMatch
    outbox: Outbox
    events: Sequence[Event] = ()  # those of this commit
    short_wins: Sequence[ShortWin] = ()
