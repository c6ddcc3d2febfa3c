"""Recording a match's result and ratings, and telling beforehand what a win would count for."""

from msgspec.structs import replace

from bot.matches.transaction import Transaction
from bot.model import LiveMatch, Stage
from bot.model.outbox import ShortWin
from bot.rules import Seat, rating
from bot.rules.actions import Accept, Forfeit
from bot.store import Db, seat_rows, standing_rows


def finish(tx: Transaction, live: LiveMatch) -> None:
    for seat in (0, 1):
        seat_rows.record(tx.db, live, seat, tx.moment.unix)
    if live.terms.rated and live.match.winner is not None and rating.counts(live.match):
        _rate(tx.db, live, live.match.winner)
        standing_rows.count_result(tx.db, live)
        names = {player.user_id: player.name for player in live.players if player.user_id}
        standing_rows.rename(tx.db, live.venue.guild_id, names)


def short_wins(db: Db, live: LiveMatch) -> list[ShortWin]:
    """List the wins on offer, by a resignation or a claim, that would not count in full."""
    match = live.match
    if match.over or not live.terms.rated:
        return []
    endings: list[Accept | Forfeit] = [Accept(match.awaited)] if match.offer else []
    if live.clock.stage is Stage.LATE:
        endings.append(Forfeit(match.situation.to_act, "time"))
    found = []
    for ending in endings:
        ended = replace(live, match=match.after(ending))
        winner = ended.match.winner
        if winner is not None and (worth := _worth(db, ended, winner)).shortfall:
            found.append(ShortWin(winner, isinstance(ending, Forfeit), worth))
    return found


def _rate(db: Db, live: LiveMatch, winner: Seat) -> None:
    """Work out both players' new ratings, and record them with their seats."""
    worth = _worth(db, live, winner)
    both = [standing_rows.get_or_new(db, live.venue.guild_id, player) for player in live.players]
    ratings = both[winner].rating, both[1 - winner].rating
    for seat, standing in enumerate(both):
        won = seat == winner
        points = worth.points if won else worth.stake
        change = rating.rating_change(live.terms.length, points, *ratings, standing.experience)
        change *= 1 if won else -1
        live.players[seat] = replace(
            live.players[seat],
            rating=standing.rating + change,
            change=change,
            points=points,
            shortfall=worth.shortfall if won else None,
        )
        # Only the winner's allowance is used, but a game that is played out renews both.
        seat_rows.record_rating(db, live, seat, worth.used if won or worth.used is None else 0)


def _worth(db: Db, live: LiveMatch, winner: Seat) -> rating.Worth:
    """Work out what a win counts for, given how much of their allowance the winner has used."""
    if not (worth := rating.worth(live.match)).used:
        return worth
    # Its use is counted two ways, and the larger applies: against this opponent, so that real
    # games with others renew nothing, and against anyone, so that a new account brings no more.
    uses = (
        seat_rows.allowance_uses(db, live.venue.guild_id, live.players[winner], opponent)
        for opponent in (live.players[1 - winner], None)
    )
    return rating.worth(live.match, max(map(rating.allowance_used, uses)))
