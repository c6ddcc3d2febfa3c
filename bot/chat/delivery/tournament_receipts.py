"""Recording which of a tournament's messages have arrived, and when to try the rest."""

from collections.abc import Callable

from bot.matches import Transaction
from bot.model import HOUR, Venue
from bot.model.tournament import Appointment, Notice, Topic, Tournament
from bot.tournaments import appointments
from bot.tournaments.change import TournamentChange
from bot.tournaments.round_times import LONGEST_FAILURE

Receipt = Callable[[TournamentChange], None]

_FIRST_RETRY = 10


def record(tx: Transaction, tournament_id: int, receipt: Receipt) -> None:
    if change := TournamentChange.of(tx, tournament_id):
        receipt(change)
        change.save()


def overview_shown(sent: Tournament, message_id: int, change: TournamentChange) -> None:
    posting = change.tournament.posting
    if message_id != sent.posting.overview_id:
        posting.overviews += 1
        outdated, posting.overview_id = sorted((posting.overview_id or 0, message_id))
        if outdated and outdated != posting.overview_id:
            change.notify(Notice(Topic.OLD_OVERVIEW, edits=outdated))
        if sent.posting.failures:  # its nonce may have brought back an earlier attempt
            change.revise()
    if message_id == posting.overview_id:
        posting.shown_revision = sent.posting.revision


def overview_deleted(message_id: int, change: TournamentChange) -> None:
    posting = change.tournament.posting
    if posting.overview_id == message_id:
        posting.overview_id = None
        if not change.tournament.is_open:
            posting.shown_revision = posting.revision


def notice_done(number: int, change: TournamentChange) -> None:
    posting = change.tournament.posting
    posting.notices = [notice for notice in posting.notices if notice.number != number]


def header_posted(sent: Appointment, message_id: int, change: TournamentChange) -> None:
    if appointment := change.tournament.appointment(sent.key):
        appointment.header_id, appointment.posts = message_id, appointment.posts + 1
    else:
        change.notify(Notice(Topic.HEADER, sent.key, edits=message_id))


def thread_opened(sent: Appointment, thread: Venue, change: TournamentChange) -> None:
    appointment = change.tournament.appointment(sent.key)
    if appointment and appointment.header_id == thread.channel_id:
        appointment.venue = thread


def invited(sent: Appointment, thread: Venue, message_id: int, change: TournamentChange) -> None:
    appointment = change.tournament.appointment(sent.key)
    if not appointment or (appointment.venue, appointment.secret) != (thread, sent.secret):
        change.notify(Notice(Topic.INVITATION, sent.key, thread, message_id))
        return
    change.refresh_invitation(appointment)  # the one before, which loses its button
    appointment.invitation_id, appointment.posts = message_id, appointment.posts + 1
    if appointment.invite == sent.invite:
        appointment.invite = None
    if (appointment.ready, appointment.match_id) != (sent.ready, None):  # tapped meanwhile
        change.refresh_invitation(appointment)
    appointments.set_deadline(change, appointment)


def threads_refused(change: TournamentChange) -> None:
    posting = change.tournament.posting
    if not posting.told_stuck:
        posting.told_stuck = True
        change.notify(Notice(Topic.STUCK))


def channel_deleted(change: TournamentChange) -> None:
    if change.tournament.is_open:
        change.call_off("unreachable")
    _give_up(change)


def rest(seconds: float, change: TournamentChange) -> None:
    posting = change.tournament.posting
    posting.failures, posting.failing_since = 0, None
    posting.post_at = change.tx.moment.uptime + seconds


def failed(change: TournamentChange) -> None:
    """Nothing arrived. Each wait is twice the last, and in the end the tournament is given up."""
    tournament, posting, now = change.tournament, change.tournament.posting, change.tx.moment.uptime
    posting.post_at = now + min(_FIRST_RETRY << posting.failures, HOUR)
    posting.failures += 1
    posting.failing_since = posting.failing_since or now
    if now - posting.failing_since < LONGEST_FAILURE:
        return
    if not tournament.is_open:
        _give_up(change)
    elif any(appointment.deadline is None for appointment in tournament.appointments):
        change.call_off("unreachable")


def _give_up(change: TournamentChange) -> None:
    posting = change.tournament.posting
    posting.notices, posting.shown_revision = [], posting.revision
