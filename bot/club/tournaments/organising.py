"""What a tournament's organiser, or a moderator, can do. Each is announced with their name."""

from typing import NamedTuple

from bot.club.tournaments import appointments, rounds
from bot.club.tournaments.change import TournamentChange
from bot.club.tournaments.choosing import changing
from bot.club.tournaments.pairing import FEWEST_PLAYERS
from bot.matches import RefusedError, Request, Transaction
from bot.model.crosstable import Outcome
from bot.model.tournament import Notice, Status, Topic, Tournament


class Order(NamedTuple):
    """A request that only the organiser or a moderator may make."""

    request: Request
    tournament_id: int
    from_moderator: bool


def check_authority(tournament: Tournament, order: Order) -> None:
    if not order.from_moderator and order.request.user_id != tournament.organiser.user_id:
        raise RefusedError(
            "Only this tournament's organiser can do that, or a moderator with Manage Messages."
        )


def start(tx: Transaction, order: Order) -> None:
    change = _changing(tx, order)
    if change.tournament.status is not Status.SIGN_UP:
        raise RefusedError("This tournament has already started.")
    if (joined := len(change.tournament.players)) < FEWEST_PLAYERS:
        raise RefusedError(f"A tournament needs {FEWEST_PLAYERS} players, and this has {joined}.")
    rounds.begin(change)
    change.save()


def extend(tx: Transaction, order: Order, seconds: int) -> None:
    """Move the deadline of every match that has one."""
    change = _changing(tx, order)
    if not (timed := [a for a in change.tournament.appointments if a.deadline is not None]):
        raise RefusedError("No match of this tournament is open yet, so there is no deadline.")
    own = change.tournament.appointment_of(change.tournament.seed_of(order.request.user_id))
    if own and own.extended:  # or they could put off a loss for ever
        raise RefusedError(
            "Your own match has been extended already. Ask a moderator who is not playing one."
        )
    change.notify(Notice(Topic.EXTENDED, by=order.request.player, seconds=(seconds,)))
    for appointment in timed:
        appointment.extended = True
        appointments.give_time(change, appointment, seconds, "extended")
    change.save()


def award(tx: Transaction, order: Order, winner_id: int) -> None:
    change = _changing(tx, order)
    tournament = change.tournament
    seed = tournament.seed_of(winner_id)
    if seed is None or not (appointment := tournament.appointment_of(seed)):
        raise RefusedError("They have no undecided match in this tournament.")
    if tournament.seed_of(order.request.user_id) in appointment.players:
        raise RefusedError("You cannot award your own match. Ask a moderator who is not in it.")
    change.notify(Notice(Topic.AWARDED, appointment.key, by=order.request.player))
    change.decide(appointment, Outcome.AWARDED, appointment.players.index(seed), "awarded")
    change.save()


def remove(tx: Transaction, order: Order, user_id: int) -> None:
    change = _changing(tx, order)
    tournament, by = change.tournament, order.request.player
    seed = tournament.seed_of(user_id)
    if seed is None or not (tournament.status is Status.SIGN_UP or change.is_in(seed)):
        raise RefusedError("They are not in this tournament.")
    if user_id == by.user_id:  # which would be a way to lose a rated match unrated
        raise RefusedError("To take yourself out, use `/tournament withdraw`.")
    if change.is_in(tournament.seed_of(by.user_id or 0)):
        raise RefusedError(
            "You cannot remove a rival while you are still playing. Ask a moderator who is not."
        )
    change.notify(Notice(Topic.REMOVED, about=tournament.players[seed], by=by))
    if tournament.status is Status.SIGN_UP:
        del tournament.players[seed]
        tournament.barred.append(user_id)
        change.revise()
    else:
        change.take_out(seed, "awarded")
    change.save()


def call_off(tx: Transaction, order: Order) -> None:
    change = _changing(tx, order)
    change.call_off("decision", order.request.player)
    change.save()


def _changing(tx: Transaction, order: Order) -> TournamentChange:
    change = changing(tx, order.request, order.tournament_id)
    check_authority(change.tournament, order)
    return change
