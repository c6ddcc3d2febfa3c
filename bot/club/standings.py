"""Reading all that `/leaderboard` or `/stats` shows at once, so that its parts agree."""

from typing import NamedTuple

from bot.model.standing import ALL_TIME, Month, Order, Standing, month_of
from bot.store import Db, history_rows, leaderboard_rows, skill_rows, standing_rows, title_rows
from bot.store.history_rows import Outcome
from bot.store.leaderboard_rows import Leaderboard, Place, Ranking
from bot.store.title_rows import Titles

_MONTHS_OFFERED = 24

Podium = list[tuple[int, Standing]]  # each player's rank and standing


class LeaderboardView(NamedTuple):
    """A page of the leaderboard, with what its message and controls need besides."""

    board: Leaderboard
    this_month: Month
    podiums: dict[Month, Podium]  # of past months, latest first
    reader_excluded: bool
    unanalysed: int  # rated matches that the order by Skill is still waiting for


class Stats(NamedTuple):
    """A player's record in one server."""

    standing: Standing | None
    place: Place | None  # by rating; None if they are not listed
    this_month: Place | None
    titles: Titles
    outcomes: list[Outcome]


def leaderboard(
    db: Db, guild_id: int, reader_id: int, order: Order, month: Month, page: int, now: float
) -> LeaderboardView:
    past = leaderboard_rows.months_before(db, guild_id, month_of(now))
    # The menu offers the months around the one shown, so picking its oldest brings up older ones.
    first = max(0, past.index(month) - _MONTHS_OFFERED // 2) if month in past else 0
    return LeaderboardView(
        Ranking(db, guild_id, order, month, now).page(page, reader_id),
        month_of(now),
        {m: leaderboard_rows.podium(db, guild_id, m) for m in past[first:][:_MONTHS_OFFERED]},
        standing_rows.is_excluded(db, guild_id, reader_id),
        skill_rows.awaiting_analysis(db, guild_id, month) if order == "skill" else 0,
    )


def stats(db: Db, guild_id: int, user_id: int, now: float) -> Stats:
    return Stats(
        standing_rows.get(db, guild_id, user_id),
        Ranking(db, guild_id, "rating", ALL_TIME, now).place_of(user_id),
        Ranking(db, guild_id, "rating", month_of(now), now).place_of(user_id),
        title_rows.of_player(db, guild_id, user_id, month_of(now)),
        history_rows.outcomes(db, guild_id, user_id),
    )
