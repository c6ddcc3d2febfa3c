"""Making and answering challenges. A challenge never blocks a channel: only a match does."""

from msgspec.structs import replace

from bot.rules import Match
from bot.rules.dice import new_secret
from bot.store import Db, challenges, matches, settings
from bot.store.records import DAY, HOUR, Challenge, Player, Table, Terms, Venue
from bot.tables.errors import BusyError, RefusedError
from bot.tables.finding import Request
from bot.tables.sitting import Moment, Sitting

LIFETIME = DAY
MOST_OPEN = 10
MOST_AN_HOUR = 30  # counting only those that were not accepted
MOST_AN_HOUR_TO_ONE = 5
MOST_WITH_THE_COMPUTER = 3  # in a server: they need nobody's consent, and each holds a channel


def make(
    db: Db, moment: Moment, request: Request, opponent: Player | None, terms: Terms
) -> Challenge:
    venue = request.venue
    if opponent and opponent.user_id == request.user_id:
        raise RefusedError("You cannot challenge yourself. Name a friend, or nobody to ask anyone.")
    check_allowed(db, venue)
    if not terms.thread:
        check_free(db, venue)
    _check_limits(db, moment.now, request, opponent)
    challenge = Challenge(0, venue, terms, request.player, opponent, new_secret(), moment.now)
    challenges.save(db, challenge)
    return challenge


def rematch(
    db: Db, moment: Moment, request: Request, opponent: Player | None, terms: Terms
) -> Challenge:
    """Like `make`, but a double tap asks only once."""
    if between(db, request.venue, request.player, opponent, terms):
        raise RefusedError("You have already asked for that rematch.")
    return make(db, moment, request, opponent, terms)


def between(
    db: Db, venue: Venue, challenger: Player, opponent: Player | None, terms: Terms
) -> Challenge | None:
    """The open challenge here from one of these to the other, on these terms."""
    wanted = challenger.user_id, opponent and opponent.user_id, terms
    for found in challenges.open_in(db, venue.channel_id):
        if (
            found.challenger.user_id,
            found.opponent and found.opponent.user_id,
            found.terms,
        ) == wanted:
            return found
    return None


def note_message(db: Db, challenge_id: int, message_id: int) -> None:
    if challenge := challenges.by_id(db, challenge_id):
        challenge.message_id = message_id
        challenges.save(db, challenge)


def find(db: Db, now: float, request: Request, challenge_id: int | None) -> Challenge:
    """The open challenge with this ID, or else the one here that the caller would accept."""
    challenge = challenges.by_id(db, challenge_id or _likeliest(db, request, accepting=True))
    if not challenge or now >= challenge.made + LIFETIME:
        raise RefusedError("That challenge has expired. Make a new one with `/challenge`.")
    if challenge.status != "open":
        raise RefusedError(f"That challenge has already been {challenge.status}.")
    return challenge


def accept(
    db: Db, moment: Moment, request: Request, challenge_id: int | None, thread: bool
) -> tuple[Challenge, Table]:
    challenge = find(db, moment.now, request, challenge_id)
    terms = replace(challenge.terms, thread=thread or challenge.terms.thread)
    own = challenge.challenger.user_id == request.user_id
    if terms.level:  # the challenger starts it, having now seen the dice's seal
        if not own:
            raise RefusedError("That game is someone else's. Challenge me yourself to play.")
        _check_computer_games(db, request)
    elif own:
        raise RefusedError("That is your own challenge: someone else has to accept it.")
    elif challenge.opponent and challenge.opponent.user_id != request.user_id:
        raise RefusedError(f"That challenge is for <@{challenge.opponent.user_id}>.")
    else:
        challenge.opponent = request.player
    assert challenge.opponent
    check_allowed(db, challenge.venue)
    venue = _thread_for(challenge) if terms.thread else challenge.venue
    check_free(db, venue)
    challenge.status = "accepted"
    challenges.save(db, challenge)

    players = [challenge.challenger, challenge.opponent]
    table = Table(0, terms, venue, challenge.secret, Match.to(terms.length), players)
    table.tally.seed = request.interaction_id
    matches.create(db, table)
    sitting = Sitting(db, table, moment)
    sitting.play(sitting.opening())
    return challenge, sitting.save()


