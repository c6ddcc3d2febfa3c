"""A match's turns as posts: its events divided among messages, and each message worded."""

import hashlib
from functools import partial
from itertools import chain

from discord import HTTPException

from bot.chat.delivery.outgoing import Context, Outgoing
from bot.chat.messages.matches.turn_message import turn_message
from bot.matches import Transaction, lookup, outages, showing
from bot.model import Event, MatchUpdate, Outbox
from bot.model.post import NewTurn, Post
from bot.rules.actions import Opening
from bot.store import Db, match_rows


def newest(outbox: Outbox) -> list[Event]:
    """The events that the message with the controls tells."""
    return _split(outbox.events)[-1]


def owed(outbox: Outbox, most: int | None = None) -> list[list[Event]]:
    """The events of each message not yet shown, or else those of the newest again.

    If that would be more than `most` messages, the first ones are joined.
    """
    messages = _split(unshown) if (unshown := outbox.unshown) else [newest(outbox)]
    if most is None or len(messages) <= most:
        return messages
    joined = len(messages) - most + 1
    return [list(chain(*messages[:joined])), *messages[joined:]]


def next_owed(db: Db, post: Post[NewTurn], context: Context) -> Outgoing | None:
    """Word the first message that a match owes."""
    if not (live := match_rows.by_id(db, post.subject_id)):
        return None
    if context.room == 1 and live.awaits_computer:  # that last one is for the computer's play
        return None
    update = lookup.with_outbox(db, live)
    return first_owed(update, context) if update.outbox.owed else None


def first_owed(update: MatchUpdate, context: Context) -> Outgoing:
    """Word the first message that a match owes, or else its newest board again."""
    most = 1 if context.room and update.live.awaits_computer else context.room or None
    events, *others = owed(update.outbox, most)
    return outgoing(update, events, context, more=bool(others))


def outgoing(
    update: MatchUpdate, events: list[Event], context: Context, more: bool, answer: bool = False
) -> Outgoing:
    """Word one message of a match. In an `answer`, the caller goes on to show any `more`."""
    live = update.live
    # The same for each retry of one message, and different for a later repost of its step.
    identity = f"{live.venue.channel_id}:{live.id}:{events[-1].step}:{update.outbox.message_id}"

    def refused(tx: Transaction, error: HTTPException) -> None:
        if not (live.venue.replies_only or live.set_aside):
            outages.lose_channel(tx, live.venue.channel_id)

    return Outgoing(
        turn_message(context.lang, update, events, context.now),
        arrived=partial(
            showing.record_shown, sent=update, events=events, more=more, answering=answer
        ),
        refused=refused,
        nonce=hashlib.sha256(identity.encode()).hexdigest()[:24],
    )


def _split(events: list[Event]) -> list[list[Event]]:
    """Make a message of each turn that moves a checker, and one of a game's end."""
    messages: list[list[Event]] = [[]]
    for event in events:
        last = messages[-1]
        opens = isinstance(event.action, Opening) and last
        if opens or (event.moves_checkers and any(told.moves_checkers for told in last)):
            messages.append([])
        messages[-1].append(event)
    return messages
