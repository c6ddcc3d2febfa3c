"""A game as an animated GIF."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import json
from msgspec.structs import replace
from PIL import GifImagePlugin, Image, ImageChops

from bot import workers
from bot.formats import Entry, GameRecord
from bot.render import board_words
from bot.render.board_picture import draw_view
from bot.render.board_view import BoardView, played, stopped, view_of, won
from bot.render.canvas import Canvas
from bot.render.layout import Layout
from bot.render.names import COLOURS, Names
from bot.render.palette import CLEAR, indexed
from bot.render.theme import DEFAULT_THEME, theme_named
from bot.rules import Ending, Seat, Win
from bot.rules.actions import Double, Drop, Move, Take

# A frame takes some 20 KB at full size and 9 KB at half, and the file must stay under 8 MB.
LONGEST_REPLAY = 700
_LONGEST_AT_FULL_SIZE = 150

_ENTRY_MS = 1500
_END_MS = 5000
_KEEP_FRAME = 1  # GIF's disposal method under which the next frame is drawn on top
_TRAILER = b";"

_Request = tuple[GameRecord, Names, dict[str, Any]]


async def make_gif(game: GameRecord, names: Names, **options: Any) -> bytes:
    """What `render_replay` gives, drawn in a child process: a thread would slow every reply."""
    process = await workers.start(
        sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"
    )
    try:
        gif, _ = await process.communicate(json.encode((game, names, options)))
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    if process.returncode:
        raise RuntimeError(f"The replay's process ended with status {process.returncode}")
    return gif


def serve() -> None:
    """The child process of `make_gif`."""
    workers.give_way()
    game, names, options = json.decode(sys.stdin.buffer.read(), type=_Request)
    sys.stdout.buffer.write(render_replay(game, names=names, **options))


def render_replay(
    game: GameRecord,
    *,
    names: Names = COLOURS,
    viewer: Seat = 0,
    theme: str = DEFAULT_THEME,
    home_left: bool = False,
) -> bytes:
    """A frame for each entry, and one for the end. Raises ValueError past LONGEST_REPLAY entries.

    Frames are encoded one by one, and only where they differ from the last: `Image.save` would
    hold them all in memory.
    """
    if len(game.entries) > LONGEST_REPLAY:
        raise ValueError(f"A replay shows at most {LONGEST_REPLAY} turns.")
    colours, layout = theme_named(theme), Layout(viewer, home_left)
    parts: list[bytes] = []
    previous = None
    for view, duration in _frames(game, names):
        canvas = draw_view(view, layout, colours)
        if len(game.entries) > _LONGEST_AT_FULL_SIZE:
            canvas = Canvas(colours, indexed(colours, canvas.picture().convert("RGB").reduce(2)))
        frame = canvas.indices.copy()
        if not previous:
            parts += GifImagePlugin.getheader(canvas.picture(), info={"loop": 0})[0]
        parts += GifImagePlugin.getdata(
            _changes(previous, frame) if previous else frame,
            duration=duration,
            transparency=CLEAR,
            disposal=_KEEP_FRAME,
        )
        previous = frame
    return b"".join([*parts, _TRAILER])


def _changes(previous: Image.Image, frame: Image.Image) -> Image.Image:
    changed = ImageChops.difference(previous, frame).point(lambda gap: 255 * (gap > 0), "1")
    changes = Image.new("L", frame.size, CLEAR)
    changes.paste(frame, mask=changed)
    return changes


def _frames(game: GameRecord, names: Names) -> Iterator[tuple[BoardView, int]]:
    """What each frame shows, and for how many milliseconds."""
    view = view_of(game.opening, names)
    for entry in game.entries:
        view = _view_of_entry(entry, names)
        yield view, _ENTRY_MS
    yield _last_view(game, replace(view, play=None)), _END_MS


def _view_of_entry(entry: Entry, names: Names) -> BoardView:
    before = entry.situation
    view = replace(view_of(before, names), seat=entry.action.seat)
    match entry.action:
        case Move(_, ()):
            return replace(view, status="not recorded" if entry.flaw else "cannot move")
        case Move(_, steps):
            return replace(played(view, steps), status="moves")
        case Double():
            return replace(view, situation=replace(before, doubled=True), status="doubles")
        case Take():
            return replace(view, situation=before.after_take(), status="takes")
        case Drop():
            return replace(view, situation=replace(before, doubled=True), status="drops")


def _last_view(game: GameRecord, last: BoardView) -> BoardView:
    if game.winner is None:
        return stopped(last, "Cancelled" if game.ending == Ending.CANCELLED else "Unfinished")
    white, black = game.score
    score = (white, black + game.points) if game.winner else (white + game.points, black)
    final = replace(last.situation, score=score)
    win = next((win for win in Win if win * final.cube.value == game.points), Win.SINGLE)
    winnings = board_words.winnings(final, game.points, win, game.ending)
    return won(replace(last, situation=final), game.winner, winnings, game.ending)
