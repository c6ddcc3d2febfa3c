"""A player's PR over time, with a chart for each kind of decision, one above the other."""

from collections.abc import Mapping, Sequence
from math import ceil

from bot.language import Language
from bot.render.canvas import Canvas
from bot.render.chart import draw_chart
from bot.render.theme import DEFAULT_THEME, theme_named


def render_progress(
    lang: Language, series: Mapping[str, Sequence[float]], theme: str = DEFAULT_THEME
) -> bytes:
    """Draw a PNG of each series of PRs under its title. It needs one, and none may be empty."""
    charts = [
        draw_chart(
            lang, prs, title=title, baseline=0, bounds=(0, _top(prs)), decimals=1, theme=theme
        )
        for title, prs in series.items()
    ]
    width, height = charts[0].indices.size
    canvas = Canvas.blank(theme_named(theme), (width, height * len(charts)))
    for nth, chart in enumerate(charts):
        canvas.indices.paste(chart.indices, (0, nth * height))
    return canvas.png()


def _top(prs: Sequence[float]) -> int:
    """Choose an upper bound whose quarters are round numbers."""
    step = 8 if max(prs) <= 16 else 20
    return step * max(ceil(max(prs) / step), 1)
