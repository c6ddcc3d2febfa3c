"""What changes in a match when one of its messages arrives: its outbox, clock and old turns."""

from msgspec.structs import replace

from bot.matches import clock, posts
from bot.matches.change import MatchChange
from bot.matches.lookup import Request
from bot.matches.transaction import Transaction
from bot.model import Event, MatchUpdate, Venue
from bot.model.post import OldTurn, Post, ShrunkTurn, ThreadResult
from bot.store import post_rows, settings_rows


def record_shown(
    tx: Transaction,
    message_id: int,
    sent: MatchUpdate,
    events: list[Event],
    more: bool,
    answering: bool,
) -> None:
    """Record that a message telling `events` has arrived.

    There may be `more` to follow, which the caller goes on to show if it is `answering` a player.
    """
    change = MatchChange.of(tx, sent.live.id)
    if not change or change.live.venue.channel_id != sent.live.venue.channel_id:
        return  # the match was erased or moved meanwhile
    live, outbox, last = change.live, change.outbox, events[-1]
    keep = last.match.ending or settings_rows.of_server(tx.db, live.venue.guild_id).keep_boards
    has_controls = last.step == sent.live.step and not last.match.over
    if has_controls or not keep:
        shown = OldTurn(events, has_controls, bool(keep))
        posts.add(tx, Post(shown, live.id, live.venue, message_id), due=None)
    # Two messages may be on their way at once, and be recorded in either order.
    if (last.step, message_id) >= (outbox.shown_step, outbox.message_id or 0):
        outbox.shown_step, outbox.message_id, outbox.channel_lost = last.step, message_id, False
        outbox.events = [event for event in outbox.events if event.step >= events[0].step]
        if not more and outbox.repost == sent.outbox.repost:
            outbox.repost = None
        if not outbox.owed:
            clock.start(live, tx.moment)
    if not outbox.owed:  # until then, an old message's controls may be the only ones
        _tidy_old_turns(change)
    change.post_again()
    change.save(caller_shows=more and answering)


def record_click(change: MatchChange, request: Request) -> None:
    """A click on the newest board proves that it arrived, even if that is not recorded yet."""
    outbox = change.outbox
    if request.at and request.message_id and outbox.unshown:
        outbox.shown_step, outbox.message_id = change.live.step, request.message_id


def _tidy_old_turns(change: MatchChange) -> None:
    """Ask for the edits of the messages before the newest.

    Each loses its controls. It loses its picture too once both players have acted since it was
    posted, or once the newest message repeats it.
    """
    tx, live, outbox = change.tx, change.live, change.outbox
    seen = min(outbox.acted[seat] for seat in live.people)
    repeated = outbox.events[0].step if outbox.events else live.step
    turns = post_rows.about(tx.db, OldTurn, live.id)
    latest = {post.message_id: post for post in turns}  # a roll is shown by editing a message
    for post in turns:
        turn, is_old = post.kind, post.message_id != outbox.message_id
        if post is not latest[post.message_id]:
            post_rows.remove(tx.db, post)
        elif is_old and not turn.keeps_picture and not seen < turn.events[0].step < repeated:
            post_rows.remove(tx.db, post)
            posts.add(tx, Post(ShrunkTurn(turn.events), live.id, post.venue, post.message_id))
        elif is_old and turn.has_controls:
            posts.outdate(tx, replace(post, kind=replace(turn, has_controls=False)))
        elif live.match.over and post.due is None:
            post_rows.remove(tx.db, post)
    if live.match.over:
        outbox.events = []  # they may name a moderator, and nothing shows them again
        if live.terms.thread and (parent_id := live.venue.parent_id):
            # A thread has the ID of the message that it started from.
            channel = Venue(live.venue.guild_id, parent_id)
            posts.add(tx, Post(ThreadResult(), live.id, channel, live.venue.channel_id))
