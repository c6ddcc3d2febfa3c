"""What a worker can be asked. A job and its answer are each one line of JSON."""

from msgspec import Struct

from bot.engine.computer_levels import Level
from bot.formats import Entry
from bot.rules import Match, Seat, Situation


class DecideJob(Struct, tag=True):
    match: Match
    seat: Seat
    level: Level


class HintJob(Struct, tag=True):
    situation: Situation


class JudgeJob(Struct, tag=True):
    entry: Entry


Job = DecideJob | HintJob | JudgeJob
