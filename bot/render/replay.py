"""Making a game's replay in child processes: a thread would slow every reply."""

import asyncio
import os
from typing import Any

from msgspec import json

from bot import workers
from bot.formats import GameRecord
from bot.language import Language
from bot.render import gif

_MOST_PROCESSES = 2  # each spends about as long starting as on half of a usual game


async def render_replay(lang: Language, game: GameRecord, **options: Any) -> bytes:
    """A GIF with a frame for each entry, and one for the end.

    The options are `names`, `viewer`, `theme` and `home_left`, as for `render_board`.
    Raises ValueError past LONGEST_REPLAY entries.
    """
    replay, parts = gif.Replay(game, **options), min(os.cpu_count() or 1, _MOST_PROCESSES)
    requests = (json.encode((replay, part, parts)) for part in range(parts))
    drawn = await asyncio.gather(*(workers.run(gif.__name__, request) for request in requests))
    return b"".join([*drawn, gif.TRAILER])
