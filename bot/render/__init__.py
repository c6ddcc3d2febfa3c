"""Pictures. Each `render_` function draws plain values as a PNG, and is safe in any thread."""

from bot.render.alt_text import describe_board
from bot.render.board_picture import render_board, warm_up
from bot.render.chart import render_chart
from bot.render.comparison import render_comparison
from bot.render.guide import render_guide
from bot.render.theme import DEFAULT_THEME, THEMES, Theme

__all__ = [
    "DEFAULT_THEME",
    "THEMES",
    "Theme",
    "describe_board",
    "render_board",
    "render_chart",
    "render_comparison",
    "render_guide",
    "warm_up",
]
