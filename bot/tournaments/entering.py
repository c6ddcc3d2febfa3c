"""Creating a tournament, joining it and leaving it."""

from msgspec.structs import replace

from bot.matches import RefusedError, Request, Transaction
from bot.matches.start import check_allowed
from bot.model import ERASED, Player, Terms
from bot.model.player import fingerprint
from bot.model.post import Notice, Topic
from bot.model.tournament import Crosstable, Format, Seed, Status, Tournament
from bot.store import tournament_rows
from bot.tournaments import times
from bot.tournaments.change import TournamentChange
from bot.tournaments.choosing import changing, folded
from bot.tournaments.pairing import MOST_PLAYERS, seed_still_in
from bot.tournaments.refused import FullError, TournamentRefusal

MOST_FOR_A_MEMBER = 2  # open tournaments that one member organises in a server
MOST_FOR_A_SERVER = 5


def create(
    tx: Transaction,
    request: Request,
    name: str,
    format: Format,
    terms: Terms,
    round_time: int | None,
    start_in: int | None,
) -> Tournament:
    """Open a tournament for sign-up. A `round_time` sets the clock so that a match fits into it."""
    check_allowed(tx.db, request.venue)
    asked = terms.time.turn
    terms = replace(terms, time=times.time_control(asked, terms.length, round_time))
    if times.average_turn(terms) < times.SHORTEST_AVERAGE_TURN:
        raise RefusedError(TournamentRefusal.ROUND_TOO_SHORT)
    _check_room(tournament_rows.open_in_server(tx.db, request.venue.guild_id), request, name)
    crosstable = Crosstable(format, 0)
    crosstable.widest_margin = terms.length or crosstable.widest_margin
    tournament = Tournament(
        request.interaction_id,
        " ".join(name.split()),
        request.venue,
        request.player,
        terms,
        round_time or times.usual_ready_time(asked),
        sign_up_ends=tx.moment.uptime + (start_in or times.LONGEST_SIGN_UP),
        starts_itself=bool(start_in),
        crosstable=crosstable,
    )
    change = TournamentChange(tx, tournament)
    change.outdates_overview = True
    return change.save()


def _check_room(others: list[Tournament], request: Request, name: str) -> None:
    """Refuse a name that is unreadable or taken, or one open tournament too many."""
    if not folded(name):
        raise RefusedError(TournamentRefusal.UNREADABLE_NAME)
    if any(folded(other.name) == folded(name) for other in others):
        raise RefusedError(TournamentRefusal.NAME_TAKEN)
    if sum(other.organiser.user_id == request.user_id for other in others) >= MOST_FOR_A_MEMBER:
        raise RefusedError(TournamentRefusal.TOO_MANY_FOR_MEMBER)
    if len(others) >= MOST_FOR_A_SERVER:
        raise RefusedError(TournamentRefusal.TOO_MANY_FOR_SERVER)


def join(tx: Transaction, request: Request, tournament_id: int) -> Tournament:
    change = changing(tx, request, tournament_id)
    tournament = change.tournament
    if tournament.seed_of(request.user_id) is not None:
        raise RefusedError(TournamentRefusal.ALREADY_JOINED)
    if tournament.status is not Status.SIGN_UP:
        raise RefusedError(TournamentRefusal.TOO_LATE_TO_JOIN)
    if fingerprint(tournament.id, request.user_id) in tournament.barred:
        raise RefusedError(TournamentRefusal.BARRED)
    if len(tournament.players) >= (most := MOST_PLAYERS[tournament.crosstable.format]):
        raise FullError(most)
    tournament.players.append(request.player)
    change.outdates_overview = True
    return change.save()


def withdraw(tx: Transaction, request: Request, tournament_id: int, warned: bool) -> bool:
    """Take the caller out. Once play has begun they must be `warned`, or this returns False."""
    change = changing(tx, request, tournament_id)
    if (seed := seed_still_in(change.tournament, request.user_id)) is None:
        raise RefusedError(TournamentRefusal.NOTHING_TO_LEAVE)
    if leaves := warned or change.tournament.status is not Status.RUNNING:
        _leave(change, seed)
    change.save()
    return leaves


def forget(tx: Transaction, user_id: int) -> None:
    """Withdraw a user from every tournament, and erase their name wherever one has it."""

    def erased(player: Player) -> Player:
        return ERASED if player.user_id == user_id else player

    for tournament in tournament_rows.naming(tx.db, user_id):
        change = TournamentChange(tx, tournament)
        if (seed := seed_still_in(change.tournament, user_id)) is not None:
            _leave(change, seed)
        tournament.organiser = erased(tournament.organiser)
        tournament.players = [erased(player) for player in tournament.players]
        change.outdates_overview = True
        change.save()


def _leave(change: TournamentChange, seed: Seed) -> None:
    if change.tournament.status is Status.RUNNING:
        change.notify(Notice(Topic.WITHDREW, about=change.tournament.players[seed]))
    change.take_out(seed, "conceded")
