"""A play marked on the board: where each checker left, its way, where it landed, what it hit."""

from itertools import combinations, pairwise
from math import cos, dist, pi, sin

from PIL import Image

from bot.render.arrows import draw_arrow
from bot.render.canvas import Canvas
from bot.render.layout import CHECKER, XY, View, room_on
from bot.render.sketch import NOTHING, Sketch
from bot.render.theme import BLACK, Theme, mix
from bot.rules import BAR, OFF, Position, Seat, Steps
from bot.rules.notation import journeys

_RADIUS = CHECKER / 2
_SHORT = 14  # arrows stop short of a checker's centre, which leaves its colour in view


def mark_play(canvas: Canvas, view: View, seat: Seat, after: Position, steps: Steps) -> None:
    """`after` is seen by `seat`, who has made these steps."""
    runs, felt = journeys(steps), canvas.theme.felt
    starts, ends = [run[0].start for run in runs], [run[-1].end for run in runs]
    sources = [view.spot(seat, at, after.mine[at] + nth) for at, nth in _numbered(starts)]
    targets = [_from_top(view, seat, at, after.mine[at], nth) for at, nth in _numbered(ends)]
    _uncross(starts, sources, targets)
    _uncross(ends, targets, sources)

    for start, end, source, target in zip(starts, ends, sources, targets, strict=True):
        if after.mine[start] < room_on(start):
            canvas.put(source, felt, _hollow)
        if end != OFF:
            canvas.put(target, felt, _ring)
    for nth, point in enumerate(step.end for step in steps if step.hit):
        on_the_bar = _from_top(view, 1 - seat, BAR, after.theirs[BAR], nth)
        for spot in (view.spot(seat, point, 0), on_the_bar):
            canvas.put(spot, felt, _burst)
    for run, source, target in zip(runs, sources, targets, strict=True):
        on_the_way = (view.spot(seat, step.end, 0) for step in run[:-1] if step.hit)
        for leg in pairwise([source, *on_the_way, target]):
            draw_arrow(canvas, *leg, short=_SHORT)


def _numbered(points: list[int]) -> list[tuple[int, int]]:
    """Each point, and how often it has come before."""
    return [(point, points[:index].count(point)) for index, point in enumerate(points)]


def _from_top(view: View, seat: Seat, point: int, checkers: int, nth: int) -> XY:
    return view.spot(seat, point, max(min(checkers, room_on(point)) - 1 - nth, 0))


def _uncross(points: list[int], near: list[XY], far: list[XY]) -> None:
    """Arrows that share a point trade places on it where that shortens them."""
    for a, b in combinations(range(len(points)), 2):
        traded = dist(near[b], far[a]) + dist(near[a], far[b])
        if points[a] == points[b] and traded < dist(near[a], far[a]) + dist(near[b], far[b]):
            near[a], near[b] = near[b], near[a]


def _hollow(theme: Theme) -> Image.Image:
    """Where a checker stood."""
    sketch = Sketch(CHECKER, CHECKER)
    sketch.disc(_RADIUS - 8, mix(theme.felt, BLACK, 0.6))
    sketch.disc(_RADIUS - 9.5, theme.accent)
    sketch.disc(_RADIUS - 14, mix(theme.felt, BLACK, 0.25))
    return sketch.done()


def _ring(theme: Theme) -> Image.Image:
    """Round a checker that has landed."""
    sketch = Sketch(CHECKER + 6, CHECKER + 6)
    for grown, fill in ((1.5, BLACK), (0, theme.accent), (-5.5, BLACK), (-7, NOTHING)):
        sketch.disc(_RADIUS + grown, fill)
    return sketch.done()


def _burst(theme: Theme) -> Image.Image:
    """Spikes round the point where a checker was hit, and round that checker on the bar."""
    sketch, spikes = Sketch(CHECKER + 24, CHECKER + 24), 14
    turns = ((_RADIUS + (0 if n % 2 else 9), n * pi / spikes) for n in range(2 * spikes))
    sketch.polygon([(r * cos(a), r * sin(a)) for r, a in turns], theme.alert, outline=1.5)
    sketch.disc(_RADIUS - 4.5, BLACK)
    sketch.disc(_RADIUS - 6, NOTHING)
    return sketch.done()
