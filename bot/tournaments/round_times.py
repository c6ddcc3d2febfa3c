"""How long things take in a tournament, and when it next needs attention."""

from bot.model import AT_ONCE, DAY, HOUR, MINUTE, Terms
from bot.model.tournament import Appointment, Status, Tournament

DURATIONS = {
    "10 minutes": 10 * MINUTE,
    "1 hour": HOUR,
    "3 hours": 3 * HOUR,
    "1 day": DAY,
    "3 days": 3 * DAY,
    "1 week": 7 * DAY,
    "2 weeks": 14 * DAY,
}
ROUND_TIMES = {name: seconds for name, seconds in DURATIONS.items() if seconds >= HOUR}
LONGEST_SIGN_UP = 14 * DAY
LONGEST_FAILURE = 7 * DAY  # a tournament that cannot post for this long is called off

_REMINDER_SHARE = 1 / 4  # of a round's time is left at its reminder


def usual_round_time(terms: Terms) -> int:
    """One length for a game, and the next for a match, at each pace."""
    game, match = (
        (HOUR, 3 * HOUR)
        if terms.pace < HOUR
        else (DAY, 3 * DAY)
        if terms.pace < DAY
        else (7 * DAY, 14 * DAY)
    )
    return match if terms.length > 1 else game


def reminder_time(tournament: Tournament, deadline: float) -> float:
    return deadline - tournament.round_time * _REMINDER_SHARE


def next_due(tournament: Tournament) -> float | None:
    times = [_next_stage(tournament, appointment) for appointment in tournament.appointments]
    if tournament.needs_pairing:
        times.append(AT_ONCE)
    if tournament.status is Status.SIGN_UP:
        times.append(tournament.sign_up_ends)
    if tournament.owes_posts:
        times.append(tournament.posting.post_at)
    return min((time for time in times if time is not None), default=None)


def _next_stage(tournament: Tournament, appointment: Appointment) -> float | None:
    if appointment.deadline is None or appointment.reminded:
        return appointment.deadline
    return reminder_time(tournament, appointment.deadline)
