"""What is stored, as plain structs. Some are saved as JSON, so a new field needs a default."""

from bot.model.challenge import Challenge
from bot.model.durations import AT_ONCE, DAY, HOUR, MINUTE, Moment
from bot.model.live_match import Clock, LiveMatch, MatchStep, Stage, Tally
from bot.model.outbox import Event, MatchUpdate, Moderation, Outbox, Repost
from bot.model.player import ERASED, Player
from bot.model.preferences import Preferences, ServerSettings
from bot.model.terms import Terms, TimeControl
from bot.model.venue import DIRECT, Venue

__all__ = [
    "AT_ONCE",
    "DAY",
    "DIRECT",
    "ERASED",
    "HOUR",
    "MINUTE",
    "Challenge",
    "Clock",
    "Event",
    "LiveMatch",
    "MatchStep",
    "MatchUpdate",
    "Moderation",
    "Moment",
    "Outbox",
    "Player",
    "Preferences",
    "Repost",
    "ServerSettings",
    "Stage",
    "Tally",
    "Terms",
    "TimeControl",
    "Venue",
]
