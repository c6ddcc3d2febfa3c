"""What a tournament's organiser, or a moderator, can do. Each is announced with their name."""

from typing import NamedTuple

from bot.matches import RefusedError, Request, Transaction
from bot.model.crosstable import Outcome
from bot.model.tournament import Notice, Status, Topic, Tournament
from bot.tournaments import appointments, rounds
from bot.tournaments.change import TournamentChange
from bot.tournaments.choosing import changing
from bot.tournaments.pairing import FEWEST_PLAYERS


class Ruling(NamedTuple):
    """A request that only the organiser or a moderator may make."""

    request: Request
    tournament_id: int
    from_moderator: bool


def check_authority(tournament: Tournament, ruling: Ruling) -> None:
    if not ruling.from_moderator and ruling.request.user_id != tournament.organiser.user_id:
        raise RefusedError(
            "Only this tournament's organiser can do that, or a moderator with Manage Messages."
        )


def start(tx: Transaction, ruling: Ruling) -> None:
    change = _changing(tx, ruling)
    if change.tournament.status is not Status.SIGN_UP:
        raise RefusedError("This tournament has already started.")
    if (joined := len(change.tournament.players)) < FEWEST_PLAYERS:
        raise RefusedError(f"A tournament needs {FEWEST_PLAYERS} players, and this has {joined}.")
    rounds.begin(change)
    change.save()


def extend(tx: Transaction, ruling: Ruling, seconds: int) -> None:
    """Move the deadline of every match that has one."""
    change = _changing(tx, ruling)
    if not (timed := [a for a in change.tournament.appointments if a.deadline is not None]):
        raise RefusedError("No match of this tournament is open yet, so there is no deadline.")
    own = change.tournament.appointment_of(change.tournament.seed_of(ruling.request.user_id))
    if own and own.extended:  # or they could put off a loss for ever
        raise RefusedError(
            "Your own match has been extended already. Ask a moderator who has no open match."
        )
    change.notify(Notice(Topic.EXTENDED, by=ruling.request.player, seconds=(seconds,)))
    for appointment in timed:
        appointment.extended = True
        appointments.give_time(change, appointment, seconds, "extended")
    change.save()


def award(tx: Transaction, ruling: Ruling, winner_id: int) -> None:
    change = _changing(tx, ruling)
    tournament, by = change.tournament, ruling.request.player
    seed = tournament.seed_of(winner_id)
    if seed is None or not (appointment := tournament.appointment_of(seed)):
        raise RefusedError("That player has no undecided match in this tournament.")
    if tournament.seed_of(ruling.request.user_id) in appointment.players:
        raise RefusedError("You cannot award your own match. Ask a moderator who is not in it.")
    change.notify(Notice(Topic.AWARDED, appointment.key, by=by))
    change.decide(appointment, Outcome.AWARDED, appointment.players.index(seed), "awarded", by)
    change.save()


def remove(tx: Transaction, ruling: Ruling, user_id: int) -> None:
    change = _changing(tx, ruling)
    tournament, by = change.tournament, ruling.request.player
    if (seed := change.seed_still_in(user_id)) is None:
        raise RefusedError("That player is not in this tournament, or is already out.")
    if user_id == by.user_id:  # which would be a way to lose a rated match unrated
        raise RefusedError("To take yourself out, use `/tournament withdraw`.")
    running = tournament.status is Status.RUNNING
    if running and change.seed_still_in(ruling.request.user_id) is not None:
        raise RefusedError(
            "You cannot remove a rival while you are still playing. Ask a moderator who is not."
        )
    change.notify(Notice(Topic.REMOVED, about=tournament.players[seed], by=by))
    if tournament.status is Status.SIGN_UP:
        tournament.barred.append(user_id)
    change.take_out(seed, "awarded")
    change.save()


def call_off(tx: Transaction, ruling: Ruling) -> None:
    change = _changing(tx, ruling)
    change.call_off("decision", ruling.request.player)
    change.save()


def _changing(tx: Transaction, ruling: Ruling) -> TournamentChange:
    change = changing(tx, ruling.request, ruling.tournament_id)
    check_authority(change.tournament, ruling)
    return change
