"""Which table, and which seat, a command or a button means."""

from typing import NamedTuple

from bot.rules import Seat
from bot.store import Db, matches
from bot.store.records import DIRECT, Player, Table, Venue
from bot.tables.errors import RefusedError


class Request(NamedTuple):
    """Who asks, and where. A button also names the match and the step that it was made for."""

    user_id: int
    name: str
    venue: Venue
    interaction_id: int
    match_id: int | None = None
    step: int | None = None

    @property
    def player(self) -> Player:
        return Player(self.user_id, self.name)


def open_table(db: Db, request: Request) -> Table:
    table = matches.in_channel(db, request.venue.channel_id)
    if request.match_id is not None and (not table or table.id != request.match_id):
        meant = any_table(db, request)
        moved = f"That match has moved to <#{meant.venue.channel_id}>."
        raise RefusedError("That match is over." if meant.match.over else moved)
    if not table:
        raise RefusedError("There is no game in this channel. Start one with `/challenge`.")
    return table


def seated(db: Db, request: Request) -> tuple[Table, Seat]:
    table = open_table(db, request)
    if (seat := table.seat_of(request.user_id)) is None:
        raise RefusedError("You are not playing in this match. `/board` shows it to you.")
    if request.step not in (None, table.step):
        raise RefusedError(
            "That button is from an earlier turn. Use the newest board, or `/board`."
        )
    return table, seat


def any_table(db: Db, request: Request) -> Table:
    """The match that the request names, open or finished, if it belongs where they are."""
    table = matches.by_id(db, request.match_id or 0)
    guild_id = request.venue.guild_id
    if (
        not table
        or table.venue.guild_id != guild_id
        or (guild_id == DIRECT and table.seat_of(request.user_id) is None)
    ):
        raise RefusedError("That match is not on record here.")
    return table


def finished_table(db: Db, request: Request) -> Table:
    table = any_table(db, request)
    if not table.match.over:
        raise RefusedError("That match is still being played.")
    return table
