"""Putting a server's standings in order."""

from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from bot.model.standing import ALL_TIME, IDLE_AFTER, PODIUM, Month, Order, Standing, span
from bot.store import standing_rows
from bot.store.connection import Db

PAGE_SIZE = 10
_FORM_LENGTH = 5

# The SQL for what each order ranks by, higher being better. Each figure is compared as it is shown,
# so that players who look equal share a rank.
_FIGURES: dict[Order, str] = {
    "rating": "round(rating)",
    "wins": "wins",
    "points": "points",
    "skill": "-pr",
}
_LISTED = """standings WHERE guild_id = :guild AND month = :month
    AND user_id NOT IN (SELECT user_id FROM exclusions WHERE guild_id = :guild AND user_id)"""
_IDLE = "(played_at < :since)"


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
    """A server's players ranked in one order, for all time or for one month.

    Idle players come after all who are active, and excluded players are left out.
    """

    def __init__(self, db: Db, guild_id: int, order: Order, month: Month, now: float) -> None:
        self._db, self._guild_id, self._order, self._month = db, guild_id, order, month
        self._active_since = now - IDLE_AFTER if month == ALL_TIME else 0
        self._figure = _FIGURES[order]

    def page(self, page: int, reader_id: int) -> Leaderboard:
        """Return a page, or the nearest one that exists, with the reader's own place."""
        pages = max(1, -(-(self._active + self._count(idle=True)) // PAGE_SIZE))
        page = min(max(page, 0), pages - 1)
        skipped = page * PAGE_SIZE
        rows = self._rows(False, skipped, PAGE_SIZE) if skipped < self._active else []
        rows += self._rows(True, max(0, skipped - self._active), PAGE_SIZE - len(rows))
        # Only the first row can be tied with an earlier page.
        ranks = {rows[0][:2]: self._rank(*rows[0][:2])} if rows else {}
        places = [
            self._place(ranks.setdefault((idle, figure), number), user_id)
            for number, (idle, figure, user_id) in enumerate(rows, skipped + 1)
        ]
        return Leaderboard(self._order, self._month, page, pages, places, self.place_of(reader_id))

    def place_of(self, user_id: int) -> Place | None:
        found = self._select(f"{_IDLE}, {self._figure}", "user_id = :user", user=user_id)
        return self._place(self._rank(*found[0]), user_id) if found else None

    @cached_property
    def _active(self) -> int:
        return self._count(idle=False)

    def _rows(self, idle: bool, skipped: int, most: int) -> list[tuple[bool, float, int]]:
        best_first = f"ORDER BY {self._figure} DESC, rating DESC, user_id DESC"
        where = f"{_IDLE} = :idle {best_first} LIMIT {most} OFFSET {skipped}"
        return self._select(f"{_IDLE}, {self._figure}, user_id", where, idle=idle)

    def _rank(self, idle: bool, figure: float) -> int:
        return 1 + self._count(idle, above=figure) + (self._active if idle else 0)

    def _count(self, idle: bool, above: float = -inf) -> int:
        where = f"{_IDLE} = :idle AND {self._figure} > :above"
        return int(self._select("count(*)", where, idle=idle, above=above)[0][0])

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

    def _select(self, columns: str, where: str, **values: float) -> list[Any]:
        values |= {"guild": self._guild_id, "month": self._month, "since": self._active_since}
        analysed = "pr IS NOT NULL AND" if self._order == "skill" else ""
        sql = f"SELECT {columns} FROM {_LISTED} AND {analysed} {where}"
        return self._db.execute(sql, values).fetchall()


def podium(db: Db, guild_id: int, month: Month) -> list[tuple[int, Standing]]:
    """List the players in a month's first three ranks by rating gained, if they gained any."""
    rows = db.execute(
        f"SELECT round(rating), * FROM {_LISTED} AND round(rating) > 0"
        " ORDER BY round(rating) DESC, rating DESC",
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
    """List the earlier months in which the server has a result, latest first."""
    sql = "SELECT max(month) FROM standings WHERE guild_id = ? AND month < ?"
    months = []
    while month := db.execute(sql, (guild_id, month)).fetchone()[0]:
        months.append(month)
    return months
