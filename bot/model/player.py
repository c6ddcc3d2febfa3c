"""Someone in a match or a challenge."""

from msgspec import Struct

from bot.model.preferences import Preferences
from bot.rules.rating import Shortfall


class Player(Struct, frozen=True):
    user_id: int | None  # None once erased
    name: str  # empty for the computer and once erased, since `chat` has words for those
    preferences: Preferences = Preferences()
    # The remaining fields give a rated match's effect on this player, once it is over.
    rating: float | None = None
    change: float | None = None
    points: int = 0  # what the match counted for: its stake, though a winner may get less
    shortfall: Shortfall | None = None
    voided: bool = False


ERASED = Player(None, "")
