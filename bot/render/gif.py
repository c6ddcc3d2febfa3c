"""The frames of a game's replay, as parts of an animated GIF.

Pillow would hold every frame in memory to save an animation, at a megabyte each. So each frame
is saved as a GIF of its own, and these are joined.
"""

import struct
from collections.abc import Iterator
from io import BytesIO

from msgspec import Struct
from PIL import Image, ImageChops

from bot.formats import GameRecord
from bot.language import Language
from bot.render.board_picture import draw_view
from bot.render.board_view import BoardView
from bot.render.layout import Layout
from bot.render.names import UNNAMED, Names
from bot.render.palette import CLEAR, colours, indexed
from bot.render.replay_views import replay_views
from bot.render.theme import DEFAULT_THEME, theme_named
from bot.rules import Seat

# A frame takes some 20 KB at full size and 9 KB at half, and the file must stay under 8 MB.
LONGEST_REPLAY = 700
_LONGEST_AT_FULL_SIZE = 150

TRAILER = b";"  # the end of a GIF
_ENTRY_MS = 1500
_END_MS = 5000
_KEEP_FRAME = 1  # GIF's disposal method under which the next frame is drawn on top
_CHANGED = [0] + [255] * 255


class Replay(Struct, frozen=True):
    """A game to replay, and how to show it."""

    lang: Language
    game: GameRecord
    names: Names = UNNAMED
    viewer: Seat = 0
    theme: str = DEFAULT_THEME
    home_left: bool = False

    def __post_init__(self) -> None:
        theme_named(self.theme)
        if len(self.game.entries) > LONGEST_REPLAY:
            raise ValueError(f"A replay shows at most {LONGEST_REPLAY} turns.")


def encode_part(replay: Replay, part: int, parts: int) -> bytes:
    """Draw one of `parts` equal runs of the frames. The first run brings the file's header."""
    return b"".join(_frames(replay, part, parts))


def _frames(replay: Replay, part: int, parts: int) -> Iterator[bytes]:
    views = replay_views(replay.lang, replay.game, replay.names)
    start, stop = (len(views) * each // parts for each in (part, part + 1))
    previous = _draw(replay, views[start - 1]) if start else None
    for number in range(start, stop):
        frame = _draw(replay, views[number])
        duration = _END_MS if number == len(views) - 1 else _ENTRY_MS
        if previous:
            yield _later_frame(previous, frame, duration)
        else:
            first = frame.copy()
            first.putpalette(colours(theme_named(replay.theme)))
            yield _saved(first, duration=duration, loop=0)
        previous = frame


def _draw(replay: Replay, view: BoardView) -> Image.Image:
    theme = theme_named(replay.theme)
    canvas = draw_view(view, Layout(replay.viewer, replay.home_left), theme)
    if len(replay.game.entries) > _LONGEST_AT_FULL_SIZE:
        return indexed(theme, canvas.picture().convert("RGB").reduce(2))
    return canvas.indices


def _later_frame(previous: Image.Image, frame: Image.Image, duration: int) -> bytes:
    """Encode only the rectangle that changed. Its unchanged pixels become CLEAR, which is 0."""
    difference = ImageChops.difference(previous, frame)
    box = difference.getbbox() or (0, 0, 1, 1)
    changes = ImageChops.darker(frame.crop(box), difference.crop(box).point(_CHANGED))
    gif = _saved(changes, duration=duration, transparency=CLEAR)
    # After the header and its palette come 8 bytes of timing, a comma, and the frame's corner.
    timing = 13 + 3 * 2 ** (gif[10] % 8 + 1)
    return gif[timing : timing + 9] + struct.pack("<HH", *box[:2]) + gif[timing + 13 :]


def _saved(frame: Image.Image, **options: int) -> bytes:
    """Encode one frame as a GIF, with its indices unchanged, and without the trailer."""
    file = BytesIO()
    frame.save(file, "GIF", optimize=False, interlace=False, disposal=_KEEP_FRAME, **options)
    return file.getvalue().removesuffix(TRAILER)
