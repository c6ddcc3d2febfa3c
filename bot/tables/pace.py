"""Time at a table: the turn's limit, its one reminder, and when the runner next has work."""

from bot.store.records import DAY, HOUR, MINUTE, Stage, Table
from bot.tables.clock import AT_ONCE

PACES = {"5 minutes": 5 * MINUTE, "1 day": DAY, "3 days": 3 * DAY, "1 week": 7 * DAY}

_FIRST_RETRY = 10
_MOST_ATTEMPTS = 30 * DAY // HOUR


def time_left(table: Table, now: float) -> float:
    """Negative once the limit has passed. The clock starts only when the turn has been shown."""
    timer = table.timer
    if timer.deadline is not None:
        return timer.deadline - now
    return table.terms.pace if timer.left is None else timer.left


def stop_clock(table: Table, now: float) -> None:
    """Nobody knows when it will restart, so a player still in time keeps a reminder's worth."""
    left = time_left(table, now)
    table.timer.left = max(left, _warning(table)) if left > 0 else left
    table.timer.deadline = None


def grace(table: Table) -> float:
    """How long after the limit a match is taken to have been left by both players."""
    return min(max(7 * table.terms.pace, DAY), 14 * DAY)


def abandoned(table: Table, now: float) -> bool:
    return time_left(table, now) <= -grace(table) or table.timer.attempts > _MOST_ATTEMPTS


def stage(table: Table, now: float) -> Stage:
    reached = (stage for stage, left in _stages(table).items() if time_left(table, now) <= left)
    return max(reached, default=Stage.RUNNING)


def next_due(table: Table, now: float) -> float | None:
    timer = table.timer
    if table.owes_message or table.awaits_computer:
        return now + min(_FIRST_RETRY << timer.attempts - 1, HOUR) if timer.attempts else AT_ONCE
    if table.match.over or timer.deadline is None:
        return None
    coming = (left for stage, left in _stages(table).items() if stage > timer.stage)
    return timer.deadline - next(coming, -grace(table))


def _stages(table: Table) -> dict[Stage, float]:
    """The time left at which each stage begins. The computer never claims a match on time."""
    late = {Stage.LATE: 0.0} if table.computer is None else {}
    return {Stage.REMINDED: _warning(table)} | late


def _warning(table: Table) -> float:
    return table.terms.pace / 4
