"""Lengths of time in seconds, and a point in time on both of the bot's clocks."""

from typing import NamedTuple

MINUTE, HOUR, DAY = 60, 3600, 86_400
AT_ONCE = -1e12  # earlier than any time on either clock, and finite so that JSON can hold it


class Moment(NamedTuple):
    uptime: float  # time limits run on this clock, which stops while nobody can play
    unix: float


def rounded_down(seconds: int, fewest: int) -> int:
    """Round down to whole hours, or else whole minutes, if that leaves `fewest` or more."""
    unit = next((unit for unit in (HOUR, MINUTE) if seconds >= fewest * unit), 1)
    return seconds - seconds % unit
