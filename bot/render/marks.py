"""A play marked on the board: where each checker left, its way, where it landed, what it hit."""

from itertools import combinations, pairwise
from math import cos, dist, pi, sin

from PIL import Image

from bot.render.arrows import draw_arrow
from bot.render.canvas import Canvas
from bot.render.layout import CHECKER, XY, Layout, room_on
from bot.render.shapes import TRANSPARENT, Shapes
from bot.render.theme import BLACK, Theme, mix
from bot.rules import BAR, OFF, Position, Seat, Steps
from bot.rules.notation import journeys

_RADIUS = CHECKER / 2
_SHORT = 14  # arrows stop short of a checker's centre, which leaves its colour in view


def mark_play(canvas: Canvas, layout: Layout, seat: Seat, after: Position, steps: Steps) -> None:
    """Mark the steps that `seat` has made. `after` is the position they left, from that side."""
    runs, felt = journeys(steps), canvas.theme.felt
    starts, ends = [run[0].start for run in runs], [run[-1].end for run in runs]
    sources = [layout.spot(seat, at, after.mine[at] + nth) for at, nth in _numbered(starts)]
    targets = [_from_top(layout, seat, at, after.mine[at], nth) for at, nth in _numbered(ends)]
    _uncross(starts, sources, targets)
    _uncross(ends, targets, sources)

    for start, end, source, target in zip(starts, ends, sources, targets, strict=True):
        if after.mine[start] < room_on(start):
            canvas.put(source, felt, _vacated)
        if end != OFF:
            canvas.put(target, felt, _landed)
    for nth, point in enumerate(step.end for step in steps if step.hit):
        on_the_bar = _from_top(layout, 1 - seat, BAR, after.theirs[BAR], nth)
        for spot in (layout.spot(seat, point, 0), on_the_bar):
            canvas.put(spot, felt, _hit)
    for run, source, target in zip(runs, sources, targets, strict=True):
        on_the_way = (layout.spot(seat, step.end, 0) for step in run[:-1] if step.hit)
        for leg in pairwise([source, *on_the_way, target]):
            draw_arrow(canvas, *leg, short=_SHORT)


def _numbered(points: list[int]) -> list[tuple[int, int]]:
    """Pair each point with the number of times that it has come before."""
    return [(point, points[:index].count(point)) for index, point in enumerate(points)]


def _from_top(layout: Layout, seat: Seat, point: int, checkers: int, nth: int) -> XY:
    return layout.spot(seat, point, max(min(checkers, room_on(point)) - 1 - nth, 0))


def _uncross(points: list[int], near: list[XY], far: list[XY]) -> None:
    """Swap the ends of arrows that share a point, wherever that shortens them."""
    for a, b in combinations(range(len(points)), 2):
        traded = dist(near[b], far[a]) + dist(near[a], far[b])
        if points[a] == points[b] and traded < dist(near[a], far[a]) + dist(near[b], far[b]):
            near[a], near[b] = near[b], near[a]


def _vacated(theme: Theme) -> Image.Image:
    """Draw the ring that marks where a checker stood."""
    shapes = Shapes(CHECKER, CHECKER)
    shapes.disc(_RADIUS - 8, mix(theme.felt, BLACK, 0.6))
    shapes.disc(_RADIUS - 9.5, theme.accent)
    shapes.disc(_RADIUS - 14, mix(theme.felt, BLACK, 0.25))
    return shapes.done()


def _landed(theme: Theme) -> Image.Image:
    """Draw the ring round a checker that has landed."""
    shapes = Shapes(CHECKER + 6, CHECKER + 6)
    for grown, fill in ((1.5, BLACK), (0, theme.accent), (-5.5, BLACK), (-7, TRANSPARENT)):
        shapes.disc(_RADIUS + grown, fill)
    return shapes.done()


def _hit(theme: Theme) -> Image.Image:
    """Draw the spikes that mark where a checker was hit, and that checker on the bar."""
    shapes, spikes = Shapes(CHECKER + 24, CHECKER + 24), 14
    turns = ((_RADIUS + (0 if n % 2 else 9), n * pi / spikes) for n in range(2 * spikes))
    shapes.polygon([(r * cos(a), r * sin(a)) for r, a in turns], theme.alert, outline=1.5)
    shapes.disc(_RADIUS - 4.5, BLACK)
    shapes.disc(_RADIUS - 6, TRANSPARENT)
    return shapes.done()
