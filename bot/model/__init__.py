"""What is stored, as plain structs. Some are saved as JSON, so a new field needs a default."""

from bot.model.challenge import Challenge
from bot.model.durations import AT_ONCE, DAY, HOUR, MINUTE, Moment
from bot.model.live_match import LiveMatch, MatchStep, Stage, Tally, TurnClock
from bot.model.outbox import Event, MatchUpdate, Moderation, Outbox, Posted, Repost
from bot.model.player import ERASED_NAME, Player
from bot.model.preferences import Preferences, ServerSettings
from bot.model.terms import Terms
from bot.model.venue import DIRECT, Venue

__all__ = [
    "AT_ONCE",
    "DAY",
    "DIRECT",
    "ERASED_NAME",
    "HOUR",
    "MINUTE",
    "Challenge",
    "Event",
    "LiveMatch",
    "MatchStep",
    "MatchUpdate",
    "Moderation",
    "Moment",
    "Outbox",
    "Player",
    "Posted",
    "Preferences",
    "Repost",
    "ServerSettings",
    "Stage",
    "Tally",
    "Terms",
    "TurnClock",
    "Venue",
]
