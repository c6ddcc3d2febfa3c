"""Finding the match, and the seat, that a command or a control means."""

from typing import NamedTuple

from bot.matches.finish import short_wins
from bot.matches.refused import ElsewhereError, MatchRefusal, RefusedError, StaleError
from bot.model import DIRECT, LiveMatch, MatchStep, MatchUpdate, Player, Venue
from bot.rules import Seat
from bot.store import Db, match_rows, outbox_rows


class Request(NamedTuple):
    """Who asks, and where. A control also names the state of the match that it was made for."""

    user_id: int
    name: str
    venue: Venue
    interaction_id: int
    at: MatchStep | None = None
    message_id: int | None = None  # of the public message that was clicked

    @property
    def player(self) -> Player:
        return Player(self.user_id, self.name)


def with_outbox(db: Db, live: LiveMatch) -> MatchUpdate:
    return MatchUpdate(live, outbox_rows.load(db, live.id), short_wins=short_wins(db, live))


def open_match(db: Db, request: Request) -> LiveMatch:
    """Return the match under way in the request's channel, or refuse if there is none."""
    here = request.venue
    live = match_rows.in_channel(db, here.channel_id)
    if request.at and (not live or live.id != request.at.match_id):
        meant = any_match(db, request, request.at.match_id)
        if meant.match.over:
            raise StaleError(with_outbox(db, meant))
        raise ElsewhereError(meant)
    if live:
        return live
    _check_not_elsewhere(db, request)
    raise RefusedError(MatchRefusal.NO_MATCH_HERE)


def seated(db: Db, request: Request, *, any_step: bool = False) -> tuple[LiveMatch, Seat]:
    """Return the caller's match here and their seat. Refuses an old control unless `any_step`."""
    live = open_match(db, request)
    if (seat := live.seat_of(request.user_id)) is None:
        _check_not_elsewhere(db, request)
        raise RefusedError(MatchRefusal.NOT_PLAYING)
    if request.at and request.at != live.at and not any_step:
        raise StaleError(with_outbox(db, live))
    return live, seat


def open_with_outbox(db: Db, request: Request) -> MatchUpdate:
    return with_outbox(db, open_match(db, request))


def check_first_board_shown(db: Db, request: Request) -> None:
    """Raise StaleError, which brings the board, if this channel's match has never shown one.

    This is for where the bot can only reply. There, the button that began the match is the only
    one that its players have until then.
    """
    live = match_rows.in_channel(db, request.venue.channel_id)
    if (
        live
        and live.venue.replies_only
        and not (current := with_outbox(db, live)).outbox.message_id
    ):
        raise StaleError(current)


def seated_with_outbox(
    db: Db, request: Request, *, any_step: bool = False
) -> tuple[MatchUpdate, Seat]:
    live, seat = seated(db, request, any_step=any_step)
    return with_outbox(db, live), seat


def any_match(db: Db, request: Request, match_id: int) -> LiveMatch:
    """Return a match, open or finished, or refuse unless it belongs where the request came from."""
    live, here = match_rows.by_id(db, match_id), request.venue
    if live and (
        live.venue.channel_id == here.channel_id
        or live.venue.guild_id == here.guild_id != DIRECT
        or (here.guild_id == DIRECT and live.seat_of(request.user_id) is not None)
    ):
        return live
    raise RefusedError(MatchRefusal.MATCH_NOT_ON_RECORD)


def finished_match(db: Db, request: Request, match_id: int) -> LiveMatch:
    live = any_match(db, request, match_id)
    if not live.match.over:
        raise RefusedError(MatchRefusal.STILL_BEING_PLAYED)
    return live


def own_matches(db: Db, request: Request) -> list[MatchUpdate]:
    """List the caller's open matches in this server or, if asked outside any, everywhere."""
    found = match_rows.open_for(db, request.user_id, request.venue.guild_id or None)
    return [with_outbox(db, live) for live in found]


def _check_not_elsewhere(db: Db, request: Request) -> None:
    """Raise ElsewhereError if the caller has a match in a thread of this channel, or set aside."""
    for own in match_rows.open_for(db, request.user_id, request.venue.guild_id):
        if request.venue.channel_id in (own.venue.parent_id, own.venue.channel_id):
            raise ElsewhereError(own)
