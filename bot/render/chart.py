"""A line chart: a rating's history, or the winning chances through a match."""

from collections.abc import Sequence
from itertools import count, pairwise
from math import ceil, floor
from typing import Any

from msgspec import Struct
from PIL import Image, ImageDraw

from bot.language import Language
from bot.render.canvas import Canvas
from bot.render.lettering import fitted, lettering
from bot.render.names import Names, colour_names, legible, legible_name
from bot.render.palette import ACCENT, MUTED, TEXT
from bot.render.theme import DEFAULT_THEME, theme_named

_SIZE = (1100, 600)
_MARGIN = 28
_INSET = 14  # keeps the line's thickness inside the plot
_ENLARGED = 2
_MOST_READ = 6000
_MOST_DRAWN = 360
# The plot is a single mask: these are strengths of the accent colour.
_AREA, _GRID, _RULE, _LINE = 40, 54, 110, 255


class _Scale(Struct, frozen=True):
    """Places an index and a value in the plot, which is drawn _ENLARGED times too large."""

    size: tuple[int, int]
    last: int
    low: float
    high: float

    def x(self, index: float) -> float:
        return _ENLARGED * (_INSET + (self.size[0] - 2 * _INSET) * index / self.last)

    def y(self, value: float) -> float:
        share = min(max((self.high - value) / (self.high - self.low), 0), 1)
        return _ENLARGED * (_INSET + (self.size[1] - 2 * _INSET) * share)


def render_chart(lang: Language, values: Sequence[float], **options: Any) -> bytes:
    """Draw a chart as a PNG. The options are those of `draw_chart`."""
    return draw_chart(lang, values, **options).png()


def draw_chart(
    lang: Language,
    values: Sequence[float],
    *,
    title: str,
    baseline: float,
    bounds: tuple[float, float] | None = None,
    unit: str = "",
    decimals: int = 0,
    dividers: Sequence[int] = (),
    sides: Names | None = None,
    theme: str = DEFAULT_THEME,
) -> Canvas:
    """Draw a line through the values, and shade the area between it and `baseline`.

    A vertical rule marks each index in `dividers`. `sides` names the player whom a high value
    favours, and then the other.
    """
    if not values:
        raise ValueError("A chart needs at least one value.")
    if bounds and bounds[0] >= bounds[1]:
        raise ValueError("A chart's lower bound must be below its upper one.")
    canvas, right = Canvas.blank(theme_named(theme), _SIZE), _SIZE[0] - _MARGIN
    line = _outline(values if len(values) > 1 else [values[0]] * 2)
    ticks = _ticks(bounds, [baseline, *(value for _, value in line)])
    labels = [lettering(f"{tick:g}{unit}", 34) for tick in ticks]

    left = _MARGIN + max(label.width for label in labels) + 6
    top, bottom = (140, _SIZE[1] - 62) if sides else (96, _SIZE[1] - _MARGIN)
    scale = _Scale((right - left, bottom - top), line[-1][0], ticks[0], ticks[-1])
    plot = _plot(scale, line, baseline, ticks, dividers)
    canvas.write(plot, (left, top + plot.height // 2), ACCENT)
    for tick, label in zip(ticks, labels, strict=True):
        canvas.write(label, (left - 4, top + round(scale.y(tick) / _ENLARGED)), MUTED, "right")

    if sides:
        for seat, y in enumerate((top - 16, bottom + 20)):
            name = f"{'▲▼'[seat]} {legible_name(sides[seat], colour_names(lang)[seat])}"
            canvas.write(fitted(name, right - left - _INSET, 36), (left + _INSET, y), TEXT)
    else:
        latest = lettering(f"{values[-1]:.{decimals}f}{unit}", 52)
        canvas.write(latest, (right, 52), ACCENT, "right")
        right -= latest.width + _MARGIN
    canvas.write(fitted(legible(title), right - _MARGIN, 44, 36), (_MARGIN, 52), TEXT)
    return canvas


def _outline(values: Sequence[float]) -> list[tuple[int, float]]:
    """Pick the points to draw. A long series keeps its ends, and each stretch's low and high."""
    if len(values) <= _MOST_DRAWN:
        return list(enumerate(values))
    stride, stretches = ceil(len(values) / _MOST_READ), _MOST_DRAWN // 2
    kept = {0, len(values) - 1}
    for start, end in pairwise(len(values) * n // stretches for n in range(stretches + 1)):
        stretch = values[start:end:stride]
        kept.update(start + stride * stretch.index(pick(stretch)) for pick in (min, max))
    return [(index, values[index]) for index in sorted(kept)]


def _ticks(bounds: tuple[float, float] | None, values: list[float]) -> list[float]:
    """Choose the grid's levels: quarters of the bounds, or round numbers that span the values."""
    if bounds:
        return [bounds[0] + (bounds[1] - bounds[0]) * n / 4 for n in range(5)]
    low, high = min(values) - 1, max(values) + 1
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= 4 * step)
    return [n * step for n in range(floor(low / step), ceil(high / step) + 1)]


def _plot(
    scale: _Scale,
    line: list[tuple[int, float]],
    baseline: float,
    ticks: list[float],
    dividers: Sequence[int],
) -> Image.Image:
    plot = Image.new("L", (scale.size[0] * _ENLARGED, scale.size[1] * _ENLARGED))
    draw = ImageDraw.Draw(plot)
    path = [(scale.x(index), scale.y(value)) for index, value in line]
    left, right, level = path[0][0], path[-1][0], scale.y(baseline)
    # One narrow polygon for each step: a single one with hundreds of corners is slow to fill.
    for a, b in pairwise(path):
        draw.polygon([(a[0], level), a, b, (b[0], level)], _AREA)
    for tick in ticks:
        draw.line((left, scale.y(tick), right, scale.y(tick)), _GRID, 2 * _ENLARGED)
    for x in map(scale.x, dividers):
        draw.line((x, scale.y(scale.high), x, scale.y(scale.low)), _RULE, 2 * _ENLARGED)
    draw.line((left, level, right, level), _RULE, 3 * _ENLARGED)
    radius = (3 if len(path) < 150 else 2) * _ENLARGED
    draw.line(path, _LINE, 2 * radius)
    for joint in path:
        draw.circle(joint, radius - 1, _LINE)
    draw.circle(path[-1], 11 * _ENLARGED, _LINE)
    return plot.reduce(_ENLARGED)
