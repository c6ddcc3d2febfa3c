"""Open matches written straight into a database, before the bot starts on it."""

import time
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from bot.matches import Transaction, clock
from bot.matches.start import start
from bot.model import Moment, Player, Terms, Venue
from bot.rules import Position, legal_plays
from bot.rules.actions import Move
from bot.rules.dice import throw
from bot.store import Database, match_rows, uptime_rows
from tests.loopback.world import Channel, User, new_id


class Seating(NamedTuple):
    channel: Channel
    users: list[User]  # against the computer, the second is `world.BOT`
    terms: Terms = Terms()
    turns: int = 0  # each has had at least so many, and the player to act has rolled
    shown: bool = False  # if so the bot posts nothing at its start: `/board` brings the controls
    late: bool = False  # the player to act is out of time


async def write(path, job, *arguments):
    """Run a job, as if the bot had stopped a moment ago."""

    def transaction(db):
        result = job(db, *arguments)
        uptime_rows.save(db, Moment(0, time.time()))
        return result

    database = Database(path)
    await database.open()
    try:
        return await database.write(transaction)
    finally:
        await database.close()


async def prepare(path, seatings, seed=0):
    """Returns the matches. Their logs are real: they replay, and their dice verify."""
    rng = Random(seed)
    return await write(path, lambda db: [_seat(db, seating, rng) for seating in seatings])


def begin(db, channel, users, terms, rng, throw=throw):
    """A match, started as any other is."""
    players = [Player(user.id, user.name) for user in users]
    tx, venue = Transaction(db, Moment(0, time.time()), throw), Venue(channel.guild_id, channel.id)
    return start(tx, new_id(), terms, venue, players, rng.randbytes(32).hex())


def random_action(change, rng):
    now = change.live.match.situation
    if now.dice:
        return Move(now.turn, rng.choice(legal_plays(now.position, now.dice)).steps)
    return change.roll(now.turn)


def leave(change, shown=True):
    """Save the match as if all so far had been posted, or all but its last event."""
    live, outbox = change.live, change.outbox
    outbox.events, outbox.shown_step = outbox.events[-1:], live.step - (not shown)
    if shown:
        clock.start(live, change.tx.moment)
    return change.save().live


def arrange(db, channel, sides, dice):
    """Set the board of the match in this channel, with seat 0 to play these dice."""
    live = match_rows.in_channel(db, channel.id)
    now = replace(live.match.situation, position=Position.of(*sides), turn=0, dice=dice)
    live.match = replace(live.match, situation=now)
    match_rows.save(db, live, None)


def _seat(db, seating, rng):
    change = begin(db, seating.channel, seating.users, seating.terms, rng)
    live = change.live
    while min(live.match.turns) < seating.turns or not live.match.situation.dice:
        change.apply(random_action(change, rng))
    if seating.late:
        live.clock.deadline = 0
    return leave(change, seating.shown)
