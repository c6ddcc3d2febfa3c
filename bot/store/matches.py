"""Matches: their snapshots, seats and logs."""

from sqlite3 import Row
from typing import Any, NamedTuple

from msgspec import json

from bot.rules import Match
from bot.rules.actions import Action
from bot.store.database import Db
from bot.store.records import (
    Event,
    Player,
    Preferences,
    Table,
    Tally,
    Terms,
    Timer,
    Venue,
    to_json,
)

_ACTION = json.Decoder(Action)
_STORY = json.Decoder(list[Event])


class LogLine(NamedTuple):
    step: int
    action: Action
    seed: int


def create(db: Db, table: Table) -> None:
    """Insert a new table and give it its ID."""
    row = _columns(table) | {"terms": to_json(table.terms), "secret": table.secret}
    sql = f"INSERT INTO matches ({', '.join(row)}) VALUES (:{', :'.join(row)})"
    table.id = db.execute(sql, row).lastrowid or 0
    db.executemany(
        "INSERT INTO seats (match_id, seat, guild_id, user_id, name) VALUES (?, ?, ?, ?, ?)",
        [
            (table.id, seat, table.venue.guild_id, player.user_id, player.name)
            for seat, player in enumerate(table.players)
        ],
    )
    table.players = _players(db, table.id)


def save(db: Db, table: Table, log: list[LogLine]) -> None:
    row = _columns(table)
    changes = ", ".join(f"{column} = ?" for column in row)
    db.execute(f"UPDATE matches SET {changes} WHERE id = ?", (*row.values(), table.id))
    db.executemany(
        "INSERT INTO log VALUES (?, ?, ?, ?)",
        [(table.id, step, to_json(action), seed) for step, action, seed in log],
    )


def by_id(db: Db, match_id: int) -> Table | None:
    return next(iter(_load(db, "id = ?", match_id)), None)


def in_channel(db: Db, channel_id: int) -> Table | None:
    return next(iter(_load(db, "channel_id = ? AND open", channel_id)), None)


def open_for(db: Db, user_id: int, guild_id: int | None = None) -> list[Table]:
    """A player's open matches, in one server or in all."""
    seats = "SELECT match_id FROM seats WHERE user_id = ? AND finished IS NULL"
    if guild_id is None:
        return _load(db, f"id IN ({seats})", user_id)
    return _load(db, f"id IN ({seats} AND guild_id = ?)", user_id, guild_id)


def soonest_due(db: Db, limit: int) -> list[tuple[int, float]]:
    sql = "SELECT id, due FROM matches WHERE due IS NOT NULL ORDER BY due LIMIT ?"
    return db.execute(sql, (limit,)).fetchall()


def log(db: Db, match_id: int, after: int = 0) -> list[LogLine]:
    sql = "SELECT step, action, seed FROM log WHERE match_id = ? AND step > ? ORDER BY step"
    rows = db.execute(sql, (match_id, after))
    return [LogLine(step, _ACTION.decode(action), seed) for step, action, seed in rows]


def _columns(table: Table) -> dict[str, Any]:
    venue = table.venue
    return {
        "guild_id": venue.guild_id,
        "channel_id": venue.channel_id,
        "audience": None if venue.private else venue.parent_id or venue.channel_id,
        "venue": to_json(venue),
        "open": not table.match.over,
        "step": table.step,
        "snapshot": to_json(table.match),
        "tally": to_json(table.tally),
        "story": to_json(table.story),
        "shown_step": table.shown_step,
        "message_id": table.message_id,
        "timer": to_json(table.timer),
        "due": table.due,
    }


def _load(db: Db, where: str, *values: int) -> list[Table]:
    rows = db.execute(f"SELECT * FROM matches WHERE {where}", values)
    rows.row_factory = Row
    return [
        Table(
            id=row["id"],
            terms=json.decode(row["terms"], type=Terms),
            venue=json.decode(row["venue"], type=Venue),
            secret=row["secret"],
            match=json.decode(row["snapshot"], type=Match),
            players=_players(db, row["id"]),
            step=row["step"],
            tally=json.decode(row["tally"], type=Tally),
            story=_STORY.decode(row["story"]),
            shown_step=row["shown_step"],
            message_id=row["message_id"],
            timer=json.decode(row["timer"], type=Timer),
            due=row["due"],
        )
        for row in rows
    ]


def _players(db: Db, match_id: int) -> list[Player]:
    rows = db.execute(
        "SELECT user_id, name, coalesce(settings, '{}'), rating, change"
        " FROM seats LEFT JOIN preferences USING (user_id) WHERE match_id = ? ORDER BY seat",
        (match_id,),
    )
    return [
        Player(user_id, name, json.decode(settings, type=Preferences), rating, change)
        for user_id, name, settings, rating, change in rows
    ]
