"""A turn's time limit: when its clock runs, its one reminder, and when a match is given up."""

from bot.model import DAY, HOUR, MINUTE, LiveMatch, Moment, Stage, TurnClock
from bot.rules import Seat

PACES = {
    "5 minutes": 5 * MINUTE,
    "1 hour": HOUR,
    "1 day": DAY,
    "3 days": 3 * DAY,
    "1 week": 7 * DAY,
}
REMINDER_SHARE = 1 / 4  # of the limit
LEAST_USABLE = 5 * MINUTE
LONGEST_STOP = 30 * DAY  # a match whose board cannot be shown for this long is closed

# Without a limit, no turn would ever run out on a host that runs for a few hours a day.
_MOST_EXTRA = 7 * DAY


def time_left(live: LiveMatch, now: Moment) -> float:
    """Negative once the limit has passed. For a stopped clock, what it would start from."""
    clock = live.clock
    if clock.deadline is not None:
        return clock.deadline - now.uptime
    return clock.left + _extra(live, now)


def seconds_used(live: LiveMatch, seat: Seat, now: Moment) -> float:
    """How long this player has kept the other waiting, over the whole match."""
    used = live.tally.seconds_used[seat]
    if live.match.over or seat != live.match.situation.to_act:
        return used
    return used + turn_seconds(live, now)


def turn_seconds(live: LiveMatch, now: Moment) -> float:
    """How long the clock has run in this turn."""
    clock = live.clock
    left = clock.left if clock.deadline is None else clock.deadline - now.uptime
    return live.terms.pace + clock.extra - left


def new_turn(live: LiveMatch, now: Moment) -> None:
    """Call before the action that ends a turn."""
    seat = live.match.situation.to_act
    live.tally.seconds_used[seat] = seconds_used(live, seat, now)
    live.clock, live.tally.locked_out = TurnClock(live.terms.pace, now.unix), False


def start(live: LiveMatch, now: Moment) -> None:
    clock = live.clock
    if clock.deadline is None:
        extra = _extra(live, now)
        clock.deadline, clock.extra = now.uptime + clock.left + extra, clock.extra + extra
        clock.stage = stage(live, now)  # they have just been shown the board, which is a reminder


def stop(live: LiveMatch, now: Moment) -> None:
    clock = live.clock
    if clock.deadline is not None:
        clock.left, clock.stopped_at, clock.deadline = clock.deadline - now.uptime, now.unix, None


def give_time(live: LiveMatch, now: Moment, seconds: float) -> None:
    """Stop the clock with at least this much on it, even if it had run out."""
    stop(live, now)
    clock, live.tally.locked_out = live.clock, False
    extra = max(seconds - clock.left, 0)
    clock.left, clock.extra, clock.stage = clock.left + extra, clock.extra + extra, Stage.RUNNING


def stage(live: LiveMatch, now: Moment) -> Stage:
    reached = (stage for stage, left in _stages(live).items() if time_left(live, now) <= left)
    return max(reached, default=Stage.RUNNING)


def is_abandoned(live: LiveMatch, now: Moment) -> bool:
    if live.clock.deadline is None:
        return now.unix >= live.clock.stopped_at + LONGEST_STOP
    return time_left(live, now) <= -_grace(live)


def next_due(live: LiveMatch, now: Moment) -> float | None:
    """The uptime at which its next stage begins, or it is abandoned."""
    clock = live.clock
    if live.match.over:
        return None
    if clock.deadline is None:
        return now.uptime + clock.stopped_at + LONGEST_STOP - now.unix
    coming = (left for stage, left in _stages(live).items() if stage > clock.stage)
    return clock.deadline - next(coming, -_grace(live))


def _extra(live: LiveMatch, now: Moment) -> float:
    """The time to add when a stopped clock starts, so that the player can notice and move."""
    clock, pace = live.clock, live.terms.pace
    if clock.left <= 0:
        return 0
    away = now.unix - clock.stopped_at
    usable = max(min(away, pace * REMINDER_SHARE), DAY if away > pace else LEAST_USABLE)
    return max(min(usable - clock.left, _MOST_EXTRA - clock.extra), 0)


def _grace(live: LiveMatch) -> float:
    """How long after the limit a match is taken to have been left by both players."""
    return min(max(7 * live.terms.pace, DAY), 14 * DAY)


def _stages(live: LiveMatch) -> dict[Stage, float]:
    """The time left at which each stage begins. The computer never claims a match on time."""
    late = {Stage.LATE: 0.0} if live.computer is None else {}
    return {Stage.REMINDED: live.terms.pace * REMINDER_SHARE} | late
