"""Recording what has arrived, and when to try again with what has not."""

from typing import NamedTuple

from bot.matches import Transaction, time_control
from bot.matches.apply import MatchChange
from bot.model import AT_ONCE, DAY, HOUR, Event, MatchUpdate
from bot.store import posted_rows, settings_rows

_FIRST_RETRY = 10
_MOST_ATTEMPTS = 30 * DAY // HOUR
_MOST_BY_TOKEN = 7  # these outlast an interaction, and then the next tap brings what is owed


class EditsQueued(NamedTuple):
    """Announced when old messages are waiting to lose their controls."""


def record_shown(
    tx: Transaction, sent: MatchUpdate, events: list[Event], message_id: int, more: bool
) -> MatchUpdate | None:
    """A message that tells `events` has arrived, with `more` to follow. None if it was erased."""
    if not (change := MatchChange.of(tx, sent.live.id)):
        return None
    live, outbox = change.live, change.outbox
    if live.venue.channel_id != sent.live.venue.channel_id:  # it has moved meanwhile
        return MatchUpdate(live, outbox)
    last = events[-1]
    keep = last.match.ending or settings_rows.of_server(tx.db, live.venue.guild_id).keep_boards
    controls = last.step == sent.live.step and not last.match.over
    if controls or not keep:
        posted_rows.add(tx.db, live, message_id, events, controls, bool(keep))

    # Two messages may be on their way at once, and be noted in either order.
    if (last.step, message_id) >= (outbox.shown_step, outbox.message_id or 0):
        outbox.shown_step, outbox.message_id = last.step, message_id
        outbox.events = [event for event in outbox.events if event.step >= events[0].step]
        outbox.attempts, outbox.channel_lost, outbox.post_at = 0, False, AT_ONCE
        if not more and outbox.repost == sent.outbox.repost:
            outbox.repost = None
        if not outbox.owed:
            time_control.start(live, tx.moment)
    if not outbox.owed:  # until then, an old message's controls may be the only ones
        _queue_edits(change)
    return change.save(caller_shows=more)


def record_attempt(tx: Transaction, match_id: int) -> MatchUpdate | None:
    """What the match owes, if anything. The next attempt is set now, in case this one fails."""
    if not (change := MatchChange.of(tx, match_id)):
        return None
    outbox = change.outbox
    wait = min(_FIRST_RETRY << outbox.attempts, HOUR)
    outbox.attempts += 1
    gives_up = outbox.attempts > (
        _MOST_BY_TOKEN if change.live.venue.replies_only else _MOST_ATTEMPTS
    )
    outbox.post_at = None if gives_up else tx.moment.unix + wait
    update = change.save(caller_shows=True)
    return update if outbox.owed else None


def _queue_edits(change: MatchChange) -> None:
    """A picture goes once each player has acted since it was posted, or a repost shows it."""
    tx, live, outbox = change.tx, change.live, change.outbox
    seen, now = min(outbox.acted[seat] for seat in live.people), tx.moment.unix
    repeated = outbox.events[0].step if outbox.events else live.step
    queued = posted_rows.queue_edits(tx.db, live.id, outbox.message_id or 0, seen, repeated, now)
    if live.match.over:
        outbox.events = []  # they may name a moderator, and nothing shows them again
        posted_rows.leave_the_rest(tx.db, live.id)
        if live.terms.thread and live.venue.parent_id:
            posted_rows.add_challenge(tx.db, live, now)
            queued = True
    if queued:
        tx.announce(EditsQueued())
