"""A replay made in a process of its own: on a thread, its hundreds of frames slow every reply."""

import sys
from contextlib import suppress
from typing import Any

from msgspec import json

from bot import workers
from bot.formats import GameRecord
from bot.render.replay import render_replay

_Order = tuple[GameRecord, tuple[str, str], dict[str, Any]]


async def film(game: GameRecord, names: tuple[str, str], **options: Any) -> bytes:
    """What `render_replay` gives for these arguments."""
    process = await workers.start(*workers.command(__name__))
    try:
        replay, _ = await process.communicate(json.encode((game, names, options)))
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    if process.returncode:
        raise RuntimeError(f"The replay's process ended with status {process.returncode}")
    return replay


if __name__ == "__main__":
    workers.give_way()
    game, names, options = json.decode(sys.stdin.buffer.read(), type=_Order)
    sys.stdout.buffer.write(render_replay(game, names=names, **options))
