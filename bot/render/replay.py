"""Making a game's replay in workers, since a thread would slow every reply."""

import asyncio
import os
from functools import partial
from typing import Any

from bot.formats import GameRecord
from bot.language import Language
from bot.render import gif
from bot.workers.parent import Worker

_MOST_WORKERS = 2  # each spends about as long starting as on half of a usual game
_HANG_SECONDS = 600  # the longest replay takes seconds, but gives way to all else on the machine


async def render_replay(lang: Language, game: GameRecord, **options: Any) -> bytes:
    """Make a GIF with a frame for each entry, and one for the end.

    The options are `names`, `viewer`, `theme` and `home_left`, as for `render_board`.
    Raises ValueError past LONGEST_REPLAY entries.
    """
    replay, parts = gif.Replay(lang, game, **options), min(os.cpu_count() or 1, _MOST_WORKERS)
    drawn = await asyncio.gather(*(_in_worker(replay, part, parts) for part in range(parts)))
    return b"".join([*drawn, gif.TRAILER])


async def _in_worker(replay: gif.Replay, part: int, parts: int) -> bytes:
    worker = await Worker.start()
    try:
        return await worker.call(partial(gif.encode_part, replay, part, parts), _HANG_SECONDS)
    finally:
        await worker.stop()
