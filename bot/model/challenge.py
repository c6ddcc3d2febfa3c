"""An invitation to a match."""

from typing import Literal

from msgspec import Struct

from bot.model.durations import DAY
from bot.model.player import Player
from bot.model.terms import Terms
from bot.model.venue import Venue

# "replaced": it was accepted too late to begin, and a challenge in return has taken its place.
Closed = Literal["accepted", "declined", "withdrawn", "expired", "replaced"]


class Challenge(Struct):
    id: int  # of the interaction that made it, so that no restore can bring an ID back into use
    venue: Venue
    terms: Terms
    challenger: Player
    opponent: Player | None  # None while anyone may accept
    secret: str  # of the dice
    made_at: float
    # "held": its channel was busy, and the challenger has yet to choose a thread instead.
    status: Literal["held", "open", Closed] = "open"
    answers_id: int | None = None  # of the opponent's challenge, accepted too late to begin

    @property
    def expires_at(self) -> float:
        return self.made_at + DAY

    def is_from(self, user_id: int | None) -> bool:
        return self.challenger.user_id == user_id

    def is_to(self, user_id: int | None) -> bool:
        """Whether it names this user. A challenge that is open to anyone is to None."""
        return (self.opponent and self.opponent.user_id) == user_id
