"""A tournament as the bot runs it: its people, its pairings and results, and its open matches.

Players go by their seed, and 0 is the highest rated. Times are in uptime, unless they are called
Unix times.
"""

from enum import StrEnum
from typing import Literal

from msgspec import Struct, field

from bot.model.durations import Moment
from bot.model.player import Player
from bot.model.terms import Terms
from bot.model.venue import Venue
from bot.rules import Seat

Seed = int
Key = tuple[int, int]  # of a pairing: its round and slot


class Format(StrEnum):
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"


class Outcome(StrEnum):
    """How a pairing was decided."""

    PLAYED = "played"  # by its match, which may have been conceded or lost on time
    BYE = "bye"
    WALKOVER = "walkover"  # the opponent had left the tournament
    NO_SHOW = "no_show"  # the loser never tapped Ready; with no winner, neither player did
    DEADLINE = "deadline"  # both tapped Ready, never together; whoever delayed longer lost
    AWARDED = "awarded"


class Pairing(Struct, omit_defaults=True):
    """Two players who meet in a round, or one who has nobody to meet."""

    round: int  # from 1
    slot: int  # its place in the round, from 0
    players: tuple[Seed | None, Seed | None]
    outcome: Outcome | None = None
    winner: Seed | None = None
    score: tuple[int, int] | None = None  # of a match that was played
    begun: bool = False  # it was decided by its match, or during it

    @property
    def key(self) -> Key:
        return self.round, self.slot

    @property
    def seeds(self) -> list[Seed]:
        return [seed for seed in self.players if seed is not None]

    def opponent_of(self, seed: Seed) -> Seed | None:
        return self.players[self.players[0] == seed]


class Crosstable(Struct):
    """A tournament's pairings and results, from which its standings and next round follow."""

    format: Format
    size: int
    pairings: list[Pairing] = []
    gone: set[Seed] = set()  # withdrawn, removed or dropped for not coming
    # The most that one match adds to a tie-break, or a game thrown on a high cube would decide it.
    widest_margin: int = 3

    def pairing(self, key: Key) -> Pairing:
        return next(pairing for pairing in reversed(self.pairings) if pairing.key == key)

    def has(self, key: Key) -> bool:
        """Whether a pairing exists. Taking back an award, or restoring a backup, can undo one."""
        return any(pairing.key == key for pairing in self.pairings)

    @property
    def remaining(self) -> list[Seed]:
        return [seed for seed in range(self.size) if seed not in self.gone]

    @property
    def undecided(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.outcome is None]

    @property
    def round(self) -> int:
        """The latest round that has a pairing, or 0."""
        return max((pairing.round for pairing in self.pairings), default=0)


class Status(StrEnum):
    SIGN_UP = "sign_up"
    RUNNING = "running"
    FINISHED = "finished"
    CALLED_OFF = "called_off"


CallOffReason = Literal["decision", "too_few", "not_started", "unreachable"]


class Appointment(Struct):
    """Where an undecided pairing is played, and by when it has to begin. The lists are by seat."""

    key: Key
    players: tuple[Seed, Seed]
    secret: str  # of the dice
    opened_at: float  # since when the bot has been trying to invite the players
    thread: Venue | None = None  # None until its line in the channel has been posted
    deadline: float | None = None  # to tap Ready; None until the players have been invited
    told: float = 0  # the deadline as they last saw it, as a Unix time
    reminded: bool = False
    excused: bool = False  # it has had its one extension for the bot's downtime
    extended: bool = False  # by the organiser or a moderator
    ready: Seat | None = None  # who is waiting for the other to tap Ready
    ready_at: float = 0
    came: list[bool] = field(default_factory=lambda: [False, False])  # has ever tapped Ready
    delay: list[float] = field(default_factory=lambda: [0, 0])  # `delays`, as of `ready_at`
    match_id: int | None = None
    threads_lost: int = 0
    left: float | None = None  # the time to give at the next invitation, if not the usual time
    shut_out: bool = False  # a player could not get into the thread at the reminder
    extra: float = 0  # all the time that has been given again for that

    def opponent_of(self, seed: Seed) -> Seed:
        return self.players[self.players[0] == seed]

    def delays(self, now: float) -> list[float]:
        """How long each player has kept the other waiting for them to tap Ready."""
        return [
            delay + (now - self.ready_at if self.ready == 1 - seat else 0)
            for seat, delay in enumerate(self.delay)
        ]


class Tournament(Struct):
    id: int  # of the interaction that made it
    name: str
    venue: Venue
    organiser: Player
    terms: Terms
    ready_time: int  # how long two players have to tap Ready
    sign_up_ends: float
    starts_itself: bool  # when sign-up ends, instead of lapsing
    crosstable: Crosstable
    status: Status = Status.SIGN_UP
    players: list[Player] = []  # as they joined and, from the start, by seed
    barred: list[int] = []  # the fingerprints of users who were removed during sign-up
    appointments: list[Appointment] = []
    champion: Seed | None = None
    called_off_for: CallOffReason | None = None
    finished_at: float = 0
    threads: set[int] = set()  # the IDs of all that its matches have had
    restored: bool = False  # from a backup, and its players are still to be told
    told_stuck: bool = False  # the organiser knows that threads have been refused

    @property
    def is_open(self) -> bool:
        return self.status in (Status.SIGN_UP, Status.RUNNING)

    @property
    def champions_wins(self) -> int:
        """How many matches the champion won in play, and not by a walkover or a ruling."""
        won = (each for each in self.crosstable.pairings if each.winner == self.champion)
        return sum(
            each.begun and each.outcome in (Outcome.PLAYED, Outcome.DEADLINE) for each in won
        )

    def seed_of(self, user_id: int) -> Seed | None:
        seeds = (seed for seed, player in enumerate(self.players) if player.user_id == user_id)
        return next(seeds, None)

    def appointment(self, key: Key) -> Appointment | None:
        return next((each for each in self.appointments if each.key == key), None)

    def appointment_of(self, seed: Seed | None) -> Appointment | None:
        return next((each for each in self.appointments if seed in each.players), None)

    def waiting_in(self, thread_id: int) -> Appointment | None:
        """The appointment that has this thread, if its match has not begun."""
        waiting = (each for each in self.appointments if not each.match_id)
        return next((a for a in waiting if a.thread and a.thread.channel_id == thread_id), None)

    def players_of(self, appointment: Appointment) -> list[Player]:
        return [self.players[seed] for seed in appointment.players]


def unix_time(uptime: float, now: Moment) -> float:
    """The Unix time at which that uptime will come, if the bot stays up."""
    return now.unix + uptime - now.uptime
