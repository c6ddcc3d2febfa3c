"""Two plays of one roll, one above the other: side by side, neither would read on a phone."""

from msgspec.structs import replace

from bot.render.board import draw_table
from bot.render.canvas import Canvas
from bot.render.layout import EDGE, HEIGHT, STRIP, WIDTH, View
from bot.render.lettering import fitted
from bot.render.names import COLOURS, Names, legible
from bot.render.palette import ACCENT, TEXT
from bot.render.scene import scene_of
from bot.render.strips import draw_strip
from bot.render.theme import DEFAULT_THEME, theme_named
from bot.rules import Situation, Steps


def render_comparison(
    situation: Situation,
    made: Steps,
    best: Steps,
    *,
    names: Names = COLOURS,
    captions: tuple[str, str] = ("Played", "Best"),
    theme: str = DEFAULT_THEME,
    home_left: bool = False,
) -> bytes:
    """A PNG of the play made above the best one, each under its caption."""
    colours, view = theme_named(theme), View(situation.to_act, home_left)
    panel = HEIGHT - STRIP
    canvas = Canvas.blank(colours, (WIDTH, 2 * (panel + STRIP)))
    for nth, (steps, ink) in enumerate([(made, TEXT), (best, ACCENT)]):
        scene = replace(scene_of(situation, names, draft=steps), spent=())
        canvas.indices.paste(draw_table(scene, view, colours).indices, (0, nth * panel))
        caption = fitted(legible(captions[nth]), WIDTH - 2 * EDGE, 44, 36)
        canvas.write(caption, (EDGE, nth * panel + STRIP // 2), ink)
    before = scene_of(situation, names)
    draw_strip(canvas, before, view.viewer, 2 * panel + STRIP // 2)
    draw_strip(canvas, before, 1 - view.viewer, 2 * panel + STRIP * 3 // 2 - 6)
    return canvas.png()
