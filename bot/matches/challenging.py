"""Making and closing challenges. A challenge never blocks a channel: only a match does."""

from msgspec.structs import replace

from bot.matches import clock, lookup, posts
from bot.matches.lookup import Request
from bot.matches.refused import BusyError, MatchRefusal, RefusedError
from bot.matches.start import check_allowed, check_free
from bot.matches.transaction import Transaction
from bot.model import (
    AT_ONCE,
    DIRECT,
    HOUR,
    MINUTE,
    Challenge,
    Player,
    Terms,
    TimeControl,
    Venue,
)
from bot.model.challenge import Closed
from bot.model.post import ChallengePost, Post
from bot.rules.dice import new_secret
from bot.store import Db, challenge_rows, post_rows

MOST_OPEN = 10
MOST_AN_HOUR = 30  # counting only those that were not accepted
MOST_AN_HOUR_TO_ONE = 5

_USUAL_LEVEL = 2
_FIRST_BOARD_SECONDS = 10
_KEPT_EXPIRED = 10 * MINUTE  # an expired challenge is kept, so that its message can be edited


def against_computer(terms: Terms, bot_id: int) -> tuple[Player, Terms]:
    """Return the computer as an opponent, and the terms as it plays them: unrated, a day a turn."""
    level = terms.level or _USUAL_LEVEL
    return Player(bot_id, ""), replace(terms, rated=False, time=TimeControl(), level=level)


def make(
    tx: Transaction,
    request: Request,
    opponent: Player | None,
    terms: Terms,
    *,
    may_hold: bool,
    answers_id: int | None = None,
) -> Challenge:
    """Make a challenge. In a busy channel it is refused, or held for a thread if `may_hold`."""
    venue, now = request.venue, tx.moment.unix
    if opponent and opponent.user_id == request.user_id:
        raise RefusedError(MatchRefusal.CHALLENGING_ONESELF)
    check_allowed(tx.db, venue)
    _check_limits(tx.db, now, request, opponent)
    terms = replace(terms, rated=terms.rated and venue.guild_id != DIRECT)
    challenge = Challenge(
        request.interaction_id,
        venue,
        terms,
        request.player,
        opponent,
        new_secret(),
        now,
        answers_id=answers_id,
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
    """Return a rematch's opponent and terms, and their challenge's ID if they asked first."""
    live = lookup.finished_match(db, request, match_id)
    if (seat := live.seat_of(request.user_id)) is None:
        raise RefusedError(MatchRefusal.REMATCH_OF_OTHERS)
    # A tournament's clock is not one that a challenge can have.
    time = TimeControl(min(turn for turn in clock.TURN_TIMES if turn >= live.terms.time.turn))
    other, terms = live.players[1 - seat], replace(live.terms, thread=False, time=time)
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
    status: Closed,
    clicked_id: int | None = None,
) -> Challenge:
    """Close a challenge, and have its message edited.

    `clicked_id` is that message's ID, in case it is not recorded yet.
    """
    challenge.status = status
    # Where the bot can only reply, Accept stays a while: another tap brings a lost first board.
    # Nor can an old message be edited there until the tap on it has been answered.
    waits = status in ("accepted", "replaced") and challenge.venue.replies_only
    due = tx.moment.unix + _FIRST_BOARD_SECONDS if waits else AT_ONCE
    for post in post_rows.about(tx.db, ChallengePost, challenge.id):
        posts.outdate(tx, replace(post, message_id=post.message_id or clicked_id), due)
    return save(tx, challenge)


def expire(tx: Transaction, challenge_id: int) -> None:
    """Close a challenge whose day is up, or delete it if it is closed already."""
    if not (challenge := challenge_rows.by_id(tx.db, challenge_id)):
        return
    if challenge.status != "open":
        challenge_rows.remove(tx.db, challenge_id)
        post_rows.remove_all(tx.db, ChallengePost, challenge_id)
    elif tx.moment.unix >= challenge.expires_at:
        close(tx, challenge, "expired")
        challenge_rows.save(tx.db, challenge, due=tx.moment.unix + _KEPT_EXPIRED)


def save(tx: Transaction, challenge: Challenge) -> Challenge:
    challenge_rows.save(tx.db, challenge, due=challenge.expires_at)
    tx.announce(challenge)
    return challenge


def _open(tx: Transaction, challenge: Challenge) -> Challenge:
    """Open a challenge, in place of any earlier one here between the same two players."""
    whom = challenge.opponent.user_id if challenge.opponent else None
    withdraw(tx, challenge.venue, challenge.challenger.user_id, whom)
    challenge.status = "open"
    posts.add_answer(tx, Post(ChallengePost(), challenge.id, challenge.venue))
    return save(tx, challenge)


def withdraw(tx: Transaction, venue: Venue, from_id: int | None, to_id: int | None) -> None:
    """Withdraw any open challenge in this channel from the one user to the other."""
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
