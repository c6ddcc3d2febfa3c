"""One pairing, from its invitation until both players have tapped Ready. Then its clock rules."""

from bot.matches import RefusedError, Request, Transaction, clock, posts
from bot.matches.refused import BusyError, MatchRefusal
from bot.matches.start import start
from bot.model import DAY, MINUTE
from bot.model.post import Invitation, Notice, Occasion, Post, Topic
from bot.model.tournament import Appointment, Key, Outcome, Tournament, unix_time
from bot.rules.dice import secret_hash
from bot.store import post_rows, tournament_rows
from bot.tournaments import times
from bot.tournaments.change import TournamentChange
from bot.tournaments.choosing import changing
from bot.tournaments.refused import TournamentRefusal

MOST_NO_SHOWS = 2  # then a player is dropped, or every round would wait for its deadline
_NOTICEABLE_DOWNTIME = 5 * MINUTE


def ready(
    tx: Transaction, request: Request, tournament_id: int, key: Key, seal: str
) -> tuple[Tournament, Post[Invitation] | None]:
    """Record a tap on Ready, and start the match at the second player's.

    `seal` is the start of the dice seal that the button was shown with. Returns the tournament
    and, if the tap was on an invitation, that post, for the caller to edit.
    """
    change = changing(tx, request, tournament_id)
    tournament, now = change.tournament, tx.moment.uptime
    if not (appointment := tournament.appointment(key)):
        if not tournament.crosstable.has(key):
            raise RefusedError(TournamentRefusal.PAIRING_UNDONE)
        raise RefusedError(TournamentRefusal.MATCH_DECIDED)
    if (seed := tournament.seed_of(request.user_id)) not in appointment.players:
        raise RefusedError(MatchRefusal.NOT_PLAYING)
    if appointment.match_id:
        raise RefusedError(TournamentRefusal.MATCH_BEGUN)
    if not appointment.thread or not secret_hash(appointment.secret).startswith(seal):
        raise RefusedError(TournamentRefusal.OLD_READY_BUTTON)
    set_deadline(change, appointment)  # a tap proves that the invitation arrived
    seat, window = appointment.players.index(seed), clock.ready_window(tournament.terms.time)
    other_waits, waited = appointment.ready == 1 - seat, now - appointment.ready_at
    appointment.delay, appointment.came[seat] = appointment.delays(now), True
    appointment.ready, appointment.ready_at = seat, now
    tapped = _outdate_invitations(change, key, request.message_id)
    if other_waits and window and waited > window:
        change.invite(appointment, "lapsed")
    elif other_waits:
        _start_match(change, appointment, request.interaction_id)
    return change.save(), tapped


def set_deadline(change: TournamentChange, appointment: Appointment) -> None:
    """Start the time to tap Ready, unless it is running, as the players have just been asked."""
    now, tournament = change.tx.moment, change.tournament
    if appointment.deadline is None:
        left, appointment.left = appointment.left or tournament.ready_time, None
        appointment.deadline, appointment.told = now.uptime + left, now.unix + left
        appointment.reminded = now.uptime >= times.reminder_time(tournament, appointment.deadline)
        # The overview gives the next deadline, and one edit serves a whole round.
        change.outdates_overview |= all(a.deadline is not None for a in tournament.appointments)


def ask_again(
    change: TournamentChange, appointment: Appointment, left: float, occasion: Occasion
) -> None:
    """Stop the time to tap Ready. The players get `left` from when a new invitation arrives."""
    appointment.deadline, appointment.left, appointment.shut_out = None, left, False
    appointment.opened_at = change.tx.moment.uptime
    if clock.ready_window(change.tournament.terms.time):
        # A player who could not come has kept nobody waiting, so that count starts again.
        appointment.ready, appointment.delay = None, [0, 0]
    change.invite(appointment, occasion)


def stop_server(tx: Transaction, guild_id: int) -> None:
    """Stop the time to tap Ready in a server that has an outage or has removed the bot."""
    for tournament in tournament_rows.open_in_server(tx.db, guild_id):
        change = TournamentChange(tx, tournament)
        least = tournament.ready_time * times.REMINDER_SHARE
        for each in tournament.appointments:
            if each.deadline is not None and not each.match_id:
                ask_again(change, each, max(each.deadline - tx.moment.uptime, least), "downtime")
        change.save()


