"""Wording each kind of a tournament's posts, and what to do if Discord refuses one."""

from functools import partial

from discord import HTTPException
from msgspec.structs import replace

from bot.chat.delivery.outgoing import Context, Outgoing
from bot.chat.tournaments import invitations
from bot.chat.tournaments.notices import notice_message
from bot.chat.tournaments.overview import overview_message, replaced_overview
from bot.matches import Transaction, posts
from bot.model.post import Header, Invitation, Kind, Notice, Overview, Post
from bot.store import Db, post_rows, tournament_rows
from bot.tournaments import appointments, running

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_NO_ACCESS = 50001
_THREAD_ARCHIVED, _THREAD_LOCKED = 50083, 160005


def overview(db: Db, post: Post[Overview], context: Context) -> Outgoing | None:
    if not (tournament := tournament_rows.by_id(db, post.subject_id)):
        return None
    if post.kind.replaced:
        return Outgoing(replaced_overview(context.lang, tournament)) if post.message_id else None

    def refused(tx: Transaction, error: HTTPException) -> None:
        if error.code == _UNKNOWN_MESSAGE:
            running.overview_deleted(tx, post.subject_id)
        _refused_in_channel(post, tx, error)

    message = overview_message(context.lang, tournament, context.now)
    return Outgoing(message, keep=True, refused=refused)


def header(db: Db, post: Post[Header], context: Context) -> Outgoing | None:
    if not (tournament := tournament_rows.by_id(db, post.subject_id)):
        return None
    is_open = bool(tournament.appointment(post.kind.key))
    if not is_open and not post.message_id:
        return None
    return Outgoing(
        invitations.header_message(context.lang, tournament, post.kind.key),
        keep=is_open,
        arrived=None if post.message_id else partial(running.header_arrived, post),
        refused=partial(_refused_in_channel, post),
    )


def invitation(db: Db, post: Post[Invitation], context: Context) -> Outgoing | None:
    if not (tournament := tournament_rows.by_id(db, post.subject_id)):
        return None
    lang, key = context.lang, post.kind.key
    appointment = tournament.appointment(key)
    # A posted invitation keeps its button until a later one has arrived.
    is_replaced = any(
        other.kind.key == key and other.id > post.id and (other.message_id or not post.message_id)
        for other in post_rows.about(db, Invitation, tournament.id)
    )
    if not appointment or is_replaced or appointment.thread != post.venue:
        closed = invitations.closed_invitation(lang, tournament, key)
        return Outgoing(closed) if post.message_id else None
    occasion = None if post.message_id else post.kind.occasion
    message = invitations.invitation_message(lang, tournament, appointment, context.now, occasion)
    if appointment.match_id:  # it stays like this, since it has the dice's seal
        return Outgoing(message) if post.message_id else None
    if post.message_id:
        return Outgoing(message, keep=True)
    is_first = appointment.deadline is None or occasion == "paired"
    return Outgoing(
        message,
        keep=True,
        arrived=partial(running.invitation_arrived, post),
        refused=partial(_invitation_refused, post),
        thread_name=invitations.thread_name(lang, tournament, appointment) if is_first else None,
    )


def notice(db: Db, post: Post[Notice], context: Context) -> Outgoing | None:
    if not (tournament := tournament_rows.by_id(db, post.subject_id)):
        return None

    def refused(tx: Transaction, error: HTTPException) -> None:
        if post.venue == tournament.venue:
            _refused_in_channel(post, tx, error)
        elif stored := post_rows.by_id(tx.db, post.id):  # their thread is lost
            post_rows.remove(tx.db, stored)
            posts.add(tx, replace(stored, venue=tournament.venue))

    message = notice_message(context.lang, tournament, post.kind)
    return Outgoing(message, refused=refused) if message else None


def _refused_in_channel(post: Post[Kind], tx: Transaction, error: HTTPException) -> None:
    if error.code == _UNKNOWN_CHANNEL:
        running.channel_deleted(tx, post.venue.guild_id, post.venue.channel_id)


def _invitation_refused(post: Post[Invitation], tx: Transaction, error: HTTPException) -> None:
    if error.status == 404 or error.code in (_THREAD_ARCHIVED, _THREAD_LOCKED):
        appointments.lose_thread(tx, post.venue.guild_id, post.venue.channel_id)
    elif error.code != _NO_ACCESS:  # without the channel, the organiser could not be told either
        running.threads_refused(tx, post.subject_id)
