"""A tournament running itself: its start, its deadlines, each new pairing, and its champion."""

from collections.abc import Container

from bot.matches import Transaction
from bot.model import MINUTE
from bot.model.crosstable import Crosstable, Format, Outcome, Pairing
from bot.model.tournament import Appointment, Notice, Status, Topic, Tournament
from bot.rules.dice import new_secret
from bot.store import standing_rows, title_rows
from bot.tournaments import appointments, pairing
from bot.tournaments.change import TournamentChange


def begin(change: TournamentChange) -> None:
    """Seed the players by rating. Equal ones keep the order in which they joined."""
    tournament, db = change.tournament, change.tx.db
    guild_id = tournament.venue.guild_id
    tournament.players.sort(
        key=lambda each: -standing_rows.rating_of(db, guild_id, each.user_id or 0)
    )
    tournament.crosstable.size, tournament.barred = len(tournament.players), []
    tournament.status, tournament.needs_pairing = Status.RUNNING, True
    change.revise()


def keep_time(
    tx: Transaction, tournament_id: int, servers_down: Container[int]
) -> Tournament | None:
    """Take its results and act on what is due. None if it is erased, or its server is down."""
    if not (change := TournamentChange.of(tx, tournament_id)):
        return None
    tournament = change.tournament
    if tournament.venue.guild_id in servers_down:
        change.save(not_before=tx.moment.uptime + MINUTE)
        return None
    if tournament.status is Status.SIGN_UP and tx.moment.uptime >= tournament.sign_up_ends:
        if tournament.starts_itself and len(tournament.players) >= pairing.FEWEST_PLAYERS:
            begin(change)
        else:
            change.call_off("too_few" if tournament.starts_itself else "not_started")
    for appointment in list(tournament.appointments):
        appointments.keep_time(change, appointment)
    return change.save()


def advance(
    tx: Transaction, tournament_id: int, seen: Crosstable, new: list[Pairing]
) -> Tournament | None:
    """Add the pairings that were worked out from `seen`, unless that is out of date by now."""
    if not (change := TournamentChange.of(tx, tournament_id)):
        return None
    tournament, crosstable = change.tournament, change.crosstable
    if tournament.needs_pairing and crosstable == seen:
        tournament.needs_pairing = False
        crosstable.pairings += new
        playing = [each for each in new if each.outcome is None]
        for each in playing:
            first, second = each.seeds
            tournament.appointments.append(Appointment(each.key, (first, second), new_secret()))
        if playing and (crosstable.format is not Format.KNOCKOUT or not seen.pairings):
            change.notify(Notice(Topic.ROUND, playing[0].key))
        if not crosstable.undecided:
            _finish(change)
        if new:
            change.revise()
    return change.save()


def wins_in_play(tournament: Tournament) -> int:
    """The champion's. A title takes one, so that it cannot be had from walkovers and awards."""
    won = (each for each in tournament.crosstable.pairings if each.winner == tournament.champion)
    return sum(each.begun and each.outcome in (Outcome.PLAYED, Outcome.DEADLINE) for each in won)


def _finish(change: TournamentChange) -> None:
    tournament = change.tournament
    tournament.status, tournament.champion = Status.FINISHED, pairing.champion(change.crosstable)
    if tournament.champion is not None and wins_in_play(tournament):
        tx, user_id = change.tx, tournament.players[tournament.champion].user_id
        assert user_id, "a player who is erased has gone"
        guild_id = tournament.venue.guild_id
        title_rows.award(tx.db, guild_id, user_id, tournament.id, tournament.name, tx.moment.unix)
    change.notify(Notice(Topic.FINISHED))
    change.revise()
