"""A page of a round robin's or a Swiss's standings, with its tie-breaks explained below."""

from collections.abc import Sequence

from msgspec import Struct

from bot.language import Language
from bot.render import tournament_page as page
from bot.render.alt_text import alt_text, as_sentence
from bot.render.lettering import fitted, lettering
from bot.render.palette import ACCENT, MUTED
from bot.render.theme import DEFAULT_THEME

_ROW, _GAP = 56, 6
_COLUMN = 76
_NOTE = 42


class Column(Struct, frozen=True):
    heading: str
    meaning: str


class Row(Struct, frozen=True):
    place: int | None  # None for a player who has gone
    name: str
    figures: Sequence[str]


class ScoreTable(Struct, frozen=True):
    title: str
    subtitle: str
    columns: Sequence[Column]  # in the order in which they rank
    rows: Sequence[Row]
    won: bool = False  # whether first place is the champion


def render_score_table(lang: Language, table: ScoreTable, theme: str = DEFAULT_THEME) -> bytes:
    bottom = page.TOP + len(table.rows) * (_ROW + _GAP)
    height = bottom + (len(table.columns) + 1) * _NOTE + page.MARGIN + 10
    canvas = page.headed_page(lang, theme, height, table.title, table.subtitle)
    left = page.WIDTH - page.MARGIN - 6 - _COLUMN * len(table.columns)
    centres = range(left + _COLUMN // 2, page.WIDTH - page.MARGIN, _COLUMN)

    for row, top in zip(table.rows, range(page.TOP, bottom, _ROW + _GAP), strict=True):
        page.card(canvas, top, top + _ROW)
        y, champion = top + _ROW // 2, table.won and row.place == 1
        ink = page.GOLD if champion else page.BRIGHT if row.place else page.DIM
        # Translators: stands for the place of a player who has left. It has room for three letters.
        place = fitted(str(row.place or lang.say("out")), 60, 34, 28)
        canvas.write(place, (56, y), page.GOLD if champion else page.DIM, "centre")
        canvas.write(page.name_in_row(lang, row.name, left - 92), (96, y), ink)
        points, *tie_breaks = zip(row.figures, centres, strict=True)
        canvas.write(lettering(points[0], 40), (points[1], y), page.GOLD, "centre")
        for figure, x in tie_breaks:
            canvas.write(fitted(figure, _COLUMN - 4, 34, 28), (x, y), page.DIM, "centre")

    x, y = page.MARGIN + 8, bottom + _NOTE // 2 + 10
    key = lang.say("The columns decide the order, from left to right.")
    canvas.write(lettering(key, 32), (x, y), MUTED)
    for column, centre in zip(table.columns, centres, strict=True):
        y += _NOTE
        canvas.write(lettering(column.heading, 30), (centre, page.HEADINGS), MUTED, "centre")
        canvas.write(lettering(column.heading, 32), (x, y), ACCENT)
        canvas.write(fitted(column.meaning, page.WIDTH - x - 120, 32, 30), (x + 100, y), MUTED)
    return canvas.png()


def describe_score_table(lang: Language, table: ScoreTable) -> str:
    return alt_text(
        as_sentence(lang, table.title),
        as_sentence(lang, table.subtitle),
        # Translators: what each figure in brackets means follows, a sentence for each.
        lang.say("In brackets:"),
        *(as_sentence(lang, column.meaning) for column in table.columns),
        *(_describe_row(lang, row) for row in table.rows),
    )


def _describe_row(lang: Language, row: Row) -> str:
    values = {"player": row.name, "figures": lang.series(row.figures)}
    if row.place:
        return lang.say("{place}: {player} ({figures}).", place=row.place, **values)
    # Translators: a player who has left the tournament.
    return lang.say("Out: {player} ({figures}).", **values)
