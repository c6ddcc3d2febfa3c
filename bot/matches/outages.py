"""Making up for time when players could not move, so that nobody loses on time by it."""

from math import inf

from bot.matches import time_control
from bot.matches.apply import MatchChange
from bot.matches.transaction import Transaction
from bot.model import AT_ONCE, DAY, MatchUpdate, Moment
from bot.store import match_rows, outbox_rows, uptime_rows


class OutageOver:
    """Announced when any number of matches may have a board to post."""


def allow_for_outage(tx: Transaction, since: Moment) -> None:
    """After a time when the bot was down, cut off, paused or without its database.

    Uptime stood still, which is enough for a player who had plenty of time and was not kept
    long. Any other has their clock stopped until they have been told.
    """
    if uptime_rows.take_restored(tx.db):
        # Players last saw these further on, or finished: nobody knows that it is their turn.
        for change in _open_matches(tx):
            time_control.give_time(change.live, tx.moment, max(change.live.terms.pace, DAY))
            change.repost("restored")
            change.save()
    due, gap = since.uptime + time_control.LONGEST_STOP, tx.moment.unix - since.unix
    for pace in time_control.PACES.values():
        quarter = pace * time_control.REMINDER_SHARE
        left_under = inf if gap > quarter else min(max(gap, time_control.LEAST_USABLE), quarter)
        stopped = match_rows.stop_clocks(tx.db, since, pace, left_under, due)
        outbox_rows.ask_reposts(tx.db, stopped, "outage")
    # The gap is no part of the time after which a stopped match is closed. A stop that outlasted
    # a turn still does, since that is what earns its player a day.
    match_rows.postpone_stops(tx.db, gap, tx.moment.unix - max(time_control.PACES.values()) - DAY)
    tx.announce(OutageOver())


def stop_server(tx: Transaction, guild_id: int) -> None:
    """The server has an outage, or has removed the bot: each clock waits for its board's repost."""
    for change in _open_matches(tx, guild_id):
        time_control.stop(change.live, tx.moment)
        change.repost("outage")
        change.save()


def resume_server(tx: Transaction, guild_id: int) -> None:
    for change in _open_matches(tx, guild_id):
        change.outbox.post_at = AT_ONCE
        change.save()


def lose_channel(tx: Transaction, channel_id: int) -> MatchUpdate | None:
    """Stop the clock of a match whose channel is gone or closed, until its board can be shown."""
    if not (live := match_rows.in_channel(tx.db, channel_id)):
        return None
    change = MatchChange(tx, live)
    time_control.stop(live, tx.moment)
    outbox = change.outbox
    outbox.repost, outbox.channel_lost = outbox.repost or "resumed", True
    if outbox.post_at is None:
        outbox.post_at = tx.moment.unix + 10
    return change.save()


def _open_matches(tx: Transaction, guild_id: int | None = None) -> list[MatchChange]:
    found = (MatchChange.of(tx, match_id) for match_id in match_rows.open_ids(tx.db, guild_id))
    return [change for change in found if change and not change.live.set_aside]
