"""Who sat in each match, and what they got from it."""

from collections.abc import Iterator

from msgspec import json

from bot.model import DIRECT, LiveMatch, Player, Preferences
from bot.rules import Seat
from bot.rules.rating import Shortfall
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
    """Load a match's players by seat, with their present preferences."""
    rows = db.execute(
        "SELECT user_id, name, coalesce(settings, '{}'), rating, change, points, shortfall, voided"
        " FROM seats LEFT JOIN preferences USING (user_id) WHERE match_id = ? ORDER BY seat",
        (match_id,),
    )
    return [
        Player(
            user_id,
            name,
            json.decode(settings, type=Preferences),
            rating,
            change,
            points or 0,
            shortfall and Shortfall(shortfall),
            bool(voided),
        )
        for user_id, name, settings, rating, change, points, shortfall, voided in rows
    ]


def record(db: Db, live: LiveMatch, seat: Seat, ended_at: float) -> None:
    """Record how a match ended for one seat, as that player's latest in the server."""
    winner = live.match.winner
    db.execute(
        """
        UPDATE seats SET ended_at = ?, won = ?, level = ?, gammons = ?,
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
            live.id,
            seat,
        ),
    )


def record_rating(db: Db, live: LiveMatch, seat: Seat, used: float | None) -> None:
    """Record what a rated result did for one seat, and how much of their allowance it `used`."""
    player = live.players[seat]
    db.execute(
        "UPDATE seats SET rating = ?, change = ?, points = ?, shortfall = ?, used = ?"
        " WHERE match_id = ? AND seat = ?",
        (player.rating, player.change, player.points, player.shortfall, used, live.id, seat),
    )


def allowance_uses(
    db: Db, guild_id: int, player: Player, opponent: Player | None
) -> Iterator[float | None]:
    """Yield what each rated result used of a player's allowance for early wins, latest first.

    With an `opponent`, only the results against them are read. `rules/rating.py` has the rule.
    """
    sql = """
        SELECT own.used FROM seats AS own
        JOIN seats AS other ON other.match_id = own.match_id AND other.seat = 1 - own.seat
        WHERE own.user_id = ?1 AND own.guild_id = ?2 AND own.change IS NOT NULL
            AND NOT own.voided AND (?3 IS NULL OR other.user_id = ?3)
        ORDER BY own.finished DESC"""
    rows = db.execute(sql, (player.user_id, guild_id, opponent and opponent.user_id))
    return (used for (used,) in rows)


def ended_at(db: Db, match_id: int) -> float:
    sql = "SELECT ended_at FROM seats WHERE match_id = ? AND seat = 0"
    return float(db.execute(sql, (match_id,)).fetchone()[0])


def set_voided(db: Db, match_id: int, voided: bool) -> None:
    db.execute("UPDATE seats SET voided = ? WHERE match_id = ?", (voided, match_id))


def wins_between(db: Db, first: Player, second: Player) -> list[int]:
    """Count the matches that each player has won against the other, outside servers."""
    sql = """
        SELECT total(own.won), total(other.won) FROM seats AS own
        JOIN seats AS other ON other.match_id = own.match_id AND other.seat = 1 - own.seat
        WHERE own.user_id = ? AND own.guild_id = ? AND other.user_id = ?"""
    return list(map(int, db.execute(sql, (first.user_id, DIRECT, second.user_id)).fetchone()))
