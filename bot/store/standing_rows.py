"""Each player's totals in a server, for all time and for each month."""

from collections.abc import Mapping

from msgspec.structs import astuple

from bot.model import LiveMatch, Player
from bot.model.player import fingerprint
from bot.model.standing import ALL_TIME, Month, Standing, month_of, span
from bot.rules.rating import FIRST_RATING, experience_gained
from bot.store import seat_rows
from bot.store.connection import Db

_EXCLUSION = "guild_id = ? AND fingerprint = ?"


def get(db: Db, guild_id: int, user_id: int, month: Month = ALL_TIME) -> Standing | None:
    sql = "SELECT * FROM standings WHERE guild_id = ? AND month = ? AND user_id = ?"
    row = db.execute(sql, (guild_id, month, user_id)).fetchone()
    return Standing(*row) if row else None


def get_or_new(db: Db, guild_id: int, player: Player, month: Month = ALL_TIME) -> Standing:
    """Load a player's standing, or make the unsaved one that a newcomer starts with."""
    assert player.user_id is not None, "an erased player has no standing"
    first = FIRST_RATING if month == ALL_TIME else 0
    known = get(db, guild_id, player.user_id, month)
    return known or Standing(guild_id, month, player.user_id, player.name, first)


def rating_of(db: Db, guild_id: int, user_id: int) -> float:
    standing = get(db, guild_id, user_id)
    return standing.rating if standing else FIRST_RATING


def save(db: Db, standing: Standing) -> None:
    """Save a standing. If its player was excluded and then erased, it stays out of rankings too."""
    row = astuple(standing)
    db.execute(f"REPLACE INTO standings VALUES ({', '.join('?' * len(row))})", row)
    db.execute(
        f"UPDATE exclusions SET user_id = ? WHERE {_EXCLUSION}",
        (standing.user_id, *_exclusion_key(standing.guild_id, standing.user_id)),
    )


def count_result(db: Db, live: LiveMatch, times: int = 1) -> None:
    """Add a rated result to its players' standings or, with `times` -1, take a voided one back."""
    guild_id, month = live.venue.guild_id, month_of(seat_rows.ended_at(db, live.id))
    for seat, player in enumerate(live.players):
        if player.change is None:
            continue  # they have been erased, or the match had no result to rate
        for period in (ALL_TIME, month):
            standing = get_or_new(db, guild_id, player, period)
            standing.rating += times * player.change
            standing.experience += times * experience_gained(live.terms.length, player.points)
            if seat != live.match.winner:
                standing.losses += times
            elif player.points:
                standing.wins += times
                standing.points += times * player.points
            _save_if_played(db, standing)


def rename(db: Db, guild_id: int, names: Mapping[int, str]) -> None:
    """Bring the names in a server's standings up to date. `names` is by user ID."""
    db.executemany(
        "UPDATE standings SET name = ? WHERE user_id = ? AND guild_id = ?",
        [(name, user_id, guild_id) for user_id, name in names.items()],
    )


def is_excluded(db: Db, guild_id: int, user_id: int) -> bool:
    """Whether a moderator keeps this player off the leaderboard."""
    sql = f"SELECT 1 FROM exclusions WHERE {_EXCLUSION}"
    return db.execute(sql, _exclusion_key(guild_id, user_id)).fetchone() is not None


def set_excluded(db: Db, guild_id: int, user_id: int, excluded: bool) -> None:
    key = _exclusion_key(guild_id, user_id)
    if excluded:
        db.execute("INSERT INTO exclusions VALUES (?, ?, ?)", (*key, user_id))
    else:
        db.execute(f"DELETE FROM exclusions WHERE {_EXCLUSION}", key)


def _exclusion_key(guild_id: int, user_id: int) -> tuple[int, int]:
    return guild_id, fingerprint(guild_id, user_id)


def _save_if_played(db: Db, standing: Standing) -> None:
    """Save a standing with the time of its latest result, or delete it if all are void."""
    whose = (standing.user_id, standing.guild_id)
    latest = db.execute(
        "SELECT ended_at FROM seats WHERE user_id = ? AND guild_id = ? AND change IS NOT NULL"
        " AND NOT voided AND ended_at >= ? AND ended_at < ? ORDER BY finished DESC LIMIT 1",
        (*whose, *span(standing.month)),
    ).fetchone()
    if latest:
        (standing.played_at,) = latest
        save(db, standing)
    else:
        sql = "DELETE FROM standings WHERE user_id = ? AND guild_id = ? AND month = ?"
        db.execute(sql, (*whose, standing.month))
