"""Tournaments. Each is one snapshot, with the people and the matches in it listed beside it."""

from msgspec import json

from bot.model import AT_ONCE
from bot.model.tournament import Tournament
from bot.store.connection import Db
from bot.store.database import to_json

# CROSS makes SQLite start from the few matches of tournaments, and not from all finished ones.
_ENDED = "tournament_matches CROSS JOIN matches ON id = match_id WHERE NOT open"


def save(db: Db, tournament: Tournament, due: float | None) -> None:
    """Save a tournament, with the uptime of its next reminder or deadline."""
    venue, key = tournament.venue, tournament.id
    db.execute(
        "INSERT INTO tournaments VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id)"
        " DO UPDATE SET open = excluded.open, due = excluded.due, snapshot = excluded.snapshot",
        (key, venue.guild_id, venue.channel_id, tournament.is_open, due, to_json(tournament)),
    )
    people = [each.user_id for each in (tournament.organiser, *tournament.players)]
    matches = [appointment.match_id for appointment in tournament.appointments]
    db.execute("DELETE FROM tournament_matches WHERE tournament_id = ?", (key,))
    for table, ids in (("tournament_people", people), ("tournament_matches", matches)):
        sql = f"INSERT OR IGNORE INTO {table} SELECT value, ? FROM json_each(?) WHERE value"
        db.execute(sql, (key, to_json(ids)))


def mark_restored(db: Db) -> None:
    """Have every open tournament attended to at once, as one that comes from a backup."""
    marked = "json_set(snapshot, '$.restored', json('true'))"
    db.execute(f"UPDATE tournaments SET snapshot = {marked}, due = ? WHERE open", (AT_ONCE,))


def by_id(db: Db, tournament_id: int) -> Tournament | None:
    return next(iter(_load(db, "id = ?", tournament_id)), None)


def open_in_server(db: Db, guild_id: int) -> list[Tournament]:
    return _load(db, "guild_id = ? AND open ORDER BY id", guild_id)


def awaits_match(db: Db, guild_id: int, thread_id: int) -> bool:
    """Whether a tournament has opened this thread for a match that has not begun."""
    return any(each.waiting_in(thread_id) for each in open_in_server(db, guild_id))


def latest_in_channel(db: Db, channel_id: int, limit: int) -> list[Tournament]:
    """List a channel's tournaments: the open ones first, and then the newest."""
    return _load(db, "channel_id = ? ORDER BY open DESC, id DESC LIMIT ?", channel_id, limit)


def with_thread(db: Db, channel_id: int, thread_id: int) -> list[Tournament]:
    """List the tournament, if any, that opened this thread of a channel."""
    where = "channel_id = ? AND ? IN (SELECT value FROM json_each(snapshot, '$.threads'))"
    return _load(db, where, channel_id, thread_id)


def naming(db: Db, user_id: int) -> list[Tournament]:
    """List the tournaments that have ever named a user."""
    return _load(
        db, "id IN (SELECT tournament_id FROM tournament_people WHERE user_id = ?)", user_id
    )


def ended_matches(db: Db, tournament_id: int) -> set[int]:
    """Find the matches that have ended and whose results the tournament has yet to take."""
    sql = f"SELECT match_id FROM {_ENDED} AND tournament_id = ?"
    return {match_id for (match_id,) in db.execute(sql, (tournament_id,))}


def soonest_due(db: Db, limit: int) -> list[tuple[int, float]]:
    """List the next tournaments due, as IDs with uptimes. One with a result to take is due now."""
    sql = f"""
        SELECT id, min(due) FROM (
            SELECT id, due FROM tournaments WHERE due IS NOT NULL
            UNION ALL SELECT tournament_id, ? FROM {_ENDED})
        GROUP BY id ORDER BY 2 LIMIT ?"""
    return db.execute(sql, (AT_ONCE, limit)).fetchall()


def _load(db: Db, where: str, *values: int) -> list[Tournament]:
    rows = db.execute(f"SELECT snapshot FROM tournaments WHERE {where}", values)
    return [json.decode(snapshot, type=Tournament) for (snapshot,) in rows]
