"""What happens as a turn's time passes: its reminder, a loss on time, or a closed match."""

from bot.matches import clock, lookup
from bot.matches.change import MatchChange
from bot.matches.lookup import Request
from bot.matches.transaction import Transaction
from bot.model import LiveMatch, MatchStep, Stage
from bot.rules.actions import Abort, Forfeit


def act_on_clock(tx: Transaction, seen: MatchStep, locked_out: bool) -> None:
    """Remind the player to act, say that they are late, or end the match, if one of those is due.

    `locked_out` is whether that player was just found unable to get into the channel. Nothing is
    done if the match has moved on since it was `seen`.
    """
    change, now = MatchChange.of(tx, seen.match_id), tx.moment
    if not change or change.live.at != seen:
        return
    live = change.live
    # Remembered for the turn, so that letting them back in at the last moment gains nothing.
    live.clock.locked_out |= locked_out
    if live.match.over:
        pass
    elif clock.has_expired(live, now):
        _expire(change)
    elif (stage := clock.stage(live, now)) > live.clock.stage:
        live.clock.stage = stage
        if not (live.venue.replies_only or live.set_aside or live.awaits_computer):
            change.repost("late" if stage is Stage.LATE else "reminder")
    change.save()


def refuse_claim(tx: Transaction, request: Request) -> None:
    """Start the turn again, since the player to act could not get into the channel."""
    live, _ = lookup.seated(tx.db, request)
    change = MatchChange(tx, live)
    _restart(change)
    change.save()


def _expire(change: MatchChange) -> None:
    live = change.live
    is_stuck = live.clock.deadline is None or live.clock.extra >= clock.LONGEST_STOP
    if live.terms.time.needs_claim or is_stuck:
        change.apply(_abandonment(live))
    elif live.clock.locked_out or change.outbox.owed:  # what is owed is their reminder
        # Each restart is as long as those before it together, so a long lock-out is not noisy.
        _restart(change, min(max(live.clock.extra, clock.LEAST_USABLE), clock.MOST_EXTRA))
    else:
        change.apply(Forfeit(live.match.situation.to_act, "time"), automatic=True)


def _restart(change: MatchChange, at_least: float = 0) -> None:
    clock.restart_turn(change.live, change.tx.moment, at_least)
    change.repost("locked_out")


def _abandonment(live: LiveMatch) -> Abort | Forfeit:
    """How a match that nobody plays is closed. Walking away from the computer counts as a loss."""
    could_play = live.clock.deadline is not None and not (live.awaits_computer or live.set_aside)
    if live.computer is not None and could_play and live.match.each_has_had_two_turns:
        return Forfeit(1 - live.computer, "time")
    return Abort("abandoned")
