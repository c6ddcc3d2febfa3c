"""What is stored. These are saved as JSON, so a new field needs a default or a migration."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct, field, json

from bot.rules import SINGLE_GAME, Match, Seat, Situation
from bot.rules.actions import Action

MINUTE, HOUR, DAY = 60, 3600, 86_400
DIRECT = 0  # the server of a direct message
ERASED_NAME = "Former player"


def to_json(value: object) -> str:
    return json.encode(value).decode()


class Preferences(Struct, frozen=True, omit_defaults=True):
    theme: str | None = None
    home_left: bool = False
    pings: bool = True
    auto_roll: bool = True
    auto_play: bool = True
    confirm_menu: bool = False


class ServerSettings(Struct, frozen=True, omit_defaults=True):
    channels: tuple[int, ...] = ()  # where games are allowed; none means anywhere
    threads: bool = False  # whether every match opens its own thread


class Venue(Struct, frozen=True):
    """Where a match is played."""

    guild_id: int
    channel_id: int
    parent_id: int | None = None  # of a thread
    private: bool = False  # a private thread, or a direct message
    unopened: bool = False  # a thread that is still to be created


class Terms(Struct, frozen=True):
    length: int = SINGLE_GAME
    rated: bool = True
    pace: int = DAY  # seconds for each turn
    thread: bool = False
    level: int | None = None  # against the computer, which takes seat 1


class Player(Struct, frozen=True):
    user_id: int | None  # None once erased
    name: str
    preferences: Preferences = Preferences()
    rating: float | None = None  # after a rated match
    change: float | None = None


class Challenge(Struct):
    id: int
    venue: Venue
    terms: Terms
    challenger: Player
    opponent: Player | None
    secret: str
    made: float
    status: Literal["open", "accepted", "declined", "withdrawn", "expired"] = "open"
    message_id: int | None = None


class Event(Struct, frozen=True):
    """An action that was committed, with enough around it to tell and draw it."""

    step: int
    action: Action
    automatic: bool
    before: Situation
    match: Match


class Stage(IntEnum):
    RUNNING = 0
    REMINDED = 1
    LATE = 2


class Timer(Struct):
    """The turn's time limit, and the runner's retries."""

    deadline: float | None = None  # None until the turn has been shown, and while stranded
    left: float | None = None  # of the turn, when its clock was stopped
    stage: Stage = Stage.RUNNING
    repost: bool = False  # the live board is owed again, though nothing has happened
    stranded: bool = False  # its channel is gone, or closed to the bot
    attempts: int = 0  # by the runner, since anything last worked


class Tally(Struct):
    """Running totals, kept so that no turn has to read the log."""

    throws: int = 0
    seed: int = 0
    gammons: list[int] = field(default_factory=lambda: [0, 0])


class Table(Struct):
    """A match in its channel."""

    id: int
    terms: Terms
    venue: Venue
    secret: str
    match: Match
    players: list[Player]
    step: int = 0
    tally: Tally = field(default_factory=Tally)
    story: list[Event] = []
    shown_step: int = 0
    message_id: int | None = None
    timer: Timer = field(default_factory=Timer)
    due: float | None = None

    @property
    def names(self) -> tuple[str, str]:
        return self.players[0].name, self.players[1].name

    @property
    def computer(self) -> Seat | None:
        return None if self.terms.level is None else 1

    @property
    def unshown(self) -> list[Event]:
        return [event for event in self.story if event.step > self.shown_step]

    @property
    def owes_message(self) -> bool:
        return self.shown_step < self.step or self.timer.repost

    @property
    def awaits_computer(self) -> bool:
        return not self.match.over and self.match.awaited == self.computer

    def seat_of(self, user_id: int) -> Seat | None:
        seats = (seat for seat, player in enumerate(self.players) if player.user_id == user_id)
        return next(seats, None)

    def side_of(self, user_id: int | None) -> Seat:
        """The seat to show things from: the user's own, or the challenger's for anyone else."""
        return int(user_id is not None and self.players[1].user_id == user_id)
