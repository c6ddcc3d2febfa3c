"""The table of posts: every message that is still to be sent or edited."""

import time
from collections.abc import Collection, Container, Iterator
from typing import Any

from msgspec import json

from bot.model import AT_ONCE, Venue
from bot.model.post import AnyKind, Kind, NewTurn, Post, Priority
from bot.store.connection import Db
from bot.store.database import to_json

Versions = Container[Any]  # of posts, each as a pair of its ID and its version

_KIND, _VENUE = json.Decoder(AnyKind), json.Decoder(Venue)
_COLUMNS = "facts, subject_id, venue, message_id, due, id, version, failures"
# IDs come from the time, so that a restored backup cannot bring a nonce back into use.
_NEXT_ID = "(SELECT max(?, coalesce(max(id), 0) + 1) FROM posts)"


def add(db: Db, post: Post[Kind]) -> None:
    """Insert a post, under a new ID."""
    kind, venue = post.kind, post.venue
    db.execute(
        f"INSERT INTO posts VALUES ({_NEXT_ID}, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0)",
        (
            *(time.time_ns(), _tag(type(kind)), post.subject_id, to_json(kind), kind.priority),
            *(venue.guild_id, venue.channel_id, to_json(venue), post.message_id, post.due),
        ),
    )


def add_new_turns(db: Db, match_ids: Collection[int]) -> None:
    """Make a turn due at once in each of many matches, without loading them."""
    ids, kind = to_json(list(match_ids)), NewTurn()
    chosen = "IN (SELECT value FROM json_each(?))"
    db.execute(f"DELETE FROM posts WHERE kind = ? AND subject_id {chosen}", (_tag(NewTurn), ids))
    db.execute(
        f"INSERT INTO posts SELECT {_NEXT_ID} + row_number() OVER (), ?, id, ?, ?,"
        f" guild_id, channel_id, venue, NULL, ?, 0, 0 FROM matches WHERE id {chosen}",
        (time.time_ns(), _tag(NewTurn), to_json(kind), kind.priority, AT_ONCE, ids),
    )


def save(db: Db, post: Post[Kind]) -> None:
    """Save what can change in a post. Its kind, subject and venue stay as they were added."""
    db.execute(
        "UPDATE posts SET facts = ?, message_id = ?, due = ?, version = ?, failures = ?"
        " WHERE id = ?",
        (to_json(post.kind), post.message_id, post.due, post.version, post.failures, post.id),
    )


def remove(db: Db, post: Post[Kind]) -> None:
    db.execute("DELETE FROM posts WHERE id = ?", (post.id,))


def remove_all(db: Db, kind: type[Kind], subject_id: int) -> None:
    db.execute("DELETE FROM posts WHERE subject_id = ? AND kind = ?", (subject_id, _tag(kind)))


def by_id(db: Db, post_id: int) -> Post[Kind] | None:
    return next(_load(db, "id = ?", post_id), None)


def about[K: Kind](db: Db, kind: type[K], subject_id: int) -> list[Post[K]]:
    """List a subject's posts of one kind, oldest first."""
    return list(_load(db, "subject_id = ? AND kind = ? ORDER BY id", subject_id, _tag(kind)))


def in_channel[K: Kind](db: Db, kind: type[K], channel_id: int) -> list[Post[K]]:
    return list(_load(db, "channel_id = ? AND kind = ?", channel_id, _tag(kind)))


def retry_in_server(db: Db, guild_id: int) -> None:
    """Make every post that has failed in a server due at once."""
    db.execute("UPDATE posts SET due = ? WHERE guild_id = ? AND failures", (AT_ONCE, guild_id))


def soonest_channels(
    db: Db, priority: Priority, limit: int, skipped: Versions
) -> list[tuple[int, float]]:
    """List the channels whose posts are due soonest, each with the time of its first post."""
    sql = """
        SELECT id, version, channel_id, due FROM posts WHERE priority = ? AND due NOT NULL
        ORDER BY due, id"""
    found: dict[int, float] = {}
    for post_id, version, channel_id, due in db.execute(sql, (priority,)):
        if len(found) == limit:
            break
        if (post_id, version) not in skipped:
            found.setdefault(channel_id, due)
    return list(found.items())


def next_in_channel(
    db: Db, priority: Priority, channel_id: int, now: float, skipped: Versions
) -> Post[Kind] | None:
    """Load the first post of this priority that is due in a channel, and is not `skipped`."""
    # Each + keeps SQLite off that column's index, since the channel's is the quicker one.
    where = "channel_id = ? AND +priority = ? AND +due <= ? ORDER BY due, id"
    posts = _load(db, where, channel_id, priority, now)
    return next((post for post in posts if (post.id, post.version) not in skipped), None)


def _tag(kind: type[Kind]) -> object:
    return kind.__struct_config__.tag


def _load(db: Db, where: str, *values: object) -> Iterator[Post[Any]]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM posts WHERE {where}", values).fetchall()
    for facts, subject_id, venue, *rest in rows:
        yield Post(_KIND.decode(facts), subject_id, _VENUE.decode(venue), *rest)
