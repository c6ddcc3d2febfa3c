"""The one way to start a match, whoever arranged it."""

from collections.abc import Sequence

from bot.matches import clock
from bot.matches.change import MatchChange
from bot.matches.refused import BusyError, MatchRefusal, RefusedError, WrongChannelError
from bot.matches.transaction import Transaction
from bot.model import MINUTE, LiveMatch, Moment, Outbox, Player, Terms, Venue
from bot.rules import Match
from bot.store import Db, match_rows, settings_rows, tournament_rows

_IDLE = 10 * MINUTE  # after a turn this long, a game with the computer gives way to people


def start(
    tx: Transaction,
    interaction_id: int,
    terms: Terms,
    venue: Venue,
    players: Sequence[Player],
    secret: str,
) -> MatchChange:
    """Seat the players and make the opening throws. The caller saves the change.

    The interaction gives the match its ID and its first seed, so the secret's seal must have been
    shown before it.
    """
    take_channel(tx, venue, terms)
    match, time = Match.to(terms.length, terms.rules), clock.new_clock(terms.time, tx.moment)
    live = LiveMatch(
        interaction_id, terms, venue, secret, match, list(players), time, seed=interaction_id
    )
    match_rows.create(tx.db, live)
    change = MatchChange(tx, live, Outbox(live.id))
    change.apply(change.opening())
    return change


def take_channel(tx: Transaction, venue: Venue, terms: Terms) -> None:
    """Free a channel for a match by setting aside an idle game with the computer, or refuse."""
    if idle := check_free(tx.db, tx.moment, venue, terms):
        idle.set_aside = True
        MatchChange(tx, idle).save()


def check_free(db: Db, now: Moment, venue: Venue, terms: Terms) -> LiveMatch | None:
    """Raise BusyError unless a match can start in this channel.

    Returns the idle game with the computer that would have to be set aside, if there is one.
    """
    if not (current := match_rows.in_channel(db, venue.channel_id)):
        return None
    idle = clock.turn_seconds(current, now) >= _IDLE
    if current.computer is None or terms.level or not idle:
        raise BusyError(current)
    return current


def check_allowed(db: Db, venue: Venue) -> None:
    """Refuse a channel where the server allows no games, or a thread kept for a tournament."""
    allowed = settings_rows.of_server(db, venue.guild_id).channels
    if allowed and (venue.parent_id or venue.channel_id) not in allowed:
        raise WrongChannelError(allowed)
    if venue.parent_id and tournament_rows.awaits_match(db, venue.guild_id, venue.channel_id):
        raise RefusedError(MatchRefusal.THREAD_RESERVED)
