"""Computer play and analysis. Importing this is cheap: only worker processes load bgsage."""

from bot.engine.computer_levels import LEVELS, Level
from bot.engine.engine import Engine
from bot.engine.engine_errors import (
    EngineBusyError,
    EngineError,
    EngineFailedError,
    EngineMissingError,
)
from bot.engine.evaluations import BLUNDER, ERROR, Chances, CubeAdvice, Hint, RankedPlay, Verdict

__all__ = [
    "BLUNDER",
    "ERROR",
    "LEVELS",
    "Chances",
    "CubeAdvice",
    "Engine",
    "EngineBusyError",
    "EngineError",
    "EngineFailedError",
    "EngineMissingError",
    "Hint",
    "Level",
    "RankedPlay",
    "Verdict",
]
