"""A board picture as an attachment, drawn as its viewer likes it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any, TypedDict

from bot.chat.message import Attachment
from bot.model import Preferences
from bot.render import DEFAULT_THEME, describe_board, draw_board
from bot.rules import Situation, Turn

_MOST_UNCOMPRESSED = 8
# One thread keeps up with the event loop, and each one slowly keeps up to 20 MB of free heap.
_COMPRESSOR = ThreadPoolExecutor(1)


class Look(TypedDict):
    theme: str
    home_left: bool


def look(preferences: Preferences) -> Look:
    return {"theme": preferences.theme or DEFAULT_THEME, "home_left": preferences.home_left}


def picture(
    situation: Situation, preferences: Preferences, last_turn: Turn | None = None, **shown: Any
) -> Attachment:
    """`shown` goes to both the picture and its alt text: names, viewer, draft, result."""

    async def make() -> bytes:
        loop = asyncio.get_running_loop()
        async with _drawing_slots(loop):
            # Laying out sprites takes under a millisecond, and costs more on a thread, where each
            # paste hands the interpreter's lock over. Compressing is the slow part.
            drawn = draw_board(situation, last_turn=last_turn, **shown, **look(preferences))
            return await loop.run_in_executor(_COMPRESSOR, drawn.png)

    return Attachment("board.png", make, describe_board(situation, **shown))


@lru_cache(maxsize=1)
def _drawing_slots(loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    """A board is a megabyte until it is compressed, so a rush of turns waits to be drawn."""
    return asyncio.Semaphore(_MOST_UNCOMPRESSED)
