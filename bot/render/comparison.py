"""Two plays of one roll, one above the other: side by side, neither would read on a phone."""

from bot.language import Language
from bot.render.board_picture import draw_position
from bot.render.board_view import after_steps, view_of
from bot.render.canvas import Canvas
from bot.render.layout import EDGE, HEIGHT, PLAYER_BAR, WIDTH, Layout
from bot.render.lettering import fitted
from bot.render.names import UNNAMED, Names, legible
from bot.render.palette import ACCENT, TEXT
from bot.render.player_bars import draw_player_bar
from bot.render.theme import DEFAULT_THEME, theme_named
from bot.rules import Situation, Steps


def render_comparison(
    lang: Language,
    situation: Situation,
    made: Steps,
    best: Steps,
    *,
    names: Names = UNNAMED,
    captions: tuple[str, str],
    theme: str = DEFAULT_THEME,
    home_left: bool = False,
) -> bytes:
    """Draw a PNG of the play made above the best one, each under its caption."""
    colours, layout = theme_named(theme), Layout(situation.to_act, home_left)
    before = view_of(lang, situation, names)
    panel = HEIGHT - PLAYER_BAR
    canvas = Canvas.blank(colours, (WIDTH, 2 * (panel + PLAYER_BAR)))
    for nth, (steps, ink) in enumerate([(made, TEXT), (best, ACCENT)]):
        view = after_steps(before, steps)
        canvas.indices.paste(draw_position(view, layout, colours).indices, (0, nth * panel))
        caption = fitted(legible(captions[nth]), WIDTH - 2 * EDGE, 44, 36)
        canvas.write(caption, (EDGE, nth * panel + PLAYER_BAR // 2), ink)
    draw_player_bar(canvas, before, layout.viewer, 2 * panel + PLAYER_BAR // 2)
    draw_player_bar(canvas, before, 1 - layout.viewer, 2 * panel + PLAYER_BAR * 3 // 2 - 6)
    return canvas.png()
