"""The board itself in full colour: frame, felt, points and trays, and stacks standing on them."""

from functools import cache
from random import Random

from PIL import Image, ImageDraw, ImageOps

from bot.render import pieces
from bot.render.layout import (
    BOTTOM,
    COLUMN,
    HALF,
    HEIGHT,
    MARGIN,
    MIDDLE,
    PLAYER_BAR,
    POINT,
    RAIL,
    TOP,
    TRAY,
    WIDTH,
    Layout,
    stack_depth,
    stack_height,
)
from bot.render.lettering import lettering
from bot.render.shapes import Shapes, corner, write_on
from bot.render.theme import BLACK, Theme, mix
from bot.rules import OFF, Seat
from bot.rules.position import POINTS

_POINT_LENGTH = 276


def empty_board(theme: Theme, home_left: bool) -> Image.Image:
    layout = Layout(0, home_left)
    board = Image.new("RGB", (WIDTH, HEIGHT), theme.page)
    board.paste(_wood(theme, HALF[1], WIDTH, 1).transpose(Image.Transpose.TRANSPOSE), (0, TOP))
    for y in (PLAYER_BAR, BOTTOM):
        board.paste(_wood(theme, WIDTH, RAIL, 3), (0, y))
    draw, lit = ImageDraw.Draw(board), mix(theme.frame, theme.numbers, 1 / 6)
    draw.rectangle((0, PLAYER_BAR, WIDTH, PLAYER_BAR + 1), lit)
    draw.rectangle((0, BOTTOM + RAIL - 3, WIDTH, BOTTOM + RAIL - 1), mix(theme.frame, BLACK, 0.4))
    seam = (layout.bar_x - 1, PLAYER_BAR, layout.bar_x, BOTTOM + RAIL - 1)  # where the board folds
    draw.rectangle(seam, mix(theme.frame, BLACK, 0.45))

    def set_in(recess: Image.Image, x: int, y: int) -> None:
        left, top = corner(recess, (x, y))
        right, bottom = left + recess.width + 1, top + recess.height + 1
        draw.rectangle((left - 2, top - 2, right, bottom), lit)
        board.paste(recess, (left, top))

    for seat in (0, 1):
        set_in(_half(theme), layout.half_x(seat), MIDDLE)
        set_in(_empty_tray(theme), layout.tray_x, tray_y(on_top=bool(seat)))
    for point in POINTS:
        y = TOP - RAIL // 2 if layout.on_top(0, point) else BOTTOM + RAIL // 2
        write_on(board, lettering(str(point), 36), theme.numbers, (layout.x(0, point), y))
    return board


def tray_y(on_top: bool) -> int:
    """Find how far down the centre of a tray is."""
    return TOP + COLUMN // 2 if on_top else BOTTOM - COLUMN // 2


def stack(theme: Theme, odd: bool, on_top: bool, seat: Seat, checkers: int) -> Image.Image:
    """Draw checkers on the part of a point that they cover. `odd` counts points from the left."""
    height = stack_height(checkers)
    left, top = MARGIN + POINT * (2 + odd), 0 if on_top else HALF[1] - height
    point = _half(theme).crop((left, top, left + POINT, top + height))
    checker = pieces.checker(theme, seat)
    for depth in map(stack_depth, range(checkers)):
        y = depth if on_top else height - depth
        point.paste(checker, corner(checker, (POINT // 2, y)), checker)
    return point


def tray(theme: Theme, on_top: bool, seat: Seat, checkers: int) -> Image.Image:
    """Draw a tray of borne-off checkers, with their count at the tray's inner end."""
    recess, on_edge = _empty_tray(theme), pieces.on_edge(theme, seat)
    layout, top = Layout(seat ^ on_top, False), tray_y(on_top) - COLUMN // 2
    for height in range(checkers):
        y = layout.spot(seat, OFF, height)[1] - top
        recess.paste(on_edge, corner(on_edge, (TRAY[0] // 2, y)), on_edge)
    at = (TRAY[0] // 2, COLUMN - 26 if on_top else 26)
    write_on(recess, lettering(str(checkers), 40), theme.text, at)
    return recess


@cache
def _half(theme: Theme) -> Image.Image:
    """Draw the felt and the points on one side of the bar."""
    felt = Image.new("RGB", HALF, theme.felt)
    shapes, half = Shapes(POINT, _POINT_LENGTH), _POINT_LENGTH / 2
    shapes.polygon([(2 - POINT / 2, -half), (POINT / 2 - 2, -half), (1, half), (-1, half)], BLACK)
    triangle = shapes.done().getchannel("A")
    for column in range(6):
        x = MARGIN + column * POINT
        felt.paste(theme.points[column % 2], (x, 0), triangle)
        felt.paste(
            theme.points[1 - column % 2], (x, HALF[1] - triangle.height), ImageOps.flip(triangle)
        )
    return _shadowed(felt)


def _empty_tray(theme: Theme) -> Image.Image:
    return _shadowed(Image.new("RGB", TRAY, mix(theme.felt, BLACK, 0.3)))


def _shadowed(floor: Image.Image) -> Image.Image:
    """Cast the frame's shadow on a recess: deep along the top, and narrow at the sides."""
    for strength, side, top in ((38, MARGIN, 9), (60, 2, 4)):
        shadow = Image.new("L", floor.size, strength)
        shadow.paste(0, (side, top, floor.width - side, floor.height))
        floor.paste(BLACK, mask=shadow)
    return floor


def _wood(theme: Theme, length: int, width: int, patches: int) -> Image.Image:
    """Draw wood grain as noise stretched lengthways, in few tones so that it compresses well."""
    size = (patches, width // 2)
    noise = Image.frombytes("L", size, Random(length).randbytes(size[0] * size[1]))
    streaks = ImageOps.posterize(noise.resize((length, width), Image.Resampling.BICUBIC), 2)
    dark = mix(theme.frame, BLACK, theme.grain)
    return ImageOps.colorize(streaks, dark, theme.frame, whitepoint=192)
