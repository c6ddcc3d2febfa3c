"""A tournament as it is run here: its people, its matches under way, and what is still to be said.

Its times are in uptime, unless they are called Unix times.
"""

from enum import StrEnum
from typing import Literal

from msgspec import Struct, field

from bot.model.crosstable import Crosstable, Key, Seed
from bot.model.durations import Moment
from bot.model.player import Player
from bot.model.terms import Terms
from bot.model.venue import Venue
from bot.rules import Seat


class Status(StrEnum):
    SIGN_UP = "sign_up"
    RUNNING = "running"
    FINISHED = "finished"
    CALLED_OFF = "called_off"


# Why two players are asked to tap Ready.
Occasion = Literal["paired", "reminder", "downtime", "extended", "lapsed", "replay"]
CallOffReason = Literal["decision", "too_few", "not_started", "unreachable"]


class Appointment(Struct):
    """Where and by when an undecided pairing is played. The lists are by seat."""

    key: Key
    players: tuple[Seed, Seed]
    secret: str  # of the dice
    header_id: int | None = None  # the message that names it in the channel, and so its thread
    venue: Venue | None = None  # that thread once it is open, or wherever the match has moved
    invitation_id: int | None = None  # the message with Ready
    invite: Occasion | None = "paired"  # a new invitation is owed
    posts: int = 0  # counts its headers and invitations, to give each a nonce of its own
    deadline: float | None = None  # None until the players have been told
    told: float = 0  # the deadline as they last saw it, as a Unix time
    reminded: bool = False
    excused: bool = False  # it has had its one extension for the bot's downtime
    extended: bool = False  # by the organiser or a moderator
    ready: Seat | None = None  # who is waiting for the other to tap Ready
    ready_at: float = 0
    came: list[bool] = field(default_factory=lambda: [False, False])
    delay: list[float] = field(default_factory=lambda: [0, 0])  # caused outside the present match
    match_id: int | None = None

    def delays(self, now: float) -> list[float]:
        """How long each has kept the other waiting, outside the present match."""
        return [
            delay + (now - self.ready_at if self.ready == 1 - seat else 0)
            for seat, delay in enumerate(self.delay)
        ]


class Topic(StrEnum):
    """What a notice is about."""

    ROUND = "round"
    WITHDREW = "withdrew"
    REMOVED = "removed"
    DROPPED = "dropped"  # for not coming twice
    AWARDED = "awarded"
    EXTENDED = "extended"
    STUCK = "stuck"  # threads cannot be opened
    CALLED_OFF = "called_off"
    FINISHED = "finished"
    # In a match's thread:
    DEADLINE = "deadline"
    DECIDED = "decided"
    PLAY_ON = "play_on"  # though the tournament is called off
    # Edits:
    HEADER = "header"
    INVITATION = "invitation"
    OLD_OVERVIEW = "old_overview"


class Notice(Struct, omit_defaults=True):
    """A post or an edit that is owed."""

    topic: Topic
    key: Key = (0, 0)
    venue: Venue | None = None  # None for the tournament's own channel
    edits: int | None = None  # a message's ID
    about: Player | None = None
    by: Player | None = None
    seconds: tuple[float, ...] = ()  # of an extension, or each seat's delay at a deadline
    occasion: Occasion = "reminder"
    number: int = 0  # counts up through the tournament


class Posting(Struct):
    """What the channel has been shown."""

    overview_id: int | None = None  # the message that is kept current
    overviews: int = 0  # how many have been posted, to give each a nonce of its own
    revision: int = 0
    shown_revision: int = -1
    notices: list[Notice] = []
    notices_made: int = 0
    post_at: float = 0  # the earliest time for the next attempt
    failures: int = 0  # attempts in a row
    failing_since: float | None = None
    told_stuck: bool = False  # the organiser knows that threads have been refused


class Tournament(Struct):
    id: int  # of the interaction that made it
    name: str
    venue: Venue
    organiser: Player
    terms: Terms
    round_time: int
    sign_up_ends: float
    starts_itself: bool  # when sign-up ends, instead of lapsing
    crosstable: Crosstable
    status: Status = Status.SIGN_UP
    players: list[Player] = []  # as they joined and, from the start, by seed
    barred: list[int] = []  # the IDs of users who were removed during sign-up
    appointments: list[Appointment] = []
    needs_pairing: bool = False  # something has been decided since it was last paired
    champion: Seed | None = None
    called_off_for: CallOffReason | None = None
    posting: Posting = field(default_factory=Posting)

    @property
    def is_open(self) -> bool:
        return self.status in (Status.SIGN_UP, Status.RUNNING)

    @property
    def owes_posts(self) -> bool:
        posting = self.posting
        invites = any(appointment.invite for appointment in self.appointments)
        return bool(invites or posting.notices) or posting.shown_revision < posting.revision

    def seed_of(self, user_id: int) -> Seed | None:
        seeds = (seed for seed, player in enumerate(self.players) if player.user_id == user_id)
        return next(seeds, None)

    def appointment(self, key: Key) -> Appointment | None:
        return next((each for each in self.appointments if each.key == key), None)

    def appointment_of(self, seed: Seed | None) -> Appointment | None:
        return next((each for each in self.appointments if seed in each.players), None)

    def players_of(self, appointment: Appointment) -> list[Player]:
        return [self.players[seed] for seed in appointment.players]


def unix_time(uptime: float, now: Moment) -> float:
    """When that reading will come, if the bot stays up."""
    return now.unix + uptime - now.uptime
