"""Recording what a challenge's message says."""

from bot.matches import Transaction, challenging
from bot.model import AT_ONCE, HOUR, Challenge
from bot.store import challenge_rows


def record_shown(tx: Transaction, shown: Challenge, message_id: int) -> None:
    if challenge := challenge_rows.by_id(tx.db, shown.id):
        current = (challenge.status, challenge.challenger) == (shown.status, shown.challenger)
        challenge.message_id = message_id
        challenge.post_at = None if current else AT_ONCE
        challenging.save(tx, challenge)


def record_lost(tx: Transaction, challenge_id: int) -> None:
    challenge = challenge_rows.by_id(tx.db, challenge_id)
    if challenge and challenge.status == "open":
        challenge.post_at = AT_ONCE
        challenging.save(tx, challenge)


def record_attempt(tx: Transaction, challenge_id: int) -> Challenge | None:
    """The challenge, if its message is out of date. One whose day is up is removed."""
    challenge, now = challenge_rows.by_id(tx.db, challenge_id), tx.moment.unix
    if not challenge or challenge.due > now:
        return None
    if now >= challenge.expires_at:
        challenge_rows.remove(tx.db, challenge_id)
        unanswered, challenge.status = challenge.status == "open", "expired"
        return challenge if unanswered and challenge.message_id else None
    # The older it is, the longer until the next attempt.
    challenge.post_at = now + min(max(now - challenge.made_at, 10), HOUR)
    return challenging.save(tx, challenge)
