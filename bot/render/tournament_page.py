"""What a tournament's pictures share: their width, heading, rows of names and the trophy."""

from PIL import Image, ImageDraw

from bot.language import Language
from bot.render.canvas import Canvas
from bot.render.lettering import fitted
from bot.render.names import legible, legible_name, player_name
from bot.render.palette import ACCENT, MUTED, PAGE, TEXT, Ink
from bot.render.shapes import Shapes
from bot.render.theme import BLACK, Theme, mix, theme_named

WIDTH = 960
MARGIN = 20
HEADINGS = 164  # how far down the columns' headings are
TOP = 194  # where the rows begin
MOST_ROWS = 16
CARD = PAGE - 2  # a shade of the page, behind a row
BRIGHT, DIM, GOLD = (Ink(CARD, ink.colour) for ink in (TEXT, MUTED, ACCENT))


def headed_page(lang: Language, theme: str, height: int, title: str, subtitle: str) -> Canvas:
    """Begin a page, with the tournament's name and a subtitle at its top."""
    canvas, room = Canvas.blank(theme_named(theme), (WIDTH, height)), WIDTH - 2 * MARGIN - 12
    canvas.write(fitted(tournament_name(lang, title), room, 54, 46, 38), (MARGIN + 8, 52), TEXT)
    canvas.write(fitted(legible(subtitle), room, 36, 32), (MARGIN + 8, 110), ACCENT)
    return canvas


def card(canvas: Canvas, top: int, bottom: int, right: int = WIDTH - MARGIN) -> None:
    """Draw the shaded background of a row."""
    ImageDraw.Draw(canvas.indices).rounded_rectangle((MARGIN, top, right, bottom), 12, CARD)


def name_in_row(lang: Language, name: str, width: int) -> Image.Image:
    return fitted(player_name(lang, name), width, 40, 36, 33, 30)


def tournament_name(lang: Language, name: str) -> str:
    return legible_name(name, lang.say("Tournament"))


def trophy(theme: Theme, side: int) -> Image.Image:
    shapes, unit = Shapes(side, side), side / 100
    gold, shade = theme.accent, mix(theme.accent, BLACK, 0.2)

    def box(width: int, height: int, radius: int, fill: str, x: int, y: int) -> None:
        shapes.box((width * unit, height * unit), radius * unit, fill, (x * unit, y * unit))

    for x in (-28, 28):  # the handles
        box(34, 36, 16, shade, x, -20)
        box(20, 22, 10, theme.page, x, -20)
    box(12, 30, 0, shade, 0, 20)
    box(56, 56, 28, gold, 0, -14)
    box(56, 30, 0, gold, 0, -29)
    box(64, 8, 4, gold, 0, -44)
    box(34, 9, 4, gold, 0, 33)
    box(52, 11, 4, shade, 0, 42)
    star = (1j ** (3 + corner * 0.4) * (6 if corner % 2 else 15) for corner in range(10))
    shapes.polygon([(z.real * unit, (z.imag - 17) * unit) for z in star], theme.page)
    return shapes.done()
