"""Giving a player their match by a ruling, and taking that back."""

from bot.matches import RefusedError, Transaction
from bot.model import DAY
from bot.model.post import Header, Notice, Topic
from bot.model.tournament import (
    Appointment,
    Crosstable,
    Format,
    Key,
    Outcome,
    Pairing,
    Seed,
    Status,
    Tournament,
)
from bot.store import post_rows, title_rows
from bot.tournaments.change import TournamentChange
from bot.tournaments.choosing import check_open, found
from bot.tournaments.organising import Ruling, check_may_rule, check_not_own
from bot.tournaments.refused import TournamentRefusal


def match_to_award(tournament: Tournament, ruling: Ruling, winner: Seed | None) -> Appointment:
    """Find the open match that this ruling would give to `winner`, if it may."""
    check_open(tournament)
    check_may_rule(tournament, ruling)
    if not (appointment := tournament.appointment_of(winner)):
        raise RefusedError(TournamentRefusal.NO_MATCH_TO_AWARD)
    check_not_own(tournament, ruling, appointment.players)
    return appointment


def award(
    tx: Transaction, ruling: Ruling, winner: Seed, loser: Seed, begun: bool
) -> tuple[Tournament, Key]:
    """Award the match that the caller was asked about, and no other. Two players meet only once."""
    change = TournamentChange(tx, found(tx.db, ruling.request, ruling.tournament_id))
    if (earlier := _last_award(change.crosstable, winner)) and loser in earlier.seeds:
        raise RefusedError(TournamentRefusal.ALREADY_AWARDED)
    appointment, by = match_to_award(change.tournament, ruling, winner), ruling.request.player
    if (appointment.opponent_of(winner), bool(appointment.match_id)) != (loser, begun):
        raise RefusedError(TournamentRefusal.CHANGED_SINCE_ASKED)
    change.notify(Notice(Topic.AWARDED, appointment.key, by=by))
    change.decide(appointment, Outcome.AWARDED, appointment.players.index(winner), "awarded", by)
    return change.save(), appointment.key


def take_back(tx: Transaction, ruling: Ruling, winner_id: int) -> None:
    """Open a player's awarded match again, and undo the pairings that followed from it."""
    change = TournamentChange(tx, found(tx.db, ruling.request, ruling.tournament_id))
    tournament, crosstable = change.tournament, change.crosstable
    if tournament.status is not Status.FINISHED or tx.moment.uptime > tournament.finished_at + DAY:
        check_open(tournament)
    check_may_rule(tournament, ruling)
    if not (awarded := _last_award(crosstable, tournament.seed_of(winner_id))):
        raise RefusedError(TournamentRefusal.NO_AWARD)
    undone = [each for each in crosstable.pairings if _follows(crosstable, each, awarded)]
    for pairing in (awarded, *undone):
        check_not_own(tournament, ruling, pairing.seeds)
    # Whoever was erased after the tournament ended had nothing to withdraw from at the time.
    crosstable.gone |= {seed for seed, each in enumerate(tournament.players) if not each.user_id}
    if crosstable.gone.intersection(awarded.seeds):
        raise RefusedError(TournamentRefusal.AWARD_PLAYER_GONE)
    if any(_has_begun(tournament, each) for each in undone):
        raise RefusedError(TournamentRefusal.NEXT_MATCH_BEGUN)

    _drop_unsent(change, {each.key for each in (awarded, *undone)})
    for pairing in undone:
        crosstable.pairings.remove(pairing)
        if appointment := tournament.appointment(pairing.key):
            tournament.appointments.remove(appointment)
        change.outdate_messages(pairing.key)
    champion = None if tournament.champion is None else tournament.players[tournament.champion]
    change.notify(Notice(Topic.TAKEN_BACK, awarded.key, champion, ruling.request.player))
    title_rows.revoke(tx.db, tournament.id)
    tournament.status, tournament.champion = Status.RUNNING, None
    awarded.outcome, awarded.winner, awarded.begun = None, None, False
    change.open_match(awarded)
    change.save()


def _last_award(crosstable: Crosstable, winner: Seed | None) -> Pairing | None:
    awards = (each for each in reversed(crosstable.pairings) if each.outcome is Outcome.AWARDED)
    return next((each for each in awards if each.winner == winner), None)


def _follows(crosstable: Crosstable, pairing: Pairing, earlier: Pairing) -> bool:
    """Whether a pairing had to wait for the earlier one to be decided."""
    if (rounds_later := pairing.round - earlier.round) <= 0:
        return False
    return crosstable.format is not Format.KNOCKOUT or pairing.slot == earlier.slot >> rounds_later


def _has_begun(tournament: Tournament, pairing: Pairing) -> bool:
    """Whether a pairing's match has begun, or it has been decided between two players."""
    if appointment := tournament.appointment(pairing.key):
        return bool(appointment.match_id)
    return pairing.begun or pairing.outcome not in (Outcome.BYE, Outcome.WALKOVER)


def _drop_unsent(change: TournamentChange, keys: set[Key]) -> None:
    """Give up whatever was still to be announced about these pairings, or about a champion."""
    db, tournament_id = change.tx.db, change.tournament.id
    for notice in post_rows.about(db, Notice, tournament_id):
        if notice.kind.key in keys or notice.kind.topic is Topic.FINISHED:
            post_rows.remove(db, notice)
    for header in post_rows.about(db, Header, tournament_id):
        if header.kind.key in keys and not header.message_id:
            post_rows.remove(db, header)
