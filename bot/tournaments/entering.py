"""Making a tournament, and coming into it or going out of it."""

from bot.matches import RefusedError, Request, Transaction
from bot.matches.start import check_allowed
from bot.model import ERASED_NAME, Player, Terms
from bot.model.crosstable import Crosstable, Format, Seed
from bot.model.tournament import Notice, Status, Topic, Tournament
from bot.store import tournament_rows
from bot.tournaments import round_times
from bot.tournaments.change import TournamentChange
from bot.tournaments.choosing import changing, folded
from bot.tournaments.pairing import MOST_PLAYERS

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
    check_allowed(tx.db, request.venue)
    _check_room(tournament_rows.open_in_server(tx.db, request.venue.guild_id), request, name)
    crosstable = Crosstable(format, 0)
    crosstable.widest_margin = terms.length or crosstable.widest_margin
    tournament = Tournament(
        request.interaction_id,
        " ".join(name.split()),
        request.venue,
        request.player,
        terms,
        round_time or round_times.usual_round_time(terms),
        sign_up_ends=tx.moment.uptime + (start_in or round_times.LONGEST_SIGN_UP),
        starts_itself=bool(start_in),
        crosstable=crosstable,
    )
    return TournamentChange(tx, tournament).save()


def _check_room(others: list[Tournament], request: Request, name: str) -> None:
    if not any(character.isprintable() for character in folded(name).replace(" ", "")):
        raise RefusedError("A tournament needs a name that can be read.")
    if any(folded(other.name) == folded(name) for other in others):
        raise RefusedError("This server has an open tournament of that name. Choose another.")
    if sum(other.organiser.user_id == request.user_id for other in others) >= MOST_FOR_A_MEMBER:
        raise RefusedError(
            f"You organise {MOST_FOR_A_MEMBER} open tournaments here, which is the limit."
            " Let one finish, or end it with `/tournament call-off`."
        )
    if len(others) >= MOST_FOR_A_SERVER:
        raise RefusedError(
            f"This server has {MOST_FOR_A_SERVER} open tournaments, which is the limit."
            " Wait for one to finish."
        )


def join(tx: Transaction, request: Request, tournament_id: int) -> Tournament:
    change = changing(tx, request, tournament_id)
    tournament = change.tournament
    if tournament.seed_of(request.user_id) is not None:
        raise RefusedError("You have already joined this tournament.")
    if tournament.status is not Status.SIGN_UP:
        raise RefusedError("This tournament has started, so it is too late to join.")
    if request.user_id in tournament.barred:
        raise RefusedError("You were removed from this tournament, so you cannot join it again.")
    if len(tournament.players) >= (most := MOST_PLAYERS[tournament.crosstable.format]):
        raise RefusedError(f"This tournament is full: it takes {most} players.")
    tournament.players.append(request.player)
    change.revise()
    return change.save()


def withdraw(tx: Transaction, request: Request, tournament_id: int, warned: bool) -> bool:
    """Returns False, and does nothing, if it has started and the player is yet to be `warned`."""
    change = changing(tx, request, tournament_id)
    if (seed := change.seed_still_in(request.user_id)) is None:
        raise RefusedError("You are not in this tournament, so there is nothing to leave.")
    if change.tournament.status is Status.RUNNING and not warned:
        return False
    _leave(change, seed)
    change.save()
    return True


def forget(tx: Transaction, user_id: int) -> None:
    """Withdraw a user from every tournament, and put "Former player" wherever one names them."""

    def erased(player: Player) -> Player:
        return Player(None, ERASED_NAME) if player.user_id == user_id else player

    for tournament in tournament_rows.naming(tx.db, user_id):
        change = TournamentChange(tx, tournament)
        if (seed := change.seed_still_in(user_id)) is not None:
            _leave(change, seed)
        tournament.organiser = erased(tournament.organiser)
        tournament.players = [erased(player) for player in tournament.players]
        tournament.barred = [barred for barred in tournament.barred if barred != user_id]
        for notice in tournament.posting.notices:
            notice.about = notice.about and erased(notice.about)
            notice.by = notice.by and erased(notice.by)
        change.revise()
        change.save()


def _leave(change: TournamentChange, seed: Seed) -> None:
    if change.tournament.status is Status.RUNNING:
        change.notify(Notice(Topic.WITHDREW, about=change.tournament.players[seed]))
    change.take_out(seed, "conceded")
