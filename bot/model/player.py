"""Someone in a match or a challenge."""

from msgspec import Struct

from bot.model.preferences import Preferences
from bot.rules.rating import Shortfall

ERASED_NAME = "Former player"


class Player(Struct, frozen=True):
    user_id: int | None  # None once erased
    name: str
    preferences: Preferences = Preferences()
    # The rest is what a rated match did, once it is over.
    rating: float | None = None
    change: float | None = None
    points: int = 0  # what it counted for: the stake, or less of it for a winner
    shortfall: Shortfall | None = None
    voided: bool = False
