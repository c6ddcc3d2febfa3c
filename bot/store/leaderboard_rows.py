"""Putting a server's standings in order."""

from typing import Any, NamedTuple

from bot.model.standing import ALL_TIME, IDLE_AFTER, PODIUM, Month, Order, Standing, span
from bot.store import standing_rows
from bot.store.connection import Db

PAGE_SIZE = 10
_FORM_LENGTH = 5

# Each figure as it is shown, so that those who look equal are ranked equally. Higher is better.
_FIGURES: dict[Order, str] = {
    "rating": "round(rating)",
    "wins": "wins",
    "points": "points",
    "skill": "-pr",
}
_LISTED = """standings WHERE guild_id = :guild AND month = :month
    AND user_id NOT IN (SELECT user_id FROM exclusions WHERE guild_id = :guild)"""
_IDLE_PENALTY = 10**9  # more than any figure


class Place(NamedTuple):
    rank: int
    standing: Standing
    idle: bool
    form: list[bool]  # whether each recent result was a win, oldest first


class Leaderboard(NamedTuple):
    order: Order
    month: Month
    page: int  # from 0
    pages: int
    places: list[Place]
    own: Place | None


class Ranking:
    """One order of one period. Idle players come after all who are active."""

    def __init__(self, db: Db, guild_id: int, order: Order, month: Month, now: float) -> None:
        self._db, self._guild_id, self._order, self._month = db, guild_id, order, month
        self._active_since = now - IDLE_AFTER if month == ALL_TIME else 0
        self._score = f"{_FIGURES[order]} - {_IDLE_PENALTY} * (played_at < :since)"
        self._listed = _LISTED + " AND pr IS NOT NULL" * (order == "skill")

    def page(self, page: int, reader_id: int) -> Leaderboard:
        ((count,),) = self._select("count(*)")
        pages = max(1, -(-count // PAGE_SIZE))
        page = min(max(page, 0), pages - 1)
        skipped = page * PAGE_SIZE
        rows = self._select(
            f"{self._score} AS score, user_id",
            f"ORDER BY score DESC, rating DESC, user_id LIMIT {PAGE_SIZE} OFFSET {skipped}",
        )
        ranks = {rows[0][0]: self._rank(rows[0][0])} if skipped else {}
        places = [
            self._place(ranks.setdefault(score, number), user_id)
            for number, (score, user_id) in enumerate(rows, skipped + 1)
        ]
        return Leaderboard(self._order, self._month, page, pages, places, self.place_of(reader_id))

    def place_of(self, user_id: int) -> Place | None:
        found = self._select(self._score, "AND user_id = :user", user=user_id)
        return self._place(self._rank(found[0][0]), user_id) if found else None

    def _rank(self, score: float) -> int:
        ((above,),) = self._select("count(*)", f"AND {self._score} > :score", score=score)
        return int(above) + 1

    def _place(self, rank: int, user_id: int) -> Place:
        standing = standing_rows.get(self._db, self._guild_id, user_id, self._month)
        assert standing
        form = self._db.execute(
            "SELECT won FROM seats WHERE user_id = ? AND guild_id = ? AND points AND NOT voided"
            f" AND ended_at >= ? AND ended_at < ? ORDER BY finished DESC LIMIT {_FORM_LENGTH}",
            (user_id, self._guild_id, *span(self._month)),
        ).fetchall()
        idle = standing.played_at < self._active_since
        return Place(rank, standing, idle, [bool(won) for (won,) in reversed(form)])

    def _select(self, columns: str, rest: str = "", **values: float) -> list[Any]:
        values |= {"guild": self._guild_id, "month": self._month, "since": self._active_since}
        return self._db.execute(f"SELECT {columns} FROM {self._listed} {rest}", values).fetchall()


def podium(db: Db, guild_id: int, month: Month) -> list[tuple[int, Standing]]:
    """The first three ranks by rating gained, among those who gained any."""
    rows = db.execute(
        f"SELECT round(rating), * FROM {_LISTED} AND rating >= 0.5 ORDER BY rating DESC",
        {"guild": guild_id, "month": month},
    )
    ranks: dict[float, int] = {}
    placed = []
    for number, (gain, *standing) in enumerate(rows, 1):
        if (rank := ranks.setdefault(gain, number)) > PODIUM:
            break
        placed.append((rank, Standing(*standing)))
    return placed


def months_before(db: Db, guild_id: int, month: Month) -> list[Month]:
    """Those with a result, latest first."""
    sql = "SELECT max(month) FROM standings WHERE guild_id = ? AND month < ?"
    months = []
    while month := db.execute(sql, (guild_id, month)).fetchone()[0]:
        months.append(month)
    return months
