"""Matches: their snapshots, clocks and logs."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

from msgspec import json

from bot.model import AT_ONCE, Clock, LiveMatch, Moment, Stage, Tally, Terms, Venue
from bot.rules import Match
from bot.rules.actions import Action
from bot.store import seat_rows
from bot.store.connection import Db
from bot.store.database import to_json

_ACTION = json.Decoder(Action)
_LOADED = (
    "id, terms, venue, secret, snapshot, seed, throws, step, tally, keeps_rolling_in,"
    " tournament_channel_id, set_aside,"
    " time_limit, time_left, stopped_at, reserve_0, reserve_1, deadline, extra_time, stage,"
    " locked_out"
)


class LogLine(NamedTuple):
    step: int
    action: Action
    seed: int


def create(db: Db, live: LiveMatch) -> None:
    """Insert a new match, and give its players their preferences."""
    row = _setting(live) | _progress(live) | {"id": live.id, "secret": live.secret}
    db.execute(f"INSERT INTO matches ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
    seat_rows.create(db, live)
    live.players = seat_rows.players(db, live.id)


def save(db: Db, live: LiveMatch, due: float | None, log: Sequence[LogLine] = ()) -> None:
    """Save a match and its new log lines, with the uptime at which its clock next needs a look."""
    # Assigning a column rewrites its indexes even if it is unchanged, so those that seldom change
    # have a statement of their own.
    for row in (_setting(live), _progress(live) | {"due": due}):
        db.execute(_update(*row), (live.id, *row.values()))
    for step, action, seed in log:
        db.execute("INSERT INTO log VALUES (?, ?, ?, ?)", (live.id, step, to_json(action), seed))


def by_id(db: Db, match_id: int) -> LiveMatch | None:
    return next(iter(_load(db, "id = ?", match_id)), None)


def in_channel(db: Db, channel_id: int) -> LiveMatch | None:
    """Load the match that is being played in a channel."""
    return next(iter(_load(db, "channel_id = ? AND open AND NOT set_aside", channel_id)), None)


def open_for(db: Db, user_id: int, guild_id: int | None = None) -> list[LiveMatch]:
    """List a player's open matches, in one server or in all."""
    seats = "SELECT match_id FROM seats WHERE user_id = ? AND finished IS NULL"
    if guild_id is None:
        return _load(db, f"id IN ({seats})", user_id)
    return _load(db, f"id IN ({seats} AND guild_id = ?)", user_id, guild_id)


def open_in_server(
    db: Db, guild_id: int, reader_id: int, channels: Collection[int], limit: int, offset: int
) -> list[LiveMatch]:
    """List a server's open matches that have the reader or are in `channels`, newest first."""
    where = """guild_id = ? AND open AND (
        audience IN (SELECT value FROM json_each(?))
        OR ? IN (SELECT user_id FROM seats WHERE match_id = id))
        ORDER BY id DESC LIMIT ? OFFSET ?"""
    return _load(db, where, guild_id, to_json(list(channels)), reader_id, limit, offset)


def soonest_due(db: Db, limit: int) -> list[tuple[int, float]]:
    """List the next matches whose clocks need a look, as IDs with uptimes."""
    sql = "SELECT id, due FROM matches WHERE due IS NOT NULL ORDER BY due LIMIT ?"
    return db.execute(sql, (limit,)).fetchall()


def awaiting_computer(db: Db, limit: int) -> list[tuple[int, float]]:
    """List the matches in which the computer is to act, each as due at once."""
    sql = "SELECT id, ? FROM matches WHERE awaits_computer LIMIT ?"
    return db.execute(sql, (AT_ONCE, limit)).fetchall()


def stop_clocks(
    db: Db, at: Moment, gap: float, usable: float, share: float, due: float
) -> list[int]:
    """Stop the clocks that an outage has mattered to, and return their matches' IDs.

    The outage began `at` and lasted `gap` seconds. It matters to a player who was still in time if
    it was longer than `share` of their turn's limit, or if they had less left than both that share
    and `usable` seconds. Games with the computer are left alone. Each match is next due at `due`.
    """
    sql = """
        UPDATE matches
        SET time_left = deadline - :at, stopped_at = :unix, deadline = NULL, due = :due
        WHERE open AND deadline > :at AND json_extract(terms, '$.level') IS NULL
            AND (:gap > time_limit * :share OR deadline - :at < min(:usable, time_limit * :share))
        RETURNING id"""
    values = {"at": at.uptime, "unix": at.unix, "gap": gap, "usable": usable, "share": share}
    return [match_id for (match_id,) in db.execute(sql, values | {"due": due})]


