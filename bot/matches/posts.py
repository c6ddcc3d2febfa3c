"""Asking for a message, or for its edit, in the transaction that makes it necessary.

`chat/delivery/sender.py` sends what is asked for here, and comes back to record how that went.
"""

from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from bot.matches.transaction import Transaction
from bot.model import AT_ONCE, DAY, HOUR
from bot.model.post import Kind, NewTurn, OldTurn, Post, Priority
from bot.store import post_rows

FIRST_RETRY = 10  # seconds
_MOST_FAILURES = 30 * DAY // HOUR
_MOST_FAILURES_BY_TOKEN = 7  # where the bot can only reply, these outlast any interaction
_ANSWER_SECONDS = 5


class PostDue(NamedTuple):
    """Announced to wake the sender."""

    priority: Priority
    due: float


def add(tx: Transaction, post: Post[Kind], due: float | None = AT_ONCE) -> None:
    """Have a post sent, or edited if it has a message ID. With `due` None, only remember it."""
    post_rows.add(tx.db, replace(post, due=due))
    _wake(tx, post, due)


def add_answer(tx: Transaction, post: Post[Kind]) -> None:
    """Add a post that the caller will answer with. It falls due shortly, in case that fails."""
    post_rows.add(tx.db, replace(post, due=tx.moment.unix + _ANSWER_SECONDS))


def outdate(tx: Transaction, post: Post[Kind], due: float = AT_ONCE) -> None:
    """Have a post's message brought up to date, and save any change to the post's own facts."""
    post_rows.save(tx.db, replace(post, due=due, version=post.version + 1))
    _wake(tx, post, due)


def outdate_for_answer[K: Kind](tx: Transaction, post: Post[K]) -> Post[K]:
    """Like `outdate`, where the caller will answer a click by editing the message."""
    post = replace(post, due=tx.moment.unix + _ANSWER_SECONDS, version=post.version + 1)
    post_rows.save(tx.db, post)
    return post


def hurry(tx: Transaction, kind: type[Kind], subject_id: int) -> None:
    """Make whatever a subject is waiting to post, of one kind, due at once."""
    for post in post_rows.about(tx.db, kind, subject_id):
        if post.due is not None:
            post_rows.save(tx.db, replace(post, due=AT_ONCE))
            _wake(tx, post, AT_ONCE)


def record_done(
    tx: Transaction, sent: Post[Kind], message_id: int | None, keep: bool, again_at: float | None
) -> None:
    """Record that nothing more is owed for this version of a post.

    The post is forgotten, unless the caller wants to `keep` it for an edit, perhaps `again_at` a
    known time. One that has changed since it was worded stays due.
    """
    if not (post := post_rows.by_id(tx.db, sent.id)):
        return
    # After a failure or a crash, the nonce may have brought back a message with earlier words.
    may_be_old = message_id and not sent.message_id and sent.version
    post = replace(post, message_id=message_id, failures=0)
    if post.version != sent.version and post.due is not None:
        post_rows.save(tx.db, post)
    elif post.version != sent.version or (may_be_old and keep):  # or it overwrote newer words
        outdate(tx, post)
    elif keep:
        post_rows.save(tx.db, replace(post, due=again_at))
        _wake(tx, post, again_at)
    else:
        post_rows.remove(tx.db, post)


def record_failure(tx: Transaction, sent: Post[Kind]) -> None:
    """Set the time of the next attempt, or give the post up after a month of failures."""
    if not (post := post_rows.by_id(tx.db, sent.id)):
        return
    if post.failures >= (_MOST_FAILURES_BY_TOKEN if post.venue.replies_only else _MOST_FAILURES):
        post_rows.remove(tx.db, post)
        if isinstance(post.kind, NewTurn):  # these were waiting for it to arrive
            post_rows.remove_all(tx.db, OldTurn, post.subject_id)
        return
    due = tx.moment.unix + retry_wait(post.failures)
    post_rows.save(tx.db, replace(post, due=due, failures=post.failures + 1))
    _wake(tx, post, due)


def record_wait(tx: Transaction, sent: Post[Kind], seconds: float) -> None:
    """Put a post off for as long as Discord has asked. This does not count as a failure."""
    if post := post_rows.by_id(tx.db, sent.id):
        due = ceil(tx.moment.unix + seconds)  # so that posts with the same wait keep their order
        post_rows.save(tx.db, replace(post, due=due))
        _wake(tx, post, due)


def retry_wait(failures: int) -> int:
    """The seconds to wait after a failure: twice as long for each earlier one, up to an hour."""
    return min(FIRST_RETRY << failures, HOUR)


def _wake(tx: Transaction, post: Post[Kind], due: float | None) -> None:
    if due is not None:
        tx.announce(PostDue(post.kind.priority, due))
