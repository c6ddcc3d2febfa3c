"""Making and answering challenges. A challenge never blocks a channel: only a match does."""

from typing import Literal

from msgspec.structs import replace

from bot.matches import lookup
from bot.matches.lookup import Request
from bot.matches.refused import BusyError, NotYourChallengeError, RefusedError
from bot.matches.start import check_allowed, check_free, start
from bot.matches.transaction import Transaction
from bot.model import AT_ONCE, DAY, DIRECT, HOUR, Challenge, MatchUpdate, Player, Terms, Venue
from bot.rules.actions import Accept, Drop, Refuse, Take
from bot.rules.dice import new_secret
from bot.store import Db, challenge_rows, match_rows

MOST_OPEN = 10
MOST_AN_HOUR = 30  # counting only those that were not accepted
MOST_AN_HOUR_TO_ONE = 5
MOST_WITH_THE_COMPUTER = 3  # in a server: they need nobody's consent, and each holds a channel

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
        raise RefusedError(
            "You cannot challenge yourself. Name a friend, name nobody to ask anyone, or give a"
            " `level` to play the computer."
        )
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
        raise RefusedError("That challenge has expired. Make a new one with `/challenge`.")
    if challenge.status != "held":
        raise RefusedError("You have already made that challenge.")
    challenge.terms, challenge.made_at = replace(challenge.terms, thread=True), tx.moment.unix
    return _open(tx, challenge)


def rematch_terms(db: Db, request: Request, match_id: int) -> tuple[Player, Terms, int | None]:
    """The opponent, the terms, and the opponent's own challenge if they have asked first."""
    live = lookup.finished_match(db, request, match_id)
    if (seat := live.seat_of(request.user_id)) is None:
        raise RefusedError("Only its players can ask for a rematch. Try `/challenge`.")
    other, terms = live.players[1 - seat], replace(live.terms, thread=False)
    if other.user_id is None:
        raise RefusedError("That player is no longer here.")
    here = challenge_rows.open_in(db, request.venue.channel_id)
    same = [c for c in here if replace(c.terms, thread=False) == terms]
    if any(c.is_from(request.user_id) and c.is_to(other.user_id) for c in same):
        raise RefusedError("You have already asked for that rematch.")
    theirs = (c.id for c in same if c.is_from(other.user_id) and c.is_to(request.user_id))
    return Player(other.user_id, other.name), terms, next(theirs, None)


def meant_answer(
    db: Db, request: Request, accepting: bool
) -> type[Accept | Refuse | Take | Drop] | int:
    """What a bare yes or no answers here: an action in the caller's match, or a challenge's ID."""
    user_id, here = request.user_id, challenge_rows.open_in(db, request.venue.channel_id)
    to_them = [challenge for challenge in here if challenge.is_to(user_id)]
    live = match_rows.in_channel(db, request.venue.channel_id)
    if live and (seat := live.seat_of(user_id)) is not None:
        now = live.match.situation
        if live.match.offer:
            return Accept if accepting else Refuse
        if now.doubled and seat == now.to_act and to_them:
            raise RefusedError(
                "Both a double and a challenge are waiting for you here. Use `/take` or `/drop`"
                " for the double, and the challenge's own buttons for that."
            )
        if now.doubled and seat == now.to_act:
            return Take if accepting else Drop
    open_to_all = [c for c in here if accepting and c.is_to(None) and not c.is_from(user_id)]
    if not (fitting := to_them or open_to_all or [c for c in here if c.is_from(user_id)]):
        raise RefusedError("There is no challenge or offer for you here. Try `/challenge`.")
    return fitting[0].id


def acceptable(db: Db, now: float, request: Request, challenge_id: int) -> Challenge:
    """The challenge with the caller as its opponent. Raises RefusedError if they cannot be."""
    challenge = _find(db, now, request, challenge_id)
    if challenge.terms.level:  # the challenger starts it, having now seen the dice's seal
        if not challenge.is_from(request.user_id):
            raise RefusedError("That game is someone else's. Challenge me yourself to play.")
        _check_computer_games(db, request)
    elif challenge.is_from(request.user_id):
        raise RefusedError("That is your own challenge: someone else has to accept it.")
    elif challenge.opponent and not challenge.is_to(request.user_id):
        raise NotYourChallengeError(challenge)
    else:
        challenge.opponent = request.player
    check_allowed(db, challenge.venue)
    challenge.message_id = challenge.message_id or request.message_id
    return challenge