def postpone_stops(db: Db, seconds: float, latest: float) -> None:
    """Move the time at which each stopped clock stopped `seconds` later, but not past `latest`."""
    sql = """
        UPDATE matches SET stopped_at = min(stopped_at + ?1, ?2)
        WHERE open AND deadline IS NULL AND stopped_at < ?2"""
    db.execute(sql, (seconds, latest))


def open_ids(db: Db, guild_id: int | None = None) -> list[int]:
    """List the IDs of the open matches, in one server or in all."""
    sql = "SELECT id FROM matches WHERE open AND guild_id = coalesce(?, guild_id)"
    return [match_id for (match_id,) in db.execute(sql, (guild_id,))]


def log(db: Db, match_id: int, after: int = 0) -> list[LogLine]:
    """Load a match's actions in order, leaving out those up to the step `after`."""
    sql = "SELECT step, action, seed FROM log WHERE match_id = ? AND step > ? ORDER BY step"
    rows = db.execute(sql, (match_id, after))
    return [LogLine(step, _ACTION.decode(action), seed) for step, action, seed in rows]


@cache
def _update(*columns: str) -> str:
    """Make SQL that sets these columns if any differs. It takes a match's ID, then the values."""
    names, values = ", ".join(columns), ", ".join(f"?{n + 2}" for n in range(len(columns)))
    return (
        f"UPDATE matches SET ({names}) = ({values}) WHERE id = ?1 AND ({names}) IS NOT ({values})"
    )


def _setting(live: LiveMatch) -> dict[str, Any]:
    """Return the columns that seldom change."""
    venue = live.venue
    return {
        "guild_id": venue.guild_id,
        "channel_id": venue.channel_id,
        "audience": venue.audience,
        "venue": to_json(venue),
        "terms": to_json(live.terms),
        "open": not live.match.over,
        "set_aside": live.set_aside,
        "tournament_channel_id": live.tournament_channel_id,
    }


def _progress(live: LiveMatch) -> dict[str, Any]:
    """Return the columns that change as the match is played."""
    clock = live.clock
    return {
        "step": live.step,
        "snapshot": to_json(live.match),
        "seed": live.seed,
        "throws": live.throws,
        "tally": to_json(live.tally),
        "keeps_rolling_in": to_json(live.keeps_rolling_in),
        "awaits_computer": live.awaits_computer,
        "time_limit": clock.limit,
        "time_left": clock.left,
        "stopped_at": clock.stopped_at,
        "reserve_0": clock.reserves[0],
        "reserve_1": clock.reserves[1],
        "deadline": clock.deadline,
        "extra_time": clock.extra,
        "stage": clock.stage.value,
        "locked_out": clock.locked_out,
    }


def _load(db: Db, where: str, *values: object) -> list[LiveMatch]:
    rows = db.execute(f"SELECT {_LOADED} FROM matches WHERE {where}", values)
    return [_decoded(db, row) for row in rows]


def _decoded(db: Db, row: Sequence[Any]) -> LiveMatch:
    match_id, terms, venue, secret, snapshot, seed, throws, step, tally, rolling = row[:10]
    tournament_channel_id, set_aside, limit, left, stopped_at, first, second = row[10:17]
    deadline, extra, stage, locked_out = row[17:]
    clock = Clock(
        limit, left, stopped_at, (first, second), deadline, extra, Stage(stage), bool(locked_out)
    )
    return LiveMatch(
        match_id,
        json.decode(terms, type=Terms),
        json.decode(venue, type=Venue),
        secret,
        json.decode(snapshot, type=Match),
        seat_rows.players(db, match_id),
        clock,
        seed,
        throws,
        step,
        json.decode(tally, type=Tally),
        json.decode(rolling),
        tournament_channel_id,
        bool(set_aside),
    )
