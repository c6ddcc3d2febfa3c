"""A play marked on the board: where each checker left, its way, where it landed, what it hit."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, cos, dist, pi, sin

from PIL import Image, ImageFilter

from bot.render.canvas import Art, Canvas, overlay
from bot.render.layout import CHECKER, XY, View, room_on
from bot.render.sketch import NOTHING, Sketch, corner
from bot.render.theme import BLACK, Theme
from bot.rules import BAR, OFF, Position, Seat, Steps
from bot.rules.notation import journeys

_RADIUS = CHECKER / 2
_FINE = 3  # the arrow is kept this many times too large, so that turning it leaves it smooth
_ARROW = (1300, 48)  # longer than the board's diagonal
_TAIL = 12
_PIECE = 110


def mark_play(canvas: Canvas, view: View, seat: Seat, after: Position, steps: Steps) -> None:
    """`after` is seen by `seat`, who has made these steps."""
    left: Counter[int] = Counter()
    landed: Counter[int] = Counter()
    arrows = []
    # Checkers are taken from the top of a stack down, so that a pair's arrows do not cross.
    runs = journeys(steps)
    leaving = Counter(run[0].start for run in runs)
    for run in runs:
        start, end = run[0].start, run[-1].end
        left[start] += 1
        landed[end] += 1
        source = view.spot(seat, start, after.mine[start] + leaving[start] - left[start])
        target = view.spot(seat, end, max(min(after.mine[end], room_on(end)) - landed[end], 0))
        if after.mine[start] < room_on(start):
            _stamp(canvas, source, _ring, True)
        if end != OFF:
            _stamp(canvas, target, _ring, False)
        on_the_way = [view.spot(seat, step.end, 0) for step in run[:-1] if step.hit]
        arrows += [
            (a, b, b != target or end != OFF) for a, b in pairwise([source, *on_the_way, target])
        ]
    for nth, point in enumerate(step.end for step in steps if step.hit):
        _stamp(canvas, view.spot(seat, point, 0), _burst)
        height = max(min(after.theirs[BAR], room_on(BAR)) - 1 - nth, 0)
        _stamp(canvas, view.spot(1 - seat, BAR, height), _burst)
    for source, target, stop_short in arrows:
        _draw_arrow(canvas, source, target, 14 if stop_short else 0)


def warm_marks(theme: Theme) -> None:
    for art, *details in ((_ring, True), (_ring, False), (_burst,), (_arrow,)):
        overlay(theme, art, *details)


def _stamp(canvas: Canvas, centre: XY, art: Art, *details: bool) -> None:
    mark = overlay(canvas.theme, art, *details)
    canvas.lay(mark, *corner(mark, centre))


def _draw_arrow(canvas: Canvas, source: XY, target: XY, short: int) -> None:
    span = dist(source, target)
    if span <= short + _ARROW[1] / 2:
        return
    across, down = (target[0] - source[0]) / span, (target[1] - source[1]) / span
    length = round(span - short) + _TAIL // 2
    whole = overlay(canvas.theme, _arrow)
    arrow = whole.crop((whole.width - length * _FINE, 0, whole.width, whole.height))
    arrow.paste(whole.crop((0, 0, _TAIL * _FINE, whole.height)))
    tip = (round(target[0] - short * across), round(target[1] - short * down))
    for left, top, right, bottom in _boxes(source, tip):
        x, y = left - tip[0], top - tip[1]
        along = (across, down, length + x * across + y * down)
        aside = (-down, across, _ARROW[1] / 2 - x * down + y * across)
        turn = [_FINE * term for term in (*along, *aside)]
        size = (right - left, bottom - top)
        canvas.lay(arrow.transform(size, Image.Transform.AFFINE, turn), left, top)


def _boxes(a: XY, b: XY) -> Iterator[tuple[int, int, int, int]]:
    """Boxes that cover an arrow without overlap, and with little of the board beside it."""
    (x0, y0), (x1, y1) = sorted((a, b), key=lambda point: point[1])
    reach = _ARROW[1] // 2
    count = ceil((min(abs(x1 - x0), y1 - y0) + 1) / _PIECE)
    rows = [y0 - reach + (y1 - y0 + 2 * reach) * n // count for n in range(count + 1)]
    for top, bottom in pairwise(rows):
        shares = (
            max(top - reach - y0, 0) / (y1 - y0 or 1),
            min((bottom + reach - y0) / (y1 - y0 or 1), 1),
        )
        left, right = sorted(round(x0 + (x1 - x0) * share) for share in shares)
        yield left - reach, top, right + reach, bottom


def _arrow(theme: Theme) -> Image.Image:
    """Pointing right, and blurred by one pixel of the picture, which antialiases it when turned."""
    sketch = Sketch(*_ARROW, scale=_FINE)
    tip, tail, neck = _ARROW[0] / 2 - 3, 3 - _ARROW[0] / 2, _ARROW[0] / 2 - 33
    half = [(tail, 2), (tail + 3, 5), (neck, 5), (neck - 4, 17), (tip, 0)]
    sketch.polygon([*half, *((x, -y) for x, y in reversed(half[:-1]))], theme.accent, outline=2)
    return sketch.sheet.filter(ImageFilter.BoxBlur(1))


def _ring(theme: Theme, vacated: bool) -> Image.Image:
    """Round a checker that has landed, or round the shadow of one that has left."""
    sketch, radius = Sketch(CHECKER + 6, CHECKER + 6), _RADIUS + (-3 if vacated else 1.5)
    width = 3 if vacated else 5.5
    sketch.disc(radius, BLACK)
    sketch.disc(radius - 1.5, theme.accent)
    sketch.disc(radius - 1.5 - width, BLACK)
    sketch.disc(radius - 2.75 - width, "#00000080" if vacated else NOTHING)
    return sketch.done()


def _burst(theme: Theme) -> Image.Image:
    """Spikes round the point where a checker was hit, and round that checker on the bar."""
    sketch, spikes = Sketch(CHECKER + 32, CHECKER + 32), 12
    turns = ((_RADIUS + (2 if n % 2 else 13), n * pi / spikes) for n in range(2 * spikes))
    sketch.polygon([(r * cos(a), r * sin(a)) for r, a in turns], theme.alert, outline=1.5)
    sketch.disc(_RADIUS - 4.5, BLACK)
    sketch.disc(_RADIUS - 6, NOTHING)
    return sketch.done()
