"""One pairing, from Ready to its deadline."""

from bot.matches import RefusedError, Request, Transaction
from bot.matches.refused import BusyError
from bot.matches.start import start
from bot.model import DAY, MINUTE
from bot.model.crosstable import Key, Outcome
from bot.model.tournament import Appointment, Notice, Occasion, Topic, Tournament, unix_time
from bot.rules.dice import secret_hash
from bot.store import tournament_rows
from bot.tournaments import round_times
from bot.tournaments.change import TournamentChange
from bot.tournaments.choosing import changing

MOST_NO_SHOWS = 2  # then a player is dropped, or every round would wait for its deadline

_NOTICEABLE_DOWNTIME = 5 * MINUTE


def ready(tx: Transaction, request: Request, tournament_id: int, key: Key, seal: str) -> Tournament:
    """`seal` is the start of the one that the button was shown with."""
    change = changing(tx, request, tournament_id)
    tournament, now = change.tournament, tx.moment.uptime
    if not (appointment := tournament.appointment(key)):
        raise RefusedError("That match has been decided.")
    if (seed := tournament.seed_of(request.user_id)) not in appointment.players:
        raise RefusedError("You are not playing in this match, so only its players can do that.")
    if appointment.match_id:
        raise RefusedError("That match has already begun.")
    if not appointment.venue or not secret_hash(appointment.secret).startswith(seal):
        raise RefusedError("That button is out of date. Use the newest **Ready** for this match.")

    set_deadline(change, appointment)  # a tap proves that the invitation arrived
    seat = appointment.players.index(seed)
    other_waits, waited = appointment.ready == 1 - seat, now - appointment.ready_at
    appointment.delay, appointment.came[seat] = appointment.delays(now), True
    appointment.ready, appointment.ready_at = seat, now
    # At a fast pace, a match that began long after someone's tap could be claimed as they slept.
    if other_waits and tournament.terms.pace < min(DAY, waited):
        appointment.invite = "lapsed"
    elif other_waits:
        _start_match(change, appointment, request.interaction_id)
    if request.message_id != appointment.invitation_id:  # the one that was tapped is answered
        change.refresh_invitation(appointment)
    return change.save()


def _start_match(change: TournamentChange, appointment: Appointment, interaction_id: int) -> None:
    assert appointment.venue
    terms, players = change.tournament.terms, change.tournament.players_of(appointment)
    try:
        match = start(
            change.tx, interaction_id, terms, appointment.venue, players, appointment.secret
        )
    except BusyError:  # another game took their thread just as it was opened or freed
        _leave_thread(appointment)
        appointment.ready = None  # both came, so neither is keeping the other waiting
    else:
        match.live.tally.tournament_channel_id = change.tournament.venue.channel_id
        match.save()
        appointment.match_id, appointment.ready, appointment.invite = interaction_id, None, None


def lose_thread(tx: Transaction, guild_id: int, thread_id: int) -> None:
    """A match that has not begun gets a new thread, and its time starts again."""
    for tournament in tournament_rows.open_in_server(tx.db, guild_id):
        change = TournamentChange(tx, tournament)
        for appointment in tournament.appointments:
            if appointment.header_id == thread_id and not appointment.match_id:
                _leave_thread(appointment)
                appointment.deadline, appointment.reminded = None, False
                change.save()


def _leave_thread(appointment: Appointment) -> None:
    appointment.header_id = appointment.venue = appointment.invitation_id = None
    appointment.invite = "paired"


def set_deadline(change: TournamentChange, appointment: Appointment) -> None:
    """A match's time runs from when its players are first asked."""
    now, round_time = change.tx.moment, change.tournament.round_time
    if appointment.deadline is None:
        appointment.deadline, appointment.told = now.uptime + round_time, now.unix + round_time
        if all(each.deadline is not None for each in change.tournament.appointments):
            change.revise()


def keep_time(change: TournamentChange, appointment: Appointment) -> None:
    now, deadline = change.tx.moment, appointment.deadline
    if deadline is None:
        return
    if now.uptime < deadline:
        due = now.uptime >= round_times.reminder_time(change.tournament, deadline)
        if due and not appointment.reminded:
            appointment.reminded = True
            _tell_deadline(change, appointment, "reminder")
    elif (away := now.unix - appointment.told) > _NOTICEABLE_DOWNTIME and not appointment.excused:
        # The deadline that they knew fell while they could not play. Only once, so that it ends.
        appointment.excused = True
        give_time(change, appointment, min(away, DAY), "downtime")
    else:
        _enforce_deadline(change, appointment)


def give_time(
    change: TournamentChange, appointment: Appointment, seconds: float, occasion: Occasion
) -> None:
    assert appointment.deadline is not None
    now = change.tx.moment.uptime
    appointment.deadline = max(appointment.deadline, now) + seconds
    appointment.reminded = now >= round_times.reminder_time(change.tournament, appointment.deadline)
    _tell_deadline(change, appointment, occasion)
    if appointment.match_id:
        change.refresh_invitation(appointment)


def _tell_deadline(change: TournamentChange, appointment: Appointment, occasion: Occasion) -> None:
    assert appointment.deadline is not None
    appointment.told = unix_time(appointment.deadline, change.tx.moment)
    if appointment.match_id:
        delays = tuple(change.delays(appointment))
        key, venue = appointment.key, appointment.venue
        change.notify(Notice(Topic.DEADLINE, key, venue, seconds=delays, occasion=occasion))
    else:
        appointment.invite = appointment.invite or occasion
    change.revise()


def _enforce_deadline(change: TournamentChange, appointment: Appointment) -> None:
    if all(appointment.came):
        delays = change.delays(appointment)
        winner = min((0, 1), key=lambda seat: (delays[seat], appointment.players[seat]))
        change.decide(appointment, Outcome.DEADLINE, winner, "deadline")
        return
    present = appointment.came.index(True) if any(appointment.came) else None
    change.decide(appointment, Outcome.NO_SHOW, present, "awarded")
    crosstable = change.crosstable
    missed = [pairing for pairing in crosstable.pairings if pairing.outcome is Outcome.NO_SHOW]
    for seed in appointment.players:
        times = sum(seed in pairing.players and seed != pairing.winner for pairing in missed)
        if times >= MOST_NO_SHOWS:
            change.notify(Notice(Topic.DROPPED, about=change.tournament.players[seed]))
            change.take_out(seed, "awarded")
