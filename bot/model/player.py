"""Someone in a match or a challenge."""

from msgspec import Struct

from bot.model.preferences import Preferences

ERASED_NAME = "Former player"


class Player(Struct, frozen=True):
    user_id: int | None  # None once erased
    name: str
    preferences: Preferences = Preferences()
    rating: float | None = None  # after a rated match
    change: float | None = None
