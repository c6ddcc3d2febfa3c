"""Someone in a match or a challenge."""

from hashlib import sha256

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


def fingerprint(place_id: int, user_id: int) -> int:
    """Hash a user's ID so that one server or tournament can recognise them after an erasure.

    It differs from place to place, but anyone can test a guessed ID against it. A secret key would
    not prevent that, since the key would have to be in the database and in each of its backups.
    """
    digest = sha256(f"{place_id}:{user_id}".encode()).digest()
    return int.from_bytes(digest[:8], signed=True)  # as SQLite's integers are
