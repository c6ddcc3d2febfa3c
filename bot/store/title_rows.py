"""Players' titles: tournaments won, and places on the podium of a past month."""

from typing import NamedTuple

from bot.model.standing import ALL_TIME, Month
from bot.store import leaderboard_rows, standing_rows
from bot.store.connection import Db


class Titles(NamedTuple):
    """A player's titles in one server. Each list has the latest first."""

    tournaments: list[tuple[str, float, int]]  # its name, when it was won, and how many entered
    months: list[tuple[Month, int]]  # with the rank


def award(
    db: Db, guild_id: int, user_id: int, tournament_id: int, name: str, won_at: float
) -> None:
    """Record a tournament's champion, in place of any that it has."""
    row = (tournament_id, guild_id, user_id, name, won_at)
    db.execute("REPLACE INTO titles VALUES (?, ?, ?, ?, ?)", row)


def revoke(db: Db, tournament_id: int) -> None:
    db.execute("DELETE FROM titles WHERE tournament_id = ?", (tournament_id,))


def of_player(db: Db, guild_id: int, user_id: int, this_month: Month) -> Titles:
    """Load a player's titles. They have none while a moderator keeps them off the leaderboard."""
    if standing_rows.is_excluded(db, guild_id, user_id):
        return Titles([], [])
    tournaments = db.execute(
        """
        SELECT name, won_at, json_extract(snapshot, '$.crosstable.size')
        FROM titles JOIN tournaments ON id = tournament_id
        WHERE user_id = ? AND titles.guild_id = ? ORDER BY won_at DESC
        """,
        (user_id, guild_id),
    ).fetchall()
    played = db.execute(
        "SELECT month FROM standings WHERE user_id = ? AND guild_id = ? AND month > ? AND month < ?"
        " ORDER BY month DESC",
        (user_id, guild_id, ALL_TIME, this_month),
    ).fetchall()
    months = [
        (month, rank)
        for (month,) in played
        for rank, standing in leaderboard_rows.podium(db, guild_id, month)
        if standing.user_id == user_id
    ]
    return Titles(tournaments, months)