def act_on_deadline(change: TournamentChange, appointment: Appointment, shut_out: bool) -> None:
    """Remind the players to tap Ready, or decide the pairing if their time for that is up.

    `shut_out` is whether one of them was just found unable to get into the thread.
    """
    now, tournament = change.tx.moment, change.tournament
    assert appointment.deadline is not None
    # Remembered from the reminder, so that letting them back in at the last moment gains nothing.
    appointment.shut_out |= shut_out
    unsent = any(not post.message_id for post in change.invitations(appointment.key))
    if now.uptime < appointment.deadline:
        appointment.reminded = True
        _tell_deadline(change, appointment, "reminder")
    elif (appointment.shut_out or unsent) and appointment.extra < clock.LONGEST_STOP:
        # As in a match, each new time is as long as those before it, so that this is not noisy.
        left = max(min(appointment.extra, clock.MOST_EXTRA), tournament.ready_time)
        appointment.extra += left
        ask_again(change, appointment, left, "shut_out")
    elif (away := now.unix - appointment.told) > _NOTICEABLE_DOWNTIME and not appointment.excused:
        # The deadline that they knew fell while the bot was down. This is allowed for only once,
        # so that the round ends even on a host that is often down.
        appointment.excused = True
        move_deadline(change, appointment, min(away, DAY), "downtime")
    else:
        _enforce_deadline(change, appointment)


def move_deadline(
    change: TournamentChange, appointment: Appointment, seconds: float, occasion: Occasion
) -> None:
    assert appointment.deadline is not None
    now = change.tx.moment.uptime
    appointment.deadline = max(appointment.deadline, now) + seconds
    appointment.reminded = now >= times.reminder_time(change.tournament, appointment.deadline)
    _tell_deadline(change, appointment, occasion)


def lose_thread(tx: Transaction, guild_id: int, thread_id: int) -> None:
    """Give a match that has not begun a new thread, and its time to tap Ready again."""
    for tournament in tournament_rows.open_in_server(tx.db, guild_id):
        if appointment := tournament.waiting_in(thread_id):
            change, now = TournamentChange(tx, tournament), tx.moment
            if appointment.deadline is not None:
                appointment.deadline, appointment.opened_at = None, now.uptime
            # The wait grows while threads keep failing, in case another bot deletes each post.
            wait = posts.retry_wait(appointment.threads_lost)
            appointment.threads_lost += 1
            _leave_thread(change, appointment)
            change.invite(appointment, "paired", now.unix + wait)
            change.save()


def _outdate_invitations(
    change: TournamentChange, key: Key, clicked_id: int | None
) -> Post[Invitation] | None:
    """Have a pairing's invitations edited, and return the one that was clicked, if any was."""
    tx, clicked = change.tx, None
    for post in change.invitations(key):
        if clicked_id and post.message_id == clicked_id:
            clicked = posts.outdate_for_answer(tx, post)
        else:
            posts.outdate(tx, post)
    return clicked


def _start_match(change: TournamentChange, appointment: Appointment, interaction_id: int) -> None:
    tournament, thread = change.tournament, appointment.thread
    assert thread
    players, appointment.ready = tournament.players_of(appointment), None
    try:
        match = start(
            change.tx, interaction_id, tournament.terms, thread, players, appointment.secret
        )
    except BusyError:  # another game took their thread just as it was opened or freed
        appointment.thread = None
        change.invite(appointment, "paired")
    else:
        match.live.tournament_channel_id = tournament.venue.channel_id
        match.save()
        appointment.match_id, change.outdates_overview = interaction_id, True


def _leave_thread(change: TournamentChange, appointment: Appointment) -> None:
    appointment.thread = None
    for post in change.invitations(appointment.key):
        post_rows.remove(change.tx.db, post)


def _tell_deadline(change: TournamentChange, appointment: Appointment, occasion: Occasion) -> None:
    assert appointment.deadline is not None
    appointment.told = unix_time(appointment.deadline, change.tx.moment)
    # An invitation that is still to be sent will give the new deadline anyway.
    if appointment.thread and all(post.message_id for post in change.invitations(appointment.key)):
        change.invite(appointment, occasion)
    change.outdates_overview = True


def _enforce_deadline(change: TournamentChange, appointment: Appointment) -> None:
    if all(appointment.came):  # but never at the same time
        delays = appointment.delays(change.tx.moment.uptime)
        winner = min((0, 1), key=lambda seat: (delays[seat], appointment.players[seat]))
        change.decide(appointment, Outcome.DEADLINE, winner)
        return
    present = appointment.came.index(True) if any(appointment.came) else None
    change.decide(appointment, Outcome.NO_SHOW, present)
    crosstable = change.crosstable
    missed = [pairing for pairing in crosstable.pairings if pairing.outcome is Outcome.NO_SHOW]
    for seed in appointment.players:
        no_shows = sum(seed in pairing.players and seed != pairing.winner for pairing in missed)
        if no_shows >= MOST_NO_SHOWS:
            change.notify(Notice(Topic.DROPPED, about=change.tournament.players[seed]))
            change.take_out(seed, "awarded")
