"""Making challenges. A challenge never blocks a channel: only a match does."""

from typing import Literal

from msgspec.structs import replace

from bot.matches import lookup
from bot.matches.lookup import Request
from bot.matches.refused import BusyError, MatchRefusal, RefusedError
from bot.matches.start import check_allowed, check_free
from bot.matches.transaction import Transaction
from bot.model import AT_ONCE, DAY, DIRECT, HOUR, Challenge, Player, Terms, Venue
from bot.rules.dice import new_secret
from bot.store import Db, challenge_rows

MOST_OPEN = 10
MOST_AN_HOUR = 30  # counting only those that were not accepted
MOST_AN_HOUR_TO_ONE = 5

_USUAL_LEVEL = 2
_REPLY_SECONDS = 10  # after which a challenge whose reply was never noted is posted


def against_computer(terms: Terms, bot_id: int) -> tuple[Player, Terms]:
    level = terms.level or _USUAL_LEVEL
    return Player(bot_id, "Computer"), replace(terms, rated=False, pace=DAY, level=level)


def make(
    tx: Transaction, request: Request, opponent: Player | None, terms: Terms, *, may_hold: bool
) -> Challenge:
    """With `may_hold`, a challenge in a busy channel is held for a thread instead of refused."""
    venue, now = request.venue, tx.moment.unix
    if opponent and opponent.user_id == request.user_id:
        raise RefusedError(MatchRefusal.CHALLENGING_ONESELF)
    check_allowed(tx.db, venue)
    _check_limits(tx.db, now, request, opponent)
    terms = replace(terms, rated=terms.rated and venue.guild_id != DIRECT)
    challenge = Challenge(
        request.interaction_id, venue, terms, request.player, opponent, new_secret(), now
    )
    try:
        if not terms.thread:
            check_free(tx.db, tx.moment, venue, terms)
    except BusyError:
        if not may_hold:
            raise
        challenge.status = "held"
        return save(tx, challenge)
    return _open(tx, challenge)


def move_to_thread(tx: Transaction, request: Request, challenge_id: int) -> Challenge:
    """Open a held challenge, for a match in a thread."""
    challenge = challenge_rows.by_id(tx.db, challenge_id)
    if not challenge or not challenge.is_from(request.user_id):
        raise RefusedError(MatchRefusal.CHALLENGE_EXPIRED)
    if challenge.status != "held":
        raise RefusedError(MatchRefusal.CHALLENGE_ALREADY_MADE)
    challenge.terms, challenge.made_at = replace(challenge.terms, thread=True), tx.moment.unix
    return _open(tx, challenge)


def rematch_terms(db: Db, request: Request, match_id: int) -> tuple[Player, Terms, int | None]:
    """The opponent, the terms, and the opponent's own challenge if they have asked first."""
    live = lookup.finished_match(db, request, match_id)
    if (seat := live.seat_of(request.user_id)) is None:
        raise RefusedError(MatchRefusal.REMATCH_OF_OTHERS)
    other, terms = live.players[1 - seat], replace(live.terms, thread=False)
    if other.user_id is None:
        raise RefusedError(MatchRefusal.OPPONENT_ERASED)
    here = challenge_rows.open_in(db, request.venue.channel_id)
    same = [c for c in here if replace(c.terms, thread=False) == terms]
    if any(c.is_from(request.user_id) and c.is_to(other.user_id) for c in same):
        raise RefusedError(MatchRefusal.REMATCH_ALREADY_ASKED)
    theirs = (c.id for c in same if c.is_from(other.user_id) and c.is_to(request.user_id))
    return Player(other.user_id, other.name), terms, next(theirs, None)


def close(
    tx: Transaction,
    challenge: Challenge,
    status: Literal["accepted", "declined", "withdrawn", "expired"],
) -> Challenge:
    challenge.status = status
    challenge.post_at = AT_ONCE if challenge.message_id else None
    if challenge.message_id and status == "accepted" and challenge.venue.replies_only:
        # If the first board is lost, only another tap on Accept can bring it.
        challenge.post_at = tx.moment.unix + _REPLY_SECONDS
    return save(tx, challenge)


def save(tx: Transaction, challenge: Challenge) -> Challenge:
    challenge_rows.save(tx.db, challenge)
    tx.announce(challenge)
    return challenge


def _open(tx: Transaction, challenge: Challenge) -> Challenge:
    """It replaces any earlier one here between the same two."""
    whom = challenge.opponent.user_id if challenge.opponent else None
    withdraw(tx, challenge.venue, challenge.challenger.user_id, whom)
    challenge.status, challenge.post_at = "open", tx.moment.unix + _REPLY_SECONDS
    return save(tx, challenge)


def withdraw(tx: Transaction, venue: Venue, from_id: int | None, to_id: int | None) -> None:
    for challenge in challenge_rows.open_in(tx.db, venue.channel_id):
        if challenge.is_from(from_id) and challenge.is_to(to_id):
            close(tx, challenge, "withdrawn")


def _check_limits(db: Db, now: float, request: Request, opponent: Player | None) -> None:
    made = challenge_rows.unaccepted_from(db, request.user_id)
    waiting = [c for c in made if c.status == "open" and now < c.expires_at]
    lately = [c for c in made if now < c.made_at + HOUR]
    same = [c for c in lately if opponent and c.is_to(opponent.user_id) and not c.terms.level]
    if len(waiting) >= MOST_OPEN:
        raise RefusedError(MatchRefusal.TOO_MANY_OPEN_CHALLENGES)
    if len(same) >= MOST_AN_HOUR_TO_ONE:
        raise RefusedError(MatchRefusal.TOO_MANY_TO_ONE_PLAYER)
    if len(lately) >= MOST_AN_HOUR:
        raise RefusedError(MatchRefusal.TOO_MANY_IN_AN_HOUR)
