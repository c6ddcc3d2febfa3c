"""A player's line on a leaderboard, for all time or for one month."""

from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct

from bot.model.durations import DAY

Order = Literal["rating", "wins", "points", "skill"]
Month = int  # such as 202701, in UTC

ALL_TIME: Month = 0
IDLE_AFTER = 60 * DAY
ESTABLISHED_AFTER = 10  # results: until then a rating is provisional
RECENT_DECISIONS = 500  # Skill is measured over the latest matches that hold this many
PODIUM = 3  # ranks that earn a title when a month ends


class Standing(Struct):
    guild_id: int
    month: Month
    user_id: int
    name: str
    rating: float  # in a month, the rating gained
    experience: int = 0
    wins: int = 0
    losses: int = 0
    points: int = 0
    played_at: float = 0  # the time of the latest result
    pr: float | None = None  # None until enough decisions have been analysed
    decisions: int = 0

    @property
    def provisional(self) -> bool:
        """Whether this is an all-time rating that rests on too few results to be trusted."""
        return self.month == ALL_TIME and self.wins + self.losses < ESTABLISHED_AFTER


def month_of(unix_time: float) -> Month:
    date = datetime.fromtimestamp(unix_time, UTC)
    return 100 * date.year + date.month


def first_day(month: Month) -> datetime:
    return datetime(*divmod(month, 100), 1, tzinfo=UTC)


def month_before(month: Month) -> Month:
    return month_of(first_day(month).timestamp() - 1)


def span(month: Month) -> tuple[float, float]:
    """Return the Unix times at which a month starts and the next one does."""
    if month == ALL_TIME:
        return 0, float("inf")
    start = first_day(month).timestamp()
    return start, first_day(month_of(start + 32 * DAY)).timestamp()
