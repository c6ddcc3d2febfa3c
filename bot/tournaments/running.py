"""A tournament running itself: its start, its deadlines, and what follows from its messages."""

from collections.abc import Container, Mapping

from msgspec.structs import replace

from bot.matches import Transaction, clock, posts
from bot.model import AT_ONCE, DAY, MINUTE, Venue
from bot.model.post import Header, Invitation, Notice, Overview, Post, Topic
from bot.model.tournament import Key, Status, Tournament
from bot.rules.dice import new_secret
from bot.store import post_rows, standing_rows, tournament_rows
from bot.tournaments import appointments, pairing, times
from bot.tournaments.change import TournamentChange, current_overview


def begin(change: TournamentChange) -> None:
    """Start play, seeding the players by rating. Equal ones keep the order in which they joined."""
    tournament, db = change.tournament, change.tx.db
    guild_id = tournament.venue.guild_id
    tournament.players.sort(
        key=lambda each: -standing_rows.rating_of(db, guild_id, each.user_id or 0)
    )
    tournament.crosstable.size, tournament.barred = len(tournament.players), []
    tournament.status = Status.RUNNING


def do_what_is_due(
    tx: Transaction, tournament_id: int, servers_down: Container[int], shut_out: Mapping[Key, bool]
) -> None:
    """Take a tournament's new results and, unless its server is down, act on its deadlines.

    `shut_out` says, for each pairing that was found due, whether a player cannot get to it.
    """
    if not (change := TournamentChange.of(tx, tournament_id)):
        return
    tournament, now = change.tournament, tx.moment.uptime
    if tournament.restored:
        _tell_of_restore(change)
    if tournament.venue.guild_id in servers_down:
        change.save(not_before=now + MINUTE)
        return
    if tournament.status is Status.SIGN_UP and now >= tournament.sign_up_ends:
        if tournament.starts_itself and len(tournament.players) >= pairing.FEWEST_PLAYERS:
            begin(change)
        else:
            change.call_off("too_few" if tournament.starts_itself else "not_started")
    uninvited = (each for each in tournament.appointments if each.deadline is None)
    if any(now >= each.opened_at + clock.LONGEST_STOP for each in uninvited):
        change.call_off("unreachable")
    for appointment in times.due_appointments(tournament, now):
        if appointment.key in shut_out:
            appointments.act_on_deadline(change, appointment, shut_out[appointment.key])
    change.save()


def _tell_of_restore(change: TournamentChange) -> None:
    """Say that a tournament has gone back to a backup, and show everything in it afresh."""
    tournament, tx = change.tournament, change.tx
    tournament.restored, change.outdates_overview = False, True
    change.notify(Notice(Topic.RESTORED))
    if overview := current_overview(tx, tournament.id):  # a new one goes below any champion
        posts.outdate(tx, replace(overview, kind=Overview(replaced=True)))
    for appointment in tournament.appointments:
        change.outdate_messages(appointment.key)
        if appointment.thread and not appointment.match_id:
            # Its match may have been played since the backup, which revealed the dice's secret.
            appointment.secret, appointment.ready = new_secret(), None
            appointments.ask_again(change, appointment, max(tournament.ready_time, DAY), "restored")


def header_arrived(post: Post[Header], tx: Transaction, message_id: int) -> None:
    """Invite a pairing's players to the thread that will start from this message.

    A thread takes the ID of its message, so no retry can make a second one.
    """
    if not (change := TournamentChange.of(tx, post.subject_id)):
        return
    if appointment := change.tournament.appointment(post.kind.key):
        appointment.thread = Venue(post.venue.guild_id, message_id, post.venue.channel_id)
        change.tournament.threads.add(message_id)
        change.invite(appointment, post.kind.occasion)
    change.save()


def invitation_arrived(post: Post[Invitation], tx: Transaction, message_id: int) -> None:
    """Start the time to tap Ready, and have the button taken off any earlier invitation."""
    if not (change := TournamentChange.of(tx, post.subject_id)):
        return
    for earlier in change.invitations(post.kind.key):
        if earlier.id < post.id:
            posts.outdate(tx, earlier)
    appointment = change.tournament.appointment(post.kind.key)
    if appointment and appointment.thread == post.venue and appointment.deadline is None:
        appointments.set_deadline(change, appointment)
    change.save()


def overview_shown(tx: Transaction, shown: Tournament, message_id: int) -> None:
    """Make the answer to `/tournament show` the overview that is kept current."""
    overview = Post(Overview(), shown.id, shown.venue, message_id)
    if before := current_overview(tx, shown.id):
        if (before.message_id or 0) > message_id:  # two answers crossed
            posts.add(tx, replace(overview, kind=Overview(replaced=True)))
            return
        posts.outdate(tx, replace(before, kind=Overview(replaced=True)))
    has_changed = tournament_rows.by_id(tx.db, shown.id) != shown
    posts.add(tx, overview, AT_ONCE if has_changed else None)


def overview_deleted(tx: Transaction, tournament_id: int) -> None:
    """Have an open tournament's overview posted again."""
    if change := TournamentChange.of(tx, tournament_id):
        change.outdates_overview = True
        change.save()


def threads_refused(tx: Transaction, tournament_id: int) -> None:
    """Tell the organiser, once, that Discord refuses the tournament's threads."""
    if not (change := TournamentChange.of(tx, tournament_id)):
        return
    if not change.tournament.told_stuck:
        change.tournament.told_stuck = True
        change.notify(Notice(Topic.STUCK))
    change.save()


def channel_deleted(tx: Transaction, guild_id: int, channel_id: int) -> None:
    """Call off the tournaments of a channel that is gone, and give up all that they had to post."""
    for tournament in tournament_rows.open_in_server(tx.db, guild_id):
        if tournament.venue.channel_id == channel_id:
            change = TournamentChange(tx, tournament)
            change.call_off("unreachable")
            change.save()
    for kind in (Overview, Header, Notice):
        for post in post_rows.in_channel(tx.db, kind, channel_id):
            post_rows.remove(tx.db, post)
