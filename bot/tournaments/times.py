"""How long things take in a tournament, and when it next needs attention."""

from bot.matches.clock import LONGEST_STOP
from bot.model import AT_ONCE, DAY, HOUR, Terms, TimeControl
from bot.model.durations import rounded_down
from bot.model.tournament import Appointment, Status, Tournament

LONGEST_SIGN_UP = 14 * DAY
SHORTEST_AVERAGE_TURN = 30  # seconds: in a chat, each tap is a round trip
REMINDER_SHARE = 1 / 4  # of the time to tap Ready is left at its reminder


def usual_ready_time(turn: int) -> int:
    """The time to tap Ready, where the organiser has set no time for a round."""
    return HOUR if turn < HOUR else DAY if turn < DAY else 7 * DAY


def time_control(turn: int, length: int, round_time: int | None) -> TimeControl:
    """The clock for a tournament's matches, given the time for a turn that was asked for.

    With a `round_time`, each player has half of it for a match of twice the usual number of turns.
    The turns' own time takes at most half of that, and the rest is the player's reserve.
    """
    if not round_time:
        return TimeControl(turn, needs_claim=False)
    share, most_turns = round_time // 2, 2 * _usual_turns(length)
    turn = min(turn, rounded_down(share // 2 // most_turns, 1))
    return TimeControl(turn, rounded_down(share - turn * most_turns, 10), needs_claim=False)


def average_turn(terms: Terms) -> int:
    """The time that a player can take on average, in a match of the usual number of turns."""
    return rounded_down(terms.time.turn + terms.time.reserve // _usual_turns(terms.length), 10)


def reminder_time(tournament: Tournament, deadline: float) -> float:
    return deadline - tournament.ready_time * REMINDER_SHARE


def next_due(tournament: Tournament) -> float | None:
    """The uptime of the tournament's next reminder or deadline."""
    if tournament.restored:
        return AT_ONCE
    if tournament.status is Status.SIGN_UP:
        return tournament.sign_up_ends
    waiting = (each for each in tournament.appointments if not each.match_id)
    return min((_next_stage(tournament, each) for each in waiting), default=None)


def due_appointments(tournament: Tournament, now: float) -> list[Appointment]:
    """List the invited pairings whose reminder or deadline has come."""
    waiting = (a for a in tournament.appointments if a.deadline is not None and not a.match_id)
    return [each for each in waiting if _next_stage(tournament, each) <= now]


def _next_stage(tournament: Tournament, appointment: Appointment) -> float:
    if appointment.deadline is None:
        return appointment.opened_at + LONGEST_STOP
    if appointment.reminded:
        return appointment.deadline
    return reminder_time(tournament, appointment.deadline)


def _usual_turns(length: int) -> int:
    """How many turns one player has: about 23 in one game, and 77 in a match to 7."""
    return 23 + 9 * max(length - 1, 0)
