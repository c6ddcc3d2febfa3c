"""The starting position, annotated for someone who has never played."""

from functools import cache

from PIL import ImageDraw

from bot.language import Language
from bot.render.arrows import draw_arrow
from bot.render.board_picture import draw_position
from bot.render.board_view import view_of
from bot.render.layout import BOTTOM, EDGE, HALF, HEIGHT, MIDDLE, PLAYER_BAR, WIDTH, XY, Layout
from bot.render.lettering import lettering
from bot.render.names import UNNAMED
from bot.render.palette import ACCENT, TEXT
from bot.render.player_bars import draw_icon
from bot.render.theme import DEFAULT_THEME, THEMES
from bot.rules import Situation


@cache
def render_guide(lang: Language) -> bytes:
    """Draw a PNG that shows a player's way round, their home, the bar and where to bear off."""
    theme, layout = THEMES[DEFAULT_THEME], Layout(0, home_left=False)
    without_cube = view_of(lang, Situation(length=1), UNNAMED)
    canvas = draw_position(without_cube, layout, theme)

    def label(text: str, centre: XY) -> None:
        mask = lettering(text, 44)
        canvas.label(mask, centre, (mask.width + 36, 64), theme.felt)

    home, reach = layout.half_x(0), HALF[0] // 2 + 3
    outline = (home - reach, MIDDLE + 34, home + reach, BOTTOM + 5)
    ImageDraw.Draw(canvas.indices).rectangle(outline, outline=ACCENT.colour, width=6)

    upper, lower, turn = MIDDLE - 134, MIDDLE + 164, layout.x(0, 14)
    draw_arrow(canvas, (layout.x(0, 24), upper), (turn + 16, upper))
    draw_arrow(canvas, (turn, upper + 12), (turn, lower - 16))
    draw_arrow(canvas, (turn + 12, lower), (layout.tray_x + 16, lower))
    # Translators: a noun, which marks where the back checkers begin their way round the board.
    label(lang.say_in("place on the board", "Start"), (layout.x(0, 23) + 10, upper))
    label(lang.say("The bar"), (layout.bar_x, MIDDLE - 8))
    # Translators: the home board, points 1 to 6.
    label(lang.say("Your home"), (home, BOTTOM - 56))
    label(lang.say_in("place on the board", "Bear off"), (WIDTH - 118, lower - 60))

    # Both colours' icons are at the top, so that neither colour is taken to mean "you".
    top, bottom = PLAYER_BAR // 2, HEIGHT - PLAYER_BAR // 2
    for seat, left, text in (
        (0, EDGE, lang.say("The challenger")),
        (1, WIDTH // 2 - 40, lang.say("The player who accepts")),
    ):
        canvas.write(lettering(text, 40), (draw_icon(canvas, seat, left, top), top), TEXT)
    way = lettering(lang.say("On your turn you are at the bottom, going 24 to 1"), 42)
    canvas.write(way, (WIDTH // 2, bottom), ACCENT, "centre")
    return canvas.png()
