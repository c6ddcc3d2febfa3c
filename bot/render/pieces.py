"""Checkers, dice and the cube, in full colour on a transparent background."""

from functools import cache

from PIL import Image

from bot.render.layout import CHECKER, CHECKER_EDGE, DICE_ROW, TRAY
from bot.render.lettering import fitted
from bot.render.shapes import Shapes, write_on
from bot.render.theme import BLACK, WHITE, Colour, Theme, mix
from bot.rules import Seat

DIE = 72
_PIPS = {
    1: [(0, 0)],
    2: [(1, -1), (-1, 1)],
    3: [(1, -1), (0, 0), (-1, 1)],
    4: [(x, y) for x in (-1, 1) for y in (-1, 1)],
    5: [(0, 0), *((x, y) for x in (-1, 1) for y in (-1, 1))],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}
_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def _tones(theme: Theme, seat: Seat) -> tuple[Colour, Colour, Colour, Colour]:
    """Return a side's four tones: its outline, lit, plain and shaded."""
    face, rim = theme.checkers[seat].face, theme.checkers[seat].rim
    if seat:
        return rim, mix(face, rim, 0.5), face, mix(face, BLACK, 0.4)
    return mix(rim, BLACK, 0.6), WHITE, face, mix(face, rim, 0.8)


@cache
def checker(theme: Theme, seat: Seat, across: int = CHECKER) -> Image.Image:
    """Draw a disc with a hollow middle, lit from above. More detail would enlarge the PNG."""
    outline, lit, face, shaded = _tones(theme, seat)
    radius, shapes = across / 2, Shapes(across, across)
    shapes.disc(radius, outline)
    shapes.disc(radius - 1.5, (lit, shaded))
    shapes.disc(radius * 0.68, (mix(face, shaded, 0.8), mix(face, lit, 0.6)))
    return shapes.done()


def counted(theme: Theme, seat: Seat, checkers: int) -> Image.Image:
    """Draw the middle of a tall stack's top checker, with the stack's count on it."""
    shapes = Shapes(CHECKER, CHECKER)
    shapes.disc(CHECKER / 2 - 6, WHITE)
    piece = checker(theme, seat).copy()
    write_on(piece, fitted(str(checkers), 50, 44, 38), theme.checkers[1 - seat].face)
    piece.putalpha(shapes.done().getchannel("A").point(lambda alpha: 255 * (alpha > 127)))
    return piece


@cache
def on_edge(theme: Theme, seat: Seat) -> Image.Image:
    """Draw a borne-off checker, which lies on its edge."""
    outline, lit, _, shaded = _tones(theme, seat)
    width, shapes = TRAY[0] - 6, Shapes(TRAY[0], CHECKER_EDGE)
    shapes.box((width, CHECKER_EDGE - 0.5), 5, outline)
    shapes.box((width - 3, CHECKER_EDGE - 3), 4, (lit, shaded))
    return shapes.done()


def _block(theme: Theme, seat: Seat, side: int, shapes: Shapes) -> None:
    """Draw the body of a die or of the cube."""
    outline, _, face, shaded = _tones(theme, seat)
    shapes.box((side, side), side * 0.2, outline)
    shapes.box((side - 2.5, side - 2.5), side * 0.19, shaded)
    shapes.box((side - 2.5, side - 6.5), side * 0.19, face, (0, -2))


def die(theme: Theme, seat: Seat, value: int, side: int, dimmed: bool) -> Image.Image:
    shapes = Shapes(DICE_ROW, DICE_ROW)
    _block(theme, seat, side, shapes)
    for x, y in _PIPS[value]:
        at = (x * side * 0.235, y * side * 0.24 - 1.5)
        shapes.disc(side * 0.1, theme.checkers[1 - seat].face, at)
    piece = shapes.done()
    if not dimmed:
        return piece
    faded = Image.blend(piece, Image.new("RGBA", piece.size, theme.felt), 0.4)
    faded.putalpha(piece.getchannel("A"))
    return faded


def cube(theme: Theme, value: int, offered: bool) -> Image.Image:
    """Draw the cube. A value of five digits or more is written as a power of two."""
    shapes = Shapes(DICE_ROW, DICE_ROW)
    if offered:
        shapes.box((76, 76), 15, BLACK)
        shapes.box((73, 73), 14, theme.accent)
    else:
        _block(theme, 0, 70, shapes)
    piece = shapes.done()
    power = str(value.bit_length() - 1).translate(_SUPERSCRIPT)
    label = str(value) if value < 10_000 else f"2{power}"
    write_on(piece, fitted(label, 62, 52, 42, 36, 30, 24), theme.checkers[1].face)
    return piece


def blank_label(theme: Theme, width: int, height: int) -> Image.Image:
    """Draw a blank label in the accent colour."""
    shapes = Shapes(width, height, scale=3)
    shapes.box((width, height), 14, theme.accent)
    return shapes.done()
