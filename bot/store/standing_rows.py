"""Each server's leaderboard."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from bot.rules.rating import FIRST_RATING
from bot.store.connection import Db

Order = Literal["rating", "wins", "points"]
PAGE_SIZE = 10

_KEYS = {
    "rating": ("rating", "user_id"),
    "wins": ("wins", "rating", "user_id"),
    "points": ("points", "rating", "user_id"),
}


class Standing(Struct):
    guild_id: int
    user_id: int
    name: str
    rating: float = FIRST_RATING
    experience: int = 0
    wins: int = 0
    losses: int = 0
    points: int = 0


class Leaderboard(Struct):
    order: Order
    page: int  # from 0
    pages: int
    rows: list[tuple[int, Standing]]  # with their ranks
    own: tuple[int, Standing] | None


def get(db: Db, guild_id: int, user_id: int) -> Standing | None:
    sql = "SELECT * FROM standings WHERE guild_id = ? AND user_id = ?"
    row = db.execute(sql, (guild_id, user_id)).fetchone()
    return Standing(*row) if row else None


def save(db: Db, standing: Standing) -> None:
    db.execute("REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", astuple(standing))


def ranked(db: Db, guild_id: int, user_id: int, order: Order) -> tuple[int, Standing] | None:
    if not (standing := get(db, guild_id, user_id)):
        return None
    keys = _KEYS[order]
    (above,) = db.execute(
        f"SELECT count(*) FROM standings WHERE guild_id = ?"
        f" AND ({', '.join(keys)}) > ({', '.join('?' * len(keys))})",
        (guild_id, *(getattr(standing, key) for key in keys)),
    ).fetchone()
    return above + 1, standing


def leaderboard(db: Db, guild_id: int, user_id: int, order: Order, page: int) -> Leaderboard:
    count = db.execute("SELECT count(*) FROM standings WHERE guild_id = ?", (guild_id,))
    pages = max(1, -(-count.fetchone()[0] // PAGE_SIZE))
    page = min(page, pages - 1)
    rows = db.execute(
        f"SELECT * FROM standings WHERE guild_id = ?"
        f" ORDER BY {' DESC, '.join(_KEYS[order])} DESC LIMIT ? OFFSET ?",
        (guild_id, PAGE_SIZE, page * PAGE_SIZE),
    )
    listed = [(rank, Standing(*row)) for rank, row in enumerate(rows, page * PAGE_SIZE + 1)]
    return Leaderboard(order, page, pages, listed, ranked(db, guild_id, user_id, order))
