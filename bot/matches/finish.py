"""A match's end: results and ratings, in the same transaction as its last action."""

from msgspec.structs import replace

from bot.matches.transaction import Transaction
from bot.model import LiveMatch, Player
from bot.rules import rating
from bot.store import Db, seat_rows, standing_rows
from bot.store.standing_rows import Standing


def finish(tx: Transaction, live: LiveMatch) -> None:
    if live.terms.rated and rating.counts(live.match):
        _rate(tx.db, live)
    for seat in (0, 1):
        seat_rows.record(tx.db, live, seat, tx.moment.unix)


def _rate(db: Db, live: LiveMatch) -> None:
    match = live.match
    both = [_standing(db, live.venue.guild_id, player) for player in live.players]
    winner, loser = both if match.winner == 0 else both[::-1]
    before = winner.rating, loser.rating
    winner.wins += 1
    winner.points += rating.standing_points(match)
    loser.losses += 1
    for seat, standing in enumerate(both):
        change = rating.rating_change(match, *before, standing.experience)
        change *= 1 if standing is winner else -1
        standing.rating += change
        standing.experience += match.situation.length or 1
        standing_rows.save(db, standing)
        live.players[seat] = replace(live.players[seat], rating=standing.rating, change=change)


def _standing(db: Db, guild_id: int, player: Player) -> Standing:
    assert player.user_id is not None, "a player is erased only after their matches end"
    known = standing_rows.get(db, guild_id, player.user_id)
    return (
        replace(known, name=player.name)
        if known
        else Standing(guild_id, player.user_id, player.name)
    )
