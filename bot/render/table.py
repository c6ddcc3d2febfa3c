"""The board itself in full colour: frame, felt, points and trays, and stacks standing on them."""

from functools import cache
from random import Random

from PIL import Image, ImageDraw, ImageOps

from bot.render import pieces
from bot.render.layout import (
    BOTTOM,
    COLUMN,
    HEIGHT,
    MARGIN,
    MIDDLE,
    POINT,
    RAIL,
    STRIP,
    TOP,
    TRAY,
    WELL,
    WIDTH,
    View,
    stack_depth,
)
from bot.render.lettering import lettering
from bot.render.sketch import Sketch, corner, inscribe
from bot.render.theme import BLACK, Theme, mix
from bot.rules import OFF, Seat
from bot.rules.position import POINTS

_POINT_LENGTH = 276


def empty_board(theme: Theme, home_left: bool) -> Image.Image:
    view = View(0, home_left)
    board = Image.new("RGB", (WIDTH, HEIGHT), theme.page)
    board.paste(_wood(theme, WELL[1], WIDTH, 1).transpose(Image.Transpose.TRANSPOSE), (0, TOP))
    for y in (STRIP, BOTTOM):
        board.paste(_wood(theme, WIDTH, RAIL, 5), (0, y))
    draw, lit = ImageDraw.Draw(board), mix(theme.frame, theme.numbers, 1 / 6)
    draw.rectangle((0, STRIP, WIDTH, STRIP + 1), lit)
    draw.rectangle((0, BOTTOM + RAIL - 3, WIDTH, BOTTOM + RAIL - 1), mix(theme.frame, BLACK, 0.4))
    seam = (view.bar_x - 1, STRIP, view.bar_x, BOTTOM + RAIL - 1)  # where the board folds
    draw.rectangle(seam, mix(theme.frame, BLACK, 0.45))

    def sink(hollow: Image.Image, x: int, y: int) -> None:
        left, top = corner(hollow, (x, y))
        right, bottom = left + hollow.width + 1, top + hollow.height + 1
        draw.rectangle((left - 2, top - 2, right, bottom), lit)
        board.paste(hollow, (left, top))

    for seat in (0, 1):
        sink(_well(theme), view.well_x(seat), MIDDLE)
        sink(_empty_tray(theme), view.tray_x, row_y(on_top=bool(seat)))
    for point in POINTS:
        y = TOP - RAIL // 2 if view.on_top(0, point) else BOTTOM + RAIL // 2
        inscribe(board, lettering(str(point), 36), theme.numbers, (view.x(0, point), y))
    return board


def row_y(on_top: bool) -> int:
    """The centre of a point or a tray."""
    return TOP + COLUMN // 2 if on_top else BOTTOM - COLUMN // 2


def stack(theme: Theme, odd: bool, on_top: bool, seat: Seat, checkers: int) -> Image.Image:
    """A whole point with its checkers. `odd` counts points from the left of the picture."""
    left, top = MARGIN + POINT * (2 + odd), 0 if on_top else WELL[1] - COLUMN
    point = _well(theme).crop((left, top, left + POINT, top + COLUMN))
    checker = pieces.checker(theme, seat)
    for depth in map(stack_depth, range(checkers)):
        y = depth if on_top else COLUMN - depth
        point.paste(checker, corner(checker, (POINT // 2, y)), checker)
    return point


def tray(theme: Theme, on_top: bool, seat: Seat, checkers: int) -> Image.Image:
    """Borne-off checkers, with their count at the tray's inner end."""
    hollow, slab = _empty_tray(theme), pieces.slab(theme, seat)
    view, top = View(seat ^ on_top, False), row_y(on_top) - COLUMN // 2
    for height in range(checkers):
        y = view.spot(seat, OFF, height)[1] - top
        hollow.paste(slab, corner(slab, (TRAY[0] // 2, y)), slab)
    at = (TRAY[0] // 2, COLUMN - 26 if on_top else 26)
    inscribe(hollow, lettering(str(checkers), 40), theme.text, at)
    return hollow


@cache
def _well(theme: Theme) -> Image.Image:
    """One half of the board."""
    well = Image.new("RGB", WELL, theme.felt)
    sketch, half = Sketch(POINT, _POINT_LENGTH), _POINT_LENGTH / 2
    sketch.polygon([(2 - POINT / 2, -half), (POINT / 2 - 2, -half), (1, half), (-1, half)], BLACK)
    hanging = sketch.done().getchannel("A")
    for column in range(6):
        x = MARGIN + column * POINT
        well.paste(theme.points[column % 2], (x, 0), hanging)
        well.paste(
            theme.points[1 - column % 2], (x, WELL[1] - hanging.height), ImageOps.flip(hanging)
        )
    return _sunken(well)


def _empty_tray(theme: Theme) -> Image.Image:
    return _sunken(Image.new("RGB", TRAY, mix(theme.felt, BLACK, 0.3)))


def _sunken(floor: Image.Image) -> Image.Image:
    """The frame's shadow: deep along the top, and at the sides within the margin."""
    for strength, side, top in ((38, MARGIN, 9), (60, 2, 4)):
        shadow = Image.new("L", floor.size, strength)
        shadow.paste(0, (side, top, floor.width - side, floor.height))
        floor.paste(BLACK, mask=shadow)
    return floor


def _wood(theme: Theme, length: int, width: int, knots: int) -> Image.Image:
    """Noise stretched along the plank, in few tones: long runs of one colour compress well."""
    size = (knots, width // 2)
    noise = Image.frombytes("L", size, Random(length).randbytes(size[0] * size[1]))
    streaks = ImageOps.posterize(noise.resize((length, width), Image.Resampling.BICUBIC), 2)
    dark = mix(theme.frame, BLACK, theme.grain)
    return ImageOps.colorize(streaks, dark, theme.frame, whitepoint=192)
