"""Jobs for workers that need no bgsage. The cube's value says what `judge` is to do."""

import os
import signal
import time

from bot.engine import Hint, Verdict
from bot.engine.engine_errors import TooManyEntriesError

REFUSE, RAISE, CRASH, HANG = 32, 64, 128, 256


def decide(match, seat, level):
    return None


def hint(situation):
    return Hint()


def judge(entry):
    """The verdict's chance is the cube's value."""
    cube = entry.situation.cube.value
    if cube == REFUSE:
        raise TooManyEntriesError(7, most=5)
    if cube == RAISE:
        raise ZeroDivisionError
    if cube == CRASH:
        os._exit(1)
    if cube == HANG:
        time.sleep(60)
    return Verdict(cube)


def hint_on_an_old_processor(situation):
    signal.raise_signal(signal.SIGILL)


def hint_without_a_library(situation):
    raise ImportError("libgomp is missing")


def hint_that_exits(situation):
    os._exit(1)


def hint_without_a_windows_library(situation):
    raise ImportError("DLL load failed while importing bgbot_cpp: The module could not be found.")


def hint_without_memory(situation):
    raise MemoryError
