"""Antialiased arrows at any angle, sampled from one that is drawn once."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist

from PIL import Image, ImageFilter

from bot.render.canvas import Canvas, sprite
from bot.render.layout import XY, Box
from bot.render.shapes import Shapes
from bot.render.theme import Theme

_FINE = 3  # the arrow is kept this many times too large, so that turning it leaves it smooth
_LENGTH = 1280  # longer than the board's diagonal
_REACH = 20  # to either side of its axis
_TAIL = 12
_BAND = 110  # longer slants are drawn in parts


def draw_arrow(canvas: Canvas, source: XY, target: XY, short: int = 0) -> None:
    """A straight arrow that stops `short` of its target."""
    span = dist(source, target)
    if span <= short:  # only a play that broke the rules goes nowhere
        return
    across, down = (target[0] - source[0]) / span, (target[1] - source[1]) / span
    tip = (round(target[0] - short * across), round(target[1] - short * down))
    length = round(span - short) + _TAIL // 2

    whole = sprite(canvas.theme, canvas.theme.felt, _arrow).indices
    arrow = whole.crop((whole.width - length * _FINE, 0, whole.width, whole.height))
    arrow.paste(whole.crop((0, 0, _TAIL * _FINE, whole.height)))
    for left, top, right, bottom in _boxes(source, tip):
        x, y = left - tip[0], top - tip[1]
        along = (across, down, length + x * across + y * down)
        aside = (-down, across, _REACH - x * down + y * across)
        turn = [_FINE * term for term in (*along, *aside)]
        part = arrow.transform((right - left, bottom - top), Image.Transform.AFFINE, turn)
        canvas.overlay(part, (left, top, right, bottom))


def _boxes(a: XY, b: XY) -> Iterator[Box]:
    """Boxes that cover the line from `a` to `b`, and little of the board beside it."""
    across, down = b[0] - a[0], b[1] - a[1]
    count = min(abs(across), abs(down)) // _BAND + 1
    stops = ((a[0] + across * n // count, a[1] + down * n // count) for n in range(count + 1))
    for (x0, y0), (x1, y1) in pairwise(stops):
        yield min(x0, x1) - _REACH, min(y0, y1) - _REACH, max(x0, x1) + _REACH, max(y0, y1) + _REACH


def _arrow(theme: Theme) -> Image.Image:
    """Pointing right, and blurred by one pixel of the picture, which is its antialiasing."""
    shapes = Shapes(_LENGTH, 2 * _REACH, scale=_FINE)
    tip, tail, neck = _LENGTH / 2 - 3, 3 - _LENGTH / 2, _LENGTH / 2 - 32
    half = [(tail, 2), (tail + 3, 4.5), (neck, 4.5), (neck - 4, 16), (tip, 0)]
    shapes.polygon([*half, *((x, -y) for x, y in reversed(half[:-1]))], theme.accent, outline=1.7)
    return shapes.enlarged.filter(ImageFilter.BoxBlur(1))