def decline(db: Db, moment: Moment, request: Request, challenge_id: int | None) -> Challenge:
    """Decline a challenge or, for its challenger, withdraw it."""
    challenge_id = challenge_id or _likeliest(db, request, accepting=False)
    challenge = find(db, moment.now, request, challenge_id)
    if challenge.challenger.user_id == request.user_id:
        challenge.status = "withdrawn"
    elif challenge.opponent and challenge.opponent.user_id == request.user_id:
        challenge.status = "declined"
    else:
        raise RefusedError("Only its challenger, or the player that it names, can call that off.")
    challenges.save(db, challenge)
    return challenge


def expire(db: Db, moment: Moment) -> list[Challenge]:
    """Remove the challenges whose day is up, and return those that nobody had answered."""
    removed = challenges.remove_until(db, moment.now - LIFETIME)
    return [replace(old, status="expired") for old in removed if old.status == "open"]


def check_free(db: Db, venue: Venue) -> None:
    if table := matches.in_channel(db, venue.channel_id):
        raise BusyError(table)


def check_allowed(db: Db, venue: Venue) -> None:
    allowed = settings.of_server(db, venue.guild_id).channels
    if allowed and (venue.parent_id or venue.channel_id) not in allowed:
        listed = ", ".join(f"<#{channel_id}>" for channel_id in allowed)
        raise RefusedError(f"This server plays backgammon only in {listed}.")


def _likeliest(db: Db, request: Request, accepting: bool) -> int:
    """The newest challenge here to the caller; failing that, the newest that they could answer."""

    def fit(challenge: Challenge) -> tuple[bool, bool, bool]:
        own, opponent = challenge.challenger.user_id == request.user_id, challenge.opponent
        to_them = opponent is not None and opponent.user_id == request.user_id
        return to_them, accepting and not opponent and not own, own

    if not (here := challenges.open_in(db, request.venue.channel_id)):
        raise RefusedError("There is no challenge or offer for you here. Try `/challenge`.")
    return max(here, key=fit).id


def _check_computer_games(db: Db, request: Request) -> None:
    playing = matches.open_for(db, request.user_id, request.venue.guild_id)
    if sum(table.computer is not None for table in playing) >= MOST_WITH_THE_COMPUTER:
        raise RefusedError(
            f"You have {MOST_WITH_THE_COMPUTER} games with me under way here, the limit."
            " Finish one first: `/games` lists them."
        )


def _check_limits(db: Db, now: float, request: Request, opponent: Player | None) -> None:
    made = challenges.unaccepted_from(db, request.user_id)
    waiting = [c for c in made if c.status == "open" and now < c.made + LIFETIME]
    lately = [c for c in made if now < c.made + HOUR]
    same = [c for c in lately if opponent and c.opponent and c.opponent.user_id == opponent.user_id]
    if len(waiting) >= MOST_OPEN:
        raise RefusedError(f"You have {MOST_OPEN} challenges open, the limit. Withdraw one first.")
    if len(same) >= MOST_AN_HOUR_TO_ONE:
        raise RefusedError(f"You have asked them {len(same)} times in an hour. Try again later.")
    if len(lately) >= MOST_AN_HOUR:
        raise RefusedError(f"You have made {len(lately)} challenges in an hour. Try again later.")


def _thread_for(challenge: Challenge) -> Venue:
    # A thread started from a message takes that message's ID, so the match can be committed to
    # it before it exists.
    if not challenge.message_id:
        raise RefusedError("That challenge is still being posted. Try again in a moment.")
    venue = challenge.venue
    return Venue(venue.guild_id, challenge.message_id, venue.channel_id, unopened=True)
