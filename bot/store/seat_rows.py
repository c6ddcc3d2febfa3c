"""Who sat in each match, and what they got from it."""

from msgspec import json

from bot.model import DIRECT, LiveMatch, Player, Preferences
from bot.rules import Seat
from bot.store.connection import Db


def create(db: Db, live: LiveMatch) -> None:
    db.executemany(
        "INSERT INTO seats (match_id, seat, guild_id, user_id, name) VALUES (?, ?, ?, ?, ?)",
        [
            (live.id, seat, live.venue.guild_id, player.user_id, player.name)
            for seat, player in enumerate(live.players)
        ],
    )


def players(db: Db, match_id: int) -> list[Player]:
    rows = db.execute(
        "SELECT user_id, name, coalesce(settings, '{}'), rating, change"
        " FROM seats LEFT JOIN preferences USING (user_id) WHERE match_id = ? ORDER BY seat",
        (match_id,),
    )
    return [
        Player(user_id, name, json.decode(settings, type=Preferences), rating, change)
        for user_id, name, settings, rating, change in rows
    ]


def record(db: Db, live: LiveMatch, seat: Seat, ended_at: float) -> None:
    player, winner = live.players[seat], live.match.winner
    db.execute(
        """
        UPDATE seats SET ended_at = ?, won = ?, level = ?, gammons = ?, rating = ?, change = ?,
            finished = 1 + coalesce((
                SELECT max(finished) FROM seats AS own
                WHERE own.user_id = seats.user_id AND own.guild_id = seats.guild_id), 0)
        WHERE match_id = ? AND seat = ?
        """,
        (
            ended_at,
            None if winner is None else winner == seat,
            live.terms.level,
            live.tally.gammons[seat],
            player.rating,
            player.change,
            live.id,
            seat,
        ),
    )


def wins_between(db: Db, first: Player, second: Player) -> list[int]:
    """How many matches each has won against the other, outside servers."""
    sql = """
        SELECT total(own.won), total(other.won) FROM seats AS own
        JOIN seats AS other ON other.match_id = own.match_id AND other.seat = 1 - own.seat
        WHERE own.user_id = ? AND own.guild_id = ? AND other.user_id = ?"""
    return list(map(int, db.execute(sql, (first.user_id, DIRECT, second.user_id)).fetchone()))
