"""Backgammon itself. Pure and immutable, with no I/O."""

from bot.rules.causes import ActionCause, DoubleCause, PlayCause, PositionCause
from bot.rules.draft import Draft
from bot.rules.errors import PlayError, PositionError, RuleError
from bot.rules.match import Ending, Match, Result, Turn
from bot.rules.move_text.errors import (
    AmbiguousPlayError,
    IllegalPlayError,
    UnreadablePlayError,
)
from bot.rules.move_text.parsing import complete_play, in_board_order, parse_play
from bot.rules.notation import point_name, write_steps
from bot.rules.plays import Play, Steps, find_play, legal_plays
from bot.rules.position import BAR, CHECKERS, OFF, START, Dice, Leg, Position, Seat, Step
from bot.rules.ruleset import STANDARD, WIDELY_KNOWN, Ruleset, Variant, Win
from bot.rules.situation import MAX_CUBE, MAX_LENGTH, SINGLE_GAME, Cube, Situation
from bot.rules.validation import check_situation

__all__ = [
    "BAR",
    "CHECKERS",
    "MAX_CUBE",
    "MAX_LENGTH",
    "OFF",
    "SINGLE_GAME",
    "STANDARD",
    "START",
    "WIDELY_KNOWN",
    "ActionCause",
    "AmbiguousPlayError",
    "Cube",
    "Dice",
    "DoubleCause",
    "Draft",
    "Ending",
    "IllegalPlayError",
    "Leg",
    "Match",
    "Play",
    "PlayCause",
    "PlayError",
    "Position",
    "PositionCause",
    "PositionError",
    "Result",
    "RuleError",
    "Ruleset",
    "Seat",
    "Situation",
    "Step",
    "Steps",
    "Turn",
    "UnreadablePlayError",
    "Variant",
    "Win",
    "check_situation",
    "complete_play",
    "find_play",
    "in_board_order",
    "legal_plays",
    "parse_play",
    "point_name",
    "write_steps",
]
