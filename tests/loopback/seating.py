"""Open matches written straight into a database, before the bot starts on it."""

import time
from random import Random
from typing import NamedTuple

from bot.rules import Match, legal_plays
from bot.rules.actions import Move
from bot.rules.dice import throw
from bot.store import Database, matches
from bot.store.records import Player, Table, Terms, Venue
from bot.tables.sitting import Moment, Sitting
from tests.loopback.world import Channel, User


class Seating(NamedTuple):
    channel: Channel
    users: list[User]  # against the computer, the second is `world.BOT`
    terms: Terms = Terms()
    turns: int = 0  # each has had at least so many, and the player to act has rolled
    shown: bool = False  # if so the bot posts nothing at its start: `/board` brings the controls
    late: bool = False  # the player to act is out of time


async def prepare(path, seatings, seed=0):
    """Returns the tables. Their logs are real: they replay, and their dice verify."""
    database, rng = Database(path), Random(seed)
    await database.open()
    try:
        return await database.write(lambda db: [_seat(db, seating, rng) for seating in seatings])
    finally:
        await database.close()


def _seat(db, seating, rng):
    channel, terms = seating.channel, seating.terms
    players = [Player(user.id, user.name) for user in seating.users]
    venue, secret = Venue(channel.guild_id, channel.id), rng.randbytes(32).hex()
    table = Table(0, terms, venue, secret, Match.to(terms.length), players)
    matches.create(db, table)
    sitting = Sitting(db, table, Moment(0, time.time(), throw))
    sitting.play(sitting.opening())
    while min(table.match.turns) < seating.turns or not table.match.situation.dice:
        now = table.match.situation
        plays = legal_plays(now.position, now.dice) if now.dice else None
        sitting.play(Move(now.turn, rng.choice(plays).steps) if plays else sitting.roll(now.turn))
    table.story, table.shown_step = table.story[-1:], table.step - (not seating.shown)
    if seating.shown or seating.late:
        table.timer.deadline = 0 if seating.late else terms.pace
    return sitting.save()
