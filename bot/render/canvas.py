"""A picture as palette indices, put together from sprites that are drawn once."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from io import BytesIO
from typing import Literal, NamedTuple

from PIL import Image

from bot.render import pieces
from bot.render.layout import XY
from bot.render.palette import CLEAR, SHADE, colours, indexed, ramp, shades
from bot.render.sketch import corner
from bot.render.theme import Colour, Theme

Art = Callable[..., Image.Image]  # draws in full colour, given a theme and what else it needs

_PLATE_END = 16
_COVERED = [255 * (index != CLEAR) for index in range(256)]
_PAINTED = [255 * (index > SHADE) for index in range(256)]


class Sprite(NamedTuple):
    indices: Image.Image
    mask: Image.Image | None


@lru_cache(maxsize=1024)
def sprite(theme: Theme, ground: Colour | None, art: Art, *details: Hashable) -> Sprite:
    """Art with its edges blended into `ground`, which opaque art has no need of."""
    picture = art(theme, *details)
    if ground is None:
        return Sprite(indexed(theme, picture), None)
    blended = Image.alpha_composite(Image.new("RGBA", picture.size, ground), picture)
    mask = picture.getchannel("A").point(lambda alpha: 255 * (alpha > 12), "1")
    return Sprite(indexed(theme, blended), mask)


@lru_cache(maxsize=32)
def overlay(theme: Theme, art: Art, *details: Hashable) -> Image.Image:
    """Art for any ground. It must be outlined in black: where half clear, it becomes SHADE."""
    picture = art(theme, *details)
    indices, opacity = indexed(theme, picture), picture.getchannel("A")
    for index, below in ((SHADE, 176), (CLEAR, 56)):
        indices.paste(index, mask=opacity.point([255 * (alpha < below) for alpha in range(256)]))
    return indices


class Canvas:
    def __init__(self, theme: Theme, indices: Image.Image) -> None:
        self.theme = theme
        self.indices = indices

    @classmethod
    def blank(cls, theme: Theme, size: XY) -> "Canvas":
        return cls(theme, Image.new("L", size, ramp(theme, theme.page, theme.text)[0]))

    def put(self, centre: XY, ground: Colour | None, art: Art, *details: Hashable) -> None:
        indices, mask = sprite(self.theme, ground, art, *details)
        self.indices.paste(indices, corner(indices, centre), mask)

    def lay(self, layer: Image.Image, left: int, top: int) -> None:
        """Lay an overlay, or a part of one, on whatever is there."""
        box = (left, top, left + layer.width, top + layer.height)
        shaded = _mapped(self.indices.crop(box), shades(self.theme))
        self.indices.paste(shaded, box, _mask(layer, _COVERED))
        self.indices.paste(layer, box, _mask(layer, _PAINTED))

    def write(
        self,
        mask: Image.Image,
        at: XY,
        ink: Colour,
        align: Literal["left", "centre", "right"] = "left",
        ground: Colour | None = None,
    ) -> None:
        """Ink a mask on flat ground, by default the page."""
        left = at[0] - {"left": 0, "centre": mask.width // 2, "right": mask.width}[align]
        inked = _mapped(mask, ramp(self.theme, ground or self.theme.page, ink))
        self.indices.paste(inked, (left, at[1] - mask.height // 2))

    def label(self, mask: Image.Image, centre: XY, size: XY, ground: Colour) -> None:
        """Lettering on a plate of any width, made from the two ends of a short one."""
        (width, height), end = size, _PLATE_END
        left, top = centre[0] - width // 2, centre[1] - height // 2
        for x in (left + end, left + width - end):
            self.put((x, centre[1]), ground, pieces.plate, 2 * end, height)
        accent = ramp(self.theme, self.theme.accent, self.theme.page)[0]
        self.indices.paste(accent, (left + end, top, left + width - end, top + height))
        self.write(mask, centre, self.theme.page, "centre", self.theme.accent)

    def picture(self) -> Image.Image:
        """The finished picture, which ends the drawing."""
        self.indices.putpalette(colours(self.theme))
        return self.indices

    def png(self) -> bytes:
        file = BytesIO()
        self.picture().save(file, "PNG", compress_level=2)
        return file.getvalue()


def _mapped(image: Image.Image, table: bytes) -> Image.Image:
    return image.point(table)


def _mask(image: Image.Image, table: list[int]) -> Image.Image:
    return image.point(table, "1")
