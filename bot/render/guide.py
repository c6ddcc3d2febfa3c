"""The starting position, annotated for someone who has never played."""

from functools import cache


from bot.render.board import draw_table
from bot.render.layout import BOTTOM, EDGE, HEIGHT, MIDDLE, STRIP, TOP, View
from bot.render.names import COLOURS
from bot.render.scene import scene_of
from bot.render.theme import DEFAULT_THEME, THEMES
from bot.rules import Situation


@cache
def render_guide() -> bytes:
    """A PNG that shows White the way round, their home, the bar and where to bear off."""
    theme, view = THEMES[DEFAULT_THEME], View(0, home_left=False)
    canvas = draw_table(scene_of(Situation(length=1), COLOURS), view, theme)
    return canvas.png()
