"""Accepting, declining and withdrawing challenges."""

from msgspec.structs import replace

from bot.matches import clock
from bot.matches.challenging import close, make, withdraw
from bot.matches.lookup import Request
from bot.matches.refused import MatchRefusal, NotYourChallengeError, RefusedError
from bot.matches.start import check_allowed, start
from bot.matches.transaction import Transaction
from bot.model import Challenge, MatchUpdate, Venue
from bot.rules.actions import Accept, Drop, Refuse, Take
from bot.store import Db, challenge_rows, match_rows

MOST_WITH_THE_COMPUTER = 3  # for one player in a server, since each game takes up a channel
_ANSWERED = {
    "accepted": MatchRefusal.CHALLENGE_ACCEPTED,
    "declined": MatchRefusal.CHALLENGE_DECLINED,
    "withdrawn": MatchRefusal.CHALLENGE_WITHDRAWN,
    "replaced": MatchRefusal.CHALLENGE_REPLACED,
}


def meant_answer(
    db: Db, request: Request, accepting: bool
) -> type[Accept | Refuse | Take | Drop] | int:
    """Find what `/accept` or `/decline` means here: an action in a match, or a challenge's ID."""
    user_id, here = request.user_id, challenge_rows.open_in(db, request.venue.channel_id)
    to_them = [challenge for challenge in here if challenge.is_to(user_id)]
    live = match_rows.in_channel(db, request.venue.channel_id)
    if live and (seat := live.seat_of(user_id)) is not None:
        now = live.match.situation
        if live.match.offer:
            return Accept if accepting else Refuse
        if now.doubled and seat == now.to_act and to_them:
            raise RefusedError(MatchRefusal.DOUBLE_AND_CHALLENGE)
        if now.doubled and seat == now.to_act:
            return Take if accepting else Drop
    open_to_all = [c for c in here if accepting and c.is_to(None) and not c.is_from(user_id)]
    if not (fitting := to_them or open_to_all or [c for c in here if c.is_from(user_id)]):
        raise RefusedError(MatchRefusal.NOTHING_TO_ANSWER)
    return fitting[0].id


def acceptable(db: Db, now: float, request: Request, challenge_id: int) -> Challenge:
    """Return the challenge with the caller as its opponent, or refuse if they cannot be that."""
    challenge = _find(db, now, request, challenge_id)
    if challenge.terms.level:  # the challenger starts it, having now seen the dice's seal
        if not challenge.is_from(request.user_id):
            raise RefusedError(MatchRefusal.NOT_YOUR_COMPUTER_GAME)
        _check_computer_games(db, request)
    elif challenge.is_from(request.user_id):
        raise RefusedError(MatchRefusal.ACCEPTING_OWN_CHALLENGE)
    elif challenge.opponent and not challenge.is_to(request.user_id):
        raise NotYourChallengeError(challenge)
    else:
        challenge.opponent = request.player
    check_allowed(db, challenge.venue)
    return challenge


def is_too_old_to_begin(challenge: Challenge, now: float) -> bool:
    """Whether its turns are so short that its challenger could lose before noticing the match."""
    window = clock.ready_window(challenge.terms.time)
    return window is not None and now > challenge.made_at + window


def challenge_in_return(
    tx: Transaction, request: Request, challenge_id: int, in_thread: bool
) -> Challenge:
    """Accept a challenge that is too old to begin, by putting the same terms to its challenger.

    A challenge to anyone stays open, since its challenger has yet to agree to this opponent.
    """
    now = tx.moment.unix
    accepted = acceptable(tx.db, now, request, challenge_id)
    for own in challenge_rows.open_in(tx.db, request.venue.channel_id):
        is_same = own.is_from(request.user_id) and own.is_to(accepted.challenger.user_id)
        if is_same and own.answers_id and not is_too_old_to_begin(own, now):
            raise RefusedError(MatchRefusal.AWAITING_CHALLENGER)
    if _find(tx.db, now, request, challenge_id).opponent:
        close(tx, accepted, "replaced")
    _withdraw_what_it_answers(tx, accepted)
    terms = replace(accepted.terms, thread=in_thread)
    return make(tx, request, accepted.challenger, terms, may_hold=False, answers_id=challenge_id)


def accept(
    tx: Transaction, request: Request, challenge_id: int, thread_id: int | None
) -> MatchUpdate:
    """Start a challenge's match. The caller shows its first board, unless it is in a thread."""
    challenge = acceptable(tx.db, tx.moment.unix, request, challenge_id)
    assert challenge.opponent
    venue = challenge.venue
    if thread_id:
        venue = Venue(venue.guild_id, thread_id, venue.channel_id)
    challenge.terms = replace(challenge.terms, thread=bool(thread_id))
    close(tx, challenge, "accepted", request.message_id)
    withdraw(tx, challenge.venue, request.user_id, challenge.challenger.user_id)  # if they made one
    _withdraw_what_it_answers(tx, challenge)
    players = [challenge.challenger, challenge.opponent]
    change = start(tx, request.interaction_id, challenge.terms, venue, players, challenge.secret)
    return change.save(caller_shows=not thread_id)


def call_off(
    tx: Transaction, request: Request, challenge_id: int, own: bool | None = None
) -> Challenge:
    """Withdraw one's `own` challenge, or decline another's. With None, whichever it is."""
    challenge = _find(tx.db, tx.moment.unix, request, challenge_id)
    if challenge.is_from(request.user_id):
        if own is False:
            raise RefusedError(MatchRefusal.DECLINING_OWN_CHALLENGE)
        return close(tx, challenge, "withdrawn")
    if own:
        raise RefusedError(MatchRefusal.NOT_THE_CHALLENGER)
    if not challenge.is_to(request.user_id):
        raise NotYourChallengeError(challenge)
    return close(tx, challenge, "declined")


def _withdraw_what_it_answers(tx: Transaction, accepted: Challenge) -> None:
    """Withdraw a challenge to anyone, once its maker accepts a challenge in return for it."""
    answered = challenge_rows.by_id(tx.db, accepted.answers_id or 0)
    if answered and answered.status == "open":
        close(tx, answered, "withdrawn")


def _find(db: Db, now: float, request: Request, challenge_id: int) -> Challenge:
    """Load a challenge of this channel, or refuse if it is no longer open."""
    challenge = challenge_rows.by_id(db, challenge_id)
    if (
        not challenge
        or challenge.venue.channel_id != request.venue.channel_id
        or now >= challenge.expires_at
    ):
        raise RefusedError(MatchRefusal.CHALLENGE_EXPIRED)
    if challenge.status != "open":
        raise RefusedError(_ANSWERED.get(challenge.status, MatchRefusal.CHALLENGE_EXPIRED))
    return challenge


def _check_computer_games(db: Db, request: Request) -> None:
    playing = match_rows.open_for(db, request.user_id, request.venue.guild_id)
    if sum(live.computer is not None for live in playing) >= MOST_WITH_THE_COMPUTER:
        raise RefusedError(MatchRefusal.TOO_MANY_COMPUTER_GAMES)
