"""Finding the tournament that a command or a button means."""

import re
from collections.abc import Container
from unicodedata import category, normalize

from bot.matches import RefusedError, Request, Transaction
from bot.model import Venue
from bot.model.tournament import Tournament
from bot.store import Db, tournament_rows
from bot.tournaments.change import TournamentChange
from bot.tournaments.refused import NoTournamentError, TournamentRefusal, WhichTournamentError

_MOST_LISTED = 25
# Spaces, and what Python calls printable though it shows as nothing: fillers, the empty Braille
# cell, and marks that only choose another character's form.
_BLANK = re.compile(
    r"[ \u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\ufffc"
    r"\U0001d159\U000e0100-\U000e01ef]"
)


def folded(name: str) -> str:
    """Reduce a name to what can be seen of it, in one case, so that it can be compared."""
    seen = "".join(
        each
        for each in _BLANK.sub("", normalize("NFKC", name))
        if each.isprintable() or category(each) == "Cn"  # an emoji newer than this Python
    )
    return "" if all(category(each).startswith("M") for each in seen) else seen.casefold()


def in_channel(db: Db, venue: Venue) -> list[Tournament]:
    """List the tournaments of a channel, or of a thread's parent channel."""
    return tournament_rows.latest_in_channel(db, venue.parent_id or venue.channel_id, _MOST_LISTED)


def meant(db: Db, venue: Venue, name: str | None, visible: Container[int]) -> Tournament:
    """Find the tournament named, else this thread's, the channel's only open one, or its latest."""
    if not (here := in_channel(db, venue)):
        channels = (t.venue.channel_id for t in tournament_rows.open_in_server(db, venue.guild_id))
        raise NoTournamentError([each for each in dict.fromkeys(channels) if each in visible])
    if name:
        fitting = [each for each in here if folded(each.name) == folded(name)][:1]
    else:
        still_open = [each for each in here if each.is_open]
        own = venue.parent_id and tournament_rows.with_thread(db, venue.parent_id, venue.channel_id)
        fitting = own or still_open or here[:1]
    if len(fitting) != 1:
        raise WhichTournamentError([each.name for each in fitting or here])
    return fitting[0]


def found(db: Db, request: Request, tournament_id: int) -> Tournament:
    """Load a tournament by its ID. Refuses one that is erased, or of another server."""
    tournament = tournament_rows.by_id(db, tournament_id)
    if not tournament or tournament.venue.guild_id != request.venue.guild_id:
        raise RefusedError(TournamentRefusal.NOT_ON_RECORD)
    return tournament


def changing(tx: Transaction, request: Request, tournament_id: int) -> TournamentChange:
    """Load a tournament to change it. Refuses one that is over."""
    tournament = found(tx.db, request, tournament_id)
    check_open(tournament)
    return TournamentChange(tx, tournament)


def check_open(tournament: Tournament) -> None:
    if not tournament.is_open:
        raise RefusedError(TournamentRefusal.OVER)
