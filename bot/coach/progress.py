"""How a player's PR has moved in one server, and what costs them most."""

from collections.abc import Sequence

from msgspec import Struct

from bot.coach.kinds import Kind
from bot.coach.refused import CoachRefusal
from bot.matches import RefusedError, Request
from bot.model import DIRECT
from bot.model.performance import Losses
from bot.store import Db, performance_rows

RECENT = 10  # matches behind the present PR, and behind each point of its chart
STUDIED = 50  # matches whose mistakes are added up by kind
_CHARTED = 500


class Progress(Struct, frozen=True):
    """One player's analysed matches in one server."""

    play: list[Losses]  # in each match, oldest first
    cube: list[Losses]
    kinds: dict[Kind, Losses]  # the number of mistakes and their cost, costliest first

    @property
    def matches(self) -> int:
        return len(self.play)

    @property
    def now(self) -> Losses:
        """The losses in the recent matches, by checker play and the cube together."""
        return recent(self.play) + recent(self.cube)

    @property
    def before(self) -> Losses:
        """The losses in the same number of matches, just before the recent ones."""
        return recent(self.play[:-RECENT]) + recent(self.cube[:-RECENT])


def recent(matches: Sequence[Losses]) -> Losses:
    """Add up the last `RECENT` matches."""
    return sum(matches[-RECENT:], Losses())


def over_time(matches: Sequence[Losses]) -> list[float]:
    """List the recent PR as it stood after each match, unless it rested on too few decisions."""
    spans = (recent(matches[max(end - RECENT, 0) : end]) for end in range(1, len(matches) + 1))
    return [span.pr or 0 for span in spans if span.grade]


def progress_of(db: Db, guild_id: int, user_id: int) -> Progress:
    """Load a player's progress, without asking who may see it."""
    matches = performance_rows.latest(db, guild_id, user_id, _CHARTED)
    kinds = performance_rows.losses_by_kind(db, guild_id, user_id, STUDIED)
    return Progress(
        [play for play, _ in matches],
        [cube for _, cube in matches],
        {Kind(kind): losses for kind, losses in kinds.items()},
    )


def read_progress(db: Db, request: Request, user_id: int) -> Progress:
    """Load a player's progress for the caller. Outside a server, they may see only their own."""
    if request.venue.guild_id == DIRECT and user_id != request.user_id:
        raise RefusedError(CoachRefusal.PROGRESS_IS_PRIVATE)
    return progress_of(db, request.venue.guild_id, user_id)
