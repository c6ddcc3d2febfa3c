"""Making up for time when players could not move, so that nobody loses on time because of it."""

from msgspec.structs import replace

from bot.matches import clock, posts
from bot.matches.change import MatchChange
from bot.matches.transaction import Transaction
from bot.model import AT_ONCE, DAY, LiveMatch, Moment, Venue
from bot.model.post import NewTurn, Post, Priority, ThreadGone
from bot.store import match_rows, outbox_rows, post_rows, puzzle_rows, tournament_rows, uptime_rows


class OutageOver:
    """Announced when any number of matches may have a board to post, or a new time limit."""


def allow_for_outage(tx: Transaction, since: Moment) -> None:
    """Make up for a time when the bot was down, cut off, paused or without its database.

    No clock ran meanwhile, which is enough after a short outage for a player with plenty of time.
    Every other player's clock is stopped until they have been shown the board again.
    """
    if uptime_rows.take_restored(tx.db):
        # A restored backup has taken every match back, so nobody knows that it is their turn.
        for change in _open_matches(tx):
            clock.restart_turn(change.live, tx.moment, at_least=DAY)
            change.repost("restored")
            change.save()
        tournament_rows.mark_restored(tx.db)
        puzzle_rows.stop_counting(tx.db, since.unix)  # answers given since the backup are lost
    gap, due = tx.moment.unix - since.unix, since.uptime + clock.LONGEST_STOP
    puzzle_rows.postpone_counting(tx.db, since.unix, gap)
    usable = max(gap, clock.LEAST_USABLE)
    stopped = match_rows.stop_clocks(tx.db, since, gap, usable, clock.REMINDER_SHARE, due)
    outbox_rows.ask_reposts(tx.db, stopped, "outage")
    post_rows.add_new_turns(tx.db, stopped)
    # A match is closed once its clock has been stopped for a month, and the gap must not count
    # towards that, so old stops are moved later by the gap. None is moved into the last eight days:
    # a stop has to stay longer than a turn for its player to get a day when the clock starts.
    match_rows.postpone_stops(tx.db, gap, tx.moment.unix - max(clock.TURN_TIMES) - DAY)
    tx.announce(OutageOver())


def stop_server(tx: Transaction, guild_id: int) -> None:
    """Stop every clock in a server that has an outage or has removed the bot."""
    puzzle_rows.stop_counting(tx.db, tx.moment.unix, guild_id)
    for change in _open_matches(tx, guild_id):
        clock.stop(change.live, tx.moment)
        change.repost("outage")
        change.save()


def resume_server(tx: Transaction, guild_id: int) -> None:
    """Try a server's posts again now. Each clock starts when its board has arrived."""
    post_rows.retry_in_server(tx.db, guild_id)
    for priority in Priority:
        tx.announce(posts.PostDue(priority, AT_ONCE))


def lose_channel(tx: Transaction, channel_id: int) -> LiveMatch | None:
    """Stop the clock of a match whose channel is gone or closed, until its board can be shown."""
    if not (live := match_rows.in_channel(tx.db, channel_id)):
        return None
    change = MatchChange(tx, live)
    clock.stop(live, tx.moment)
    change.outbox.repost, change.outbox.channel_lost = change.outbox.repost or "resumed", True
    change.save()
    if not post_rows.about(tx.db, NewTurn, live.id):
        posts.add(tx, Post(NewTurn(), live.id, live.venue), tx.moment.unix + posts.FIRST_RETRY)
    return live


def lose_thread(tx: Transaction, thread: Venue) -> None:
    """Like `lose_channel`, and say in the parent channel that the match can be resumed."""
    if (live := lose_channel(tx, thread.channel_id)) and not live.venue.private:
        parent = replace(thread, channel_id=thread.parent_id, parent_id=None)
        posts.add(tx, Post(ThreadGone(), live.id, parent))


def _open_matches(tx: Transaction, guild_id: int | None = None) -> list[MatchChange]:
    found = (MatchChange.of(tx, match_id) for match_id in match_rows.open_ids(tx.db, guild_id))
    return [change for change in found if change and not change.live.set_aside]
