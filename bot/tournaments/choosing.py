"""Which tournament a command or a button means."""

from dataclasses import dataclass
from unicodedata import normalize

from bot.matches import RefusedError, Request, Transaction
from bot.model import Venue
from bot.model.tournament import Tournament
from bot.store import Db, tournament_rows
from bot.tournaments.change import TournamentChange

_MOST_LISTED = 25


@dataclass(eq=False)
class NoTournamentError(RefusedError):
    """There is none in this channel."""

    elsewhere: list[int]  # the channels of the server that have an open one


@dataclass(eq=False)
class WhichTournamentError(RefusedError):
    """The name fits none of this channel's, or without a name several would do."""

    names: list[str]


def folded(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())


def in_channel(db: Db, venue: Venue) -> list[Tournament]:
    """A thread counts as its channel."""
    return tournament_rows.latest_in_channel(db, venue.parent_id or venue.channel_id, _MOST_LISTED)


def meant(db: Db, venue: Venue, name: str | None) -> Tournament:
    """The one named, or this thread's, or the channel's only open one, or else its latest."""
    if not (here := in_channel(db, venue)):
        others = tournament_rows.open_in_server(db, venue.guild_id)
        raise NoTournamentError(list({each.venue.channel_id: None for each in others}))
    if name:
        fitting = [each for each in here if folded(each.name) == folded(name)][:1]
    else:
        still_open = [each for each in here if each.is_open]
        own = [t for t in here for each in t.appointments if each.header_id == venue.channel_id]
        fitting = own or still_open or here[:1]
    if len(fitting) != 1:
        raise WhichTournamentError([each.name for each in fitting or here])
    return fitting[0]


def found(db: Db, request: Request, tournament_id: int) -> Tournament:
    tournament = tournament_rows.by_id(db, tournament_id)
    if not tournament or tournament.venue.guild_id != request.venue.guild_id:
        raise RefusedError("That tournament is not on record here.")
    return tournament


def changing(tx: Transaction, request: Request, tournament_id: int) -> TournamentChange:
    """Raises RefusedError unless it is still open."""
    tournament = found(tx.db, request, tournament_id)
    check_open(tournament)
    return TournamentChange(tx, tournament)


def check_open(tournament: Tournament) -> None:
    if not tournament.is_open:
        raise RefusedError("That tournament is over. `/tournament create` makes a new one.")
