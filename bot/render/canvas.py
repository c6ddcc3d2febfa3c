"""A picture as palette indices, put together from sprites that are drawn once."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from io import BytesIO
from typing import Literal, NamedTuple

from PIL import Image

from bot.render import pieces
from bot.render.layout import XY, Box
from bot.render.palette import CLEAR, ON_ACCENT, PAGE, Ink, colours, indexed
from bot.render.theme import Colour, Theme

Art = Callable[..., Image.Image]  # draws in full colour, given a theme and what else it needs
Align = Literal["left", "centre", "right"]

_MOST_BYTES = 80_000
_LABEL_END = 16


class Sprite(NamedTuple):
    indices: Image.Image  # CLEAR outside the mask
    mask: Image.Image | None


@lru_cache(maxsize=1024)
def sprite(theme: Theme, background: Colour | None, art: Art, *details: Hashable) -> Sprite:
    """Draw art as palette indices, blending its edges into `background`. Opaque art has None."""
    picture = art(theme, *details)
    if background is None:
        return Sprite(indexed(theme, picture), None)
    blended = Image.alpha_composite(Image.new("RGBA", picture.size, background), picture)
    mask = picture.getchannel("A").point(lambda alpha: 255 * (alpha > 48), "1")
    indices = Image.new("L", picture.size, CLEAR)
    indices.paste(indexed(theme, blended), mask=mask)
    return Sprite(indices, mask)


class Canvas:
    """A picture being drawn. Each pixel of `indices` is an index into the theme's palette."""

    def __init__(self, theme: Theme, indices: Image.Image) -> None:
        self.theme = theme
        self.indices = indices

    @classmethod
    def blank(cls, theme: Theme, size: XY) -> Canvas:
        return cls(theme, Image.new("L", size, PAGE))

    def put(self, centre: XY, background: Colour | None, art: Art, *details: Hashable) -> None:
        """Paste the sprite of this art, drawing it first if it has not been used lately."""
        indices, mask = sprite(self.theme, background, art, *details)
        self.indices.paste(indices, _box(centre, indices.size), mask)

    def write(self, mask: Image.Image, at: XY, ink: Ink, align: Align = "left") -> None:
        """Paint a mask in the ink's colour, with `at` halfway down it.

        The mask's whole rectangle is first filled with the ink's background, since soft edges
        come out right only when they are blended from that index.
        """
        half = mask.width // 2
        shift = {"left": half, "centre": 0, "right": half - mask.width}[align]
        box = _box((at[0] + shift, at[1]), mask.size)
        self.indices.paste(ink.background, box)
        self.indices.paste(ink.colour, box, mask)

    def label(self, mask: Image.Image, centre: XY, size: XY, background: Colour) -> None:
        """Put lettering on a rounded label of any width, made from the two ends of a short one."""
        left, top, right, bottom = _box(centre, size)
        for x in (left + _LABEL_END, right - _LABEL_END):
            self.put((x, centre[1]), background, pieces.blank_label, 2 * _LABEL_END, size[1])
        middle = (left + _LABEL_END, top, right - _LABEL_END, bottom)
        self.indices.paste(ON_ACCENT.background, middle)
        self.write(mask, centre, ON_ACCENT, "centre")

    def picture(self) -> Image.Image:
        """Give the picture its colours. Nothing more may be drawn after this."""
        self.indices.putpalette(colours(self.theme))
        return self.indices

    def png(self) -> bytes:
        """Encode the picture with light compression, or harder if that leaves it too large."""
        picture = self.picture()
        for level in (2, 6):
            file = BytesIO()
            picture.save(file, "PNG", compress_level=level)
            if file.tell() <= _MOST_BYTES:
                break
        return file.getvalue()


def _box(centre: XY, size: XY) -> Box:
    left, top = centre[0] - size[0] // 2, centre[1] - size[1] // 2
    return left, top, left + size[0], top + size[1]
