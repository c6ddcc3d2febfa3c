"""A match's clock. Each turn has its own time, and after that the player's reserve runs down."""

from bot.model import DAY, HOUR, MINUTE, Clock, LiveMatch, Moment, Stage, TimeControl
from bot.model.durations import rounded_down

TURN_TIMES = (5 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY)  # that players can choose among
REMINDER_SHARE = 1 / 4  # of a turn's limit is left at its one reminder
LEAST_USABLE = 5 * MINUTE  # for a player who is called back to the board
LONGEST_STOP = 30 * DAY  # a match or a tournament that cannot be reached for this long is closed
# The most that outages add to one turn. Without it, no turn would ever run out on a host that runs
# for a few hours a day.
MOST_EXTRA = 7 * DAY


def ready_window(time: TimeControl) -> int | None:
    """How close together two players' taps must be to begin a match, or None for any distance.

    On a short clock, a match that began long after someone's tap could be lost while they slept.
    """
    if time.turn + time.reserve >= DAY:
        return None
    return max(rounded_down(time.turn + time.reserve // 4, 2), LEAST_USABLE)


def new_clock(time: TimeControl, now: Moment) -> Clock:
    """The clock of a match that is about to begin."""
    limit = time.turn + time.reserve
    return Clock(limit, limit, now.unix, (time.reserve, time.reserve))


def time_left(live: LiveMatch, now: Moment) -> float:
    """The time until the player to act runs out, which is negative once they have.

    For a stopped clock, this is what it would start from now.
    """
    return _reading(live.clock, now) + _extra(live.clock, now)


def turn_seconds(live: LiveMatch, now: Moment) -> float:
    """How long the clock has run in this turn."""
    return live.clock.limit + live.clock.extra - _reading(live.clock, now)


def reserves(live: LiveMatch, now: Moment) -> tuple[float, float]:
    """Each seat's reserve as it stands. Time given for an outage never makes one larger."""
    left = list(live.clock.reserves)
    seat = live.match.situation.to_act
    left[seat] = max(min(left[seat], _reading(live.clock, now)), 0)
    return left[0], left[1]


def new_turn(live: LiveMatch, left: tuple[float, float], now: Moment) -> None:
    """Set the clock for the player to act, given the reserves `left` after the turn before."""
    limit = live.terms.time.turn + left[live.match.situation.to_act]
    live.clock = Clock(limit, limit, now.unix, left)


def start(live: LiveMatch, now: Moment) -> None:
    """Start a stopped clock, as the player has just been shown the board."""
    clock = live.clock
    if clock.deadline is None:
        extra = _extra(clock, now)
        clock.deadline, clock.extra = now.uptime + clock.left + extra, clock.extra + extra
        clock.stage = stage(live, now)  # the board has served as any reminder that is due


def stop(live: LiveMatch, now: Moment) -> None:
    clock = live.clock
    if clock.deadline is not None:
        clock.left, clock.stopped_at, clock.deadline = clock.deadline - now.uptime, now.unix, None


def restart_turn(live: LiveMatch, now: Moment, at_least: float = 0) -> None:
    """Stop the clock with the turn's whole limit on it, or `at_least` if that is more."""
    stop(live, now)
    clock = live.clock
    extra = max(max(clock.limit, at_least) - clock.left, 0)
    clock.left, clock.extra = clock.left + extra, clock.extra + extra
    clock.stage, clock.locked_out = Stage.RUNNING, False


def add_to_reserves(live: LiveMatch, now: Moment, seconds: float) -> None:
    """Give both players more time for the match, and stop the clock until they are shown it."""
    stop(live, now)
    clock = live.clock
    clock.reserves = clock.reserves[0] + seconds, clock.reserves[1] + seconds
    clock.limit, clock.left = clock.limit + seconds, clock.left + seconds


def stage(live: LiveMatch, now: Moment) -> Stage:
    reached = (stage for stage, left in _stages(live).items() if time_left(live, now) <= left)
    return max(reached, default=Stage.RUNNING)


def has_expired(live: LiveMatch, now: Moment) -> bool:
    """Whether the clock itself ends the match, with nobody claiming it."""
    if live.clock.deadline is None:
        return now.unix >= live.clock.stopped_at + LONGEST_STOP
    return time_left(live, now) <= -_grace(live.terms.time)


def next_due(live: LiveMatch, now: Moment) -> float | None:
    """The uptime at which the turn's next stage begins, or the match expires."""
    clock = live.clock
    if live.match.over:
        return None
    if clock.deadline is None:
        return now.uptime + clock.stopped_at + LONGEST_STOP - now.unix
    coming = (left for stage, left in _stages(live).items() if stage > clock.stage)
    return clock.deadline - next(coming, -_grace(live.terms.time))


def _reading(clock: Clock, now: Moment) -> float:
    return clock.left if clock.deadline is None else clock.deadline - now.uptime


def _extra(clock: Clock, now: Moment) -> float:
    """The time to add when a stopped clock starts, so that the player can notice and move."""
    if clock.deadline is not None or clock.left <= 0:
        return 0
    away = now.unix - clock.stopped_at
    if away > max(clock.limit, LEAST_USABLE):  # they have stopped watching
        least: float = DAY
    else:
        least = min(max(clock.limit, away), LEAST_USABLE)
    usable = max(min(away, clock.limit * REMINDER_SHARE), least)
    return max(min(usable - clock.left, MOST_EXTRA - clock.extra), 0)


def _grace(time: TimeControl) -> float:
    """How long a match goes on after a player has run out, if nobody claims it."""
    return min(max(7 * time.turn, DAY), 14 * DAY) if time.needs_claim else 0


def _stages(live: LiveMatch) -> dict[Stage, float]:
    """The time left at which each stage begins. Only a person can be told that they may claim."""
    may_claim = live.terms.time.needs_claim and live.computer is None
    late = {Stage.LATE: 0.0} if may_claim else {}
    return {Stage.REMINDED: live.clock.limit * REMINDER_SHARE} | late