def accept(
    tx: Transaction, request: Request, challenge_id: int, thread_id: int | None
) -> MatchUpdate:
    """Start the match here, for the caller to show, or in its thread, where it is posted."""
    challenge = acceptable(tx.db, tx.moment.unix, request, challenge_id)
    assert challenge.opponent
    venue = challenge.venue
    if thread_id:
        venue = Venue(venue.guild_id, thread_id, venue.channel_id)
    challenge.terms = replace(challenge.terms, thread=bool(thread_id))
    close(tx, challenge, "accepted")
    _withdraw(tx, challenge.venue, request.user_id, challenge.challenger.user_id)  # a crossed one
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
            raise RefusedError("That challenge is yours: use **Withdraw** to take it back.")
        return close(tx, challenge, "withdrawn")
    if own:
        raise RefusedError("Only the player who made that challenge can withdraw it.")
    if not challenge.is_to(request.user_id):
        raise NotYourChallengeError(challenge)
    return close(tx, challenge, "declined")


def close(
    tx: Transaction,
    challenge: Challenge,
    status: Literal["accepted", "declined", "withdrawn", "expired"],
) -> Challenge:
    challenge.status = status
    challenge.post_at = AT_ONCE if challenge.message_id else None
    return save(tx, challenge)


def save(tx: Transaction, challenge: Challenge) -> Challenge:
    challenge_rows.save(tx.db, challenge)
    tx.announce(challenge)
    return challenge


def _open(tx: Transaction, challenge: Challenge) -> Challenge:
    """It replaces any earlier one here between the same two."""
    whom = challenge.opponent.user_id if challenge.opponent else None
    _withdraw(tx, challenge.venue, challenge.challenger.user_id, whom)
    challenge.status, challenge.post_at = "open", tx.moment.unix + _REPLY_SECONDS
    return save(tx, challenge)


def _withdraw(tx: Transaction, venue: Venue, from_id: int | None, to_id: int | None) -> None:
    for challenge in challenge_rows.open_in(tx.db, venue.channel_id):
        if challenge.is_from(from_id) and challenge.is_to(to_id):
            close(tx, challenge, "withdrawn")


def _find(db: Db, now: float, request: Request, challenge_id: int) -> Challenge:
    challenge = challenge_rows.by_id(db, challenge_id)
    if (
        not challenge
        or challenge.venue.channel_id != request.venue.channel_id
        or now >= challenge.expires_at
    ):
        raise RefusedError("That challenge has expired. Make a new one with `/challenge`.")
    if challenge.status != "open":
        raise RefusedError(f"That challenge has already been {challenge.status}.")
    return challenge


def _check_computer_games(db: Db, request: Request) -> None:
    playing = match_rows.open_for(db, request.user_id, request.venue.guild_id)
    if sum(live.computer is not None for live in playing) >= MOST_WITH_THE_COMPUTER:
        raise RefusedError(
            f"You have {MOST_WITH_THE_COMPUTER} games with me under way here, the limit."
            " Finish one first: `/games` lists them."
        )


def _check_limits(db: Db, now: float, request: Request, opponent: Player | None) -> None:
    made = challenge_rows.unaccepted_from(db, request.user_id)
    waiting = [c for c in made if c.status == "open" and now < c.expires_at]
    lately = [c for c in made if now < c.made_at + HOUR]
    same = [c for c in lately if opponent and c.is_to(opponent.user_id) and not c.terms.level]
    if len(waiting) >= MOST_OPEN:
        raise RefusedError(f"You have {MOST_OPEN} challenges open, the limit. Withdraw one first.")
    if len(same) >= MOST_AN_HOUR_TO_ONE:
        raise RefusedError(f"You have asked them {len(same)} times in an hour. Try again later.")
    if len(lately) >= MOST_AN_HOUR:
        raise RefusedError(f"You have made {len(lately)} challenges in an hour. Try again later.")
