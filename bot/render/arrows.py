"""Antialiased arrows at any angle, sampled from a shaft and a head that are drawn once."""

from functools import lru_cache
from itertools import pairwise
from math import hypot

from PIL import Image, ImageFilter

from bot.render.canvas import Art, Canvas, Sprite, sprite
from bot.render.layout import XY, Box
from bot.render.shapes import Point, Shapes
from bot.render.theme import Theme

_ENLARGED = 3  # the parts are kept this many times too large, so that turning leaves them smooth
_SHAFT = (1280, 16)  # longer than the board's diagonal
_HEAD = (40, 40)
_TAIL = 6  # how far the shaft's sprite starts behind the arrow's source
_SLANT = 80  # a shaft is turned in pieces of about this many pixels each way


def draw_arrow(canvas: Canvas, source: XY, target: XY, short: int = 0) -> None:
    """Draw a straight arrow that stops `short` of its target."""
    x, y = source
    for (left, top), piece in _pieces(canvas.theme, (target[0] - x, target[1] - y), short):
        canvas.indices.paste(piece.indices, (x + left, y + top), piece.mask)


@lru_cache(maxsize=256)
def _pieces(theme: Theme, target: XY, short: int) -> list[tuple[XY, Sprite]]:
    """Draw an arrow from (0, 0), as sprites with their top left corners."""
    span = hypot(*target)
    if span <= short:  # only a play that broke the rules goes nowhere
        return []
    across, down = target[0] / span, target[1] / span

    def at(distance: float) -> XY:
        return round(distance * across), round(distance * down)

    def turned(art: Art, start: float, box: Box) -> tuple[XY, Sprite]:
        """Fill the box from a sprite whose left end is `start` along the arrow."""
        part, (x, y, right, bottom) = sprite(theme, theme.felt, art).indices, box
        along = (across, down, x * across + y * down - start)
        aside = (-down, across, part.height / 2 / _ENLARGED - x * down + y * across)
        terms = [_ENLARGED * term for term in (*along, *aside)]
        indices = part.transform((right - x, bottom - y), Image.Transform.AFFINE, terms)
        # The raw mode "1;8" turns every index but CLEAR on, in a third of `Image.point`'s time.
        mask = Image.frombytes("1", indices.size, indices.tobytes(), "raw", "1;8")
        return (x, y), Sprite(indices, mask)

    # One box round a slanting shaft would take in much of the board, and be slow to fill.
    neck = span - short - _HEAD[0]
    count = int(abs(neck) * min(abs(across), abs(down))) // _SLANT + 1
    shaft = [
        turned(_shaft, -_TAIL, _box_round(*ends, _SHAFT[1] // 2))
        for ends in pairwise(at(neck * n / count) for n in range(count + 1))
    ]
    middle = at(neck + _HEAD[0] / 2 - 3)
    return [*shaft, turned(_head, neck, _box_round(middle, middle, 25))]


def _box_round(a: XY, b: XY, margin: int) -> Box:
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return left - margin, top - margin, right + margin, bottom + margin


def _shaft(theme: Theme) -> Image.Image:
    return _mirrored_shape(theme, _SHAFT, [(3, 2), (6, 4.5), (_SHAFT[0], 4.5)])


def _head(theme: Theme) -> Image.Image:
    """Draw the head with a stub of shaft at its left, so that no outline crosses the join."""
    return _mirrored_shape(theme, _HEAD, [(-9, 4.5), (8, 4.5), (4, 16), (37, 0)])


def _mirrored_shape(theme: Theme, size: XY, half: list[Point]) -> Image.Image:
    """Draw a symmetrical shape from the corners of one half, blurred to smooth its edges.

    The corners are measured from the middle of the left edge.
    """
    shapes = Shapes(*size, scale=_ENLARGED)
    corners = [*half, *((x, -y) for x, y in reversed(half) if y)]
    shapes.polygon([(x - size[0] / 2, y) for x, y in corners], theme.accent, outline=1.7)
    return shapes.enlarged.filter(ImageFilter.BoxBlur(1))
