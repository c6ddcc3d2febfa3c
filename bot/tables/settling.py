"""A match's end: results and ratings, in the same transaction as its last action."""

from msgspec.structs import replace

from bot.rules import rating
from bot.store import Db, results, standings
from bot.store.records import Player, Table
from bot.store.standings import Standing


def settle(db: Db, table: Table, ended_at: float) -> None:
    if table.terms.rated and rating.counts(table.match):
        _rate(db, table)
    for seat in (0, 1):
        results.record(db, table, seat, ended_at)


def _rate(db: Db, table: Table) -> None:
    match = table.match
    both = [_standing(db, table.venue.guild_id, player) for player in table.players]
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
        standings.save(db, standing)
        table.players[seat] = replace(table.players[seat], rating=standing.rating, change=change)


def _standing(db: Db, guild_id: int, player: Player) -> Standing:
    assert player.user_id is not None, "a player is erased only after their matches end"
    known = standings.get(db, guild_id, player.user_id)
    return (
        replace(known, name=player.name)
        if known
        else Standing(guild_id, player.user_id, player.name)
    )
