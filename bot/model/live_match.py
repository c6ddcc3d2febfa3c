"""A match as the bot runs it: the game, with its players, terms, dice and clock."""

from enum import IntEnum

from msgspec import Struct, field

from bot.model.player import Player
from bot.model.terms import Terms
from bot.model.venue import Venue
from bot.rules import Match, Seat


class Stage(IntEnum):
    """How far a turn's time has gone."""

    RUNNING = 0
    REMINDED = 1
    LATE = 2  # the opponent may claim the match


class Clock(Struct):
    """The time that a match's players have left. In each turn it starts once the board is shown."""

    limit: float  # what the turn began with: its own time and the player's reserve
    left: float  # what was left of the limit when the clock last stopped
    stopped_at: float  # Unix time
    reserves: tuple[float, float]  # by seat, as the turn began
    deadline: float | None = None  # in uptime; None while it is stopped
    extra: float = 0  # given in this turn, to make up for time when the player could not move
    stage: Stage = Stage.RUNNING
    locked_out: bool = False  # in this turn, the player was found unable to get into the channel


class Tally(Struct):
    """Counts by seat, kept so that no message has to read the log."""

    gammons: list[int] = field(default_factory=lambda: [0, 0])
    wins_between: list[int] = []  # over all their matches together; set at the end, outside servers


class MatchStep(Struct, frozen=True, array_like=True):
    """One state of one match. A control that names it cannot act in any other."""

    match_id: int
    step: int
    check: int  # differs where a restored match reaches this step again by other moves


class LiveMatch(Struct):
    """A stored match, whether it is under way or over."""

    id: int  # of the interaction that started it, so that no restore can bring an ID back into use
    terms: Terms
    venue: Venue
    secret: str  # of the dice
    match: Match
    players: list[Player]
    clock: Clock
    seed: int  # of the next throw: the ID of the latest interaction that changed the match
    throws: int = 0
    step: int = 0  # the length of its log
    tally: Tally = field(default_factory=Tally)
    # By seat, the number of the game in which that player chose Keep rolling.
    keeps_rolling_in: list[int] = field(default_factory=lambda: [0, 0])
    tournament_channel_id: int | None = None  # if a tournament arranged it
    set_aside: bool = False  # an idle game with the computer, which gave its channel to people

    @property
    def at(self) -> MatchStep:
        """The match's present state, as a control names it."""
        return MatchStep(self.id, self.step, self.seed % 9973)  # a prime, to keep it short

    @property
    def computer(self) -> Seat | None:
        """The computer's seat, if it is playing."""
        return None if self.terms.level is None else 1

    @property
    def people(self) -> list[Seat]:
        """The seats that are not the computer's."""
        return [seat for seat in (0, 1) if seat != self.computer]

    @property
    def awaits_computer(self) -> bool:
        return not self.match.over and self.match.awaited == self.computer

    def has_tutor(self, seat: Seat) -> bool:
        return self.computer is not None and self.players[seat].preferences.tutor

    def keeps_rolling(self, seat: Seat) -> bool:
        """Whether this player is on Keep rolling. The tutor overrides it, to judge the cube."""
        return self.keeps_rolling_in[seat] == self.match.game and not self.has_tutor(seat)

    def seat_of(self, user_id: int) -> Seat | None:
        seats = (seat for seat, player in enumerate(self.players) if player.user_id == user_id)
        return next(seats, None)

    def side_of(self, user_id: int | None) -> Seat:
        """Return the seat to show the board from: the user's own, or else the challenger's."""
        return int(user_id is not None and self.players[1].user_id == user_id)
