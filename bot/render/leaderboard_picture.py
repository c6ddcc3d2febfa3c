"""A page of a leaderboard: ranks, names, recent form and columns of figures."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.language import Language
from bot.render.canvas import Canvas
from bot.render.lettering import fitted, lettering, width_of
from bot.render.names import legible, legible_name, player_name
from bot.render.palette import ACCENT, MUTED, PAGE, TEXT, Ink, colours
from bot.render.theme import DEFAULT_THEME, Theme, mix, theme_named

FORM_LENGTH = 5

_WIDTH = 1000
_MARGIN = 28
_HEADINGS_Y, _FIRST_ROW = 126, 160
_ROW = 90
_BREAK = 28  # above a row that does not follow on from the one before
_RANK_WIDTH = 64
_GAP = 26
_NOTE = 26  # the size of small print
_DOT = 22  # from one result in the form to the next
_FINE = 4  # shapes are drawn this many times too large, and reduced
_RULE = PAGE - 2  # the faintest line that shows

# No theme has these colours, so their ramps take the last indices of the palette.
_METALS = ("#ffcc33", "#c9d1dc", "#d9894a")
_METAL_STEPS = 12
_FIRST_METAL = 256 - len(_METALS) * _METAL_STEPS


class Cell(NamedTuple):
    figure: str
    note: str = ""  # in small print below it


class LeaderboardRow(NamedTuple):
    rank: int
    name: str
    cells: Sequence[Cell]  # one for each heading
    form: Sequence[bool] = ()  # whether each recent result was a win, oldest first
    medal: bool = True  # whether a rank in the first three gets its medal
    own: bool = False  # the reader's row
    idle: bool = False
    apart: bool = False  # rows are left out above it


class _Column(NamedTuple):
    heading: str
    right: int
    width: int
    size: int
    emphasised: bool


class _MedalCanvas(Canvas):
    """A canvas whose palette also has gold, silver and bronze."""

    def picture(self) -> Image.Image:
        picture = super().picture()
        picture.putpalette(_with_metals(self.theme))
        return picture


def render_leaderboard(
    lang: Language,
    rows: Sequence[LeaderboardRow],
    *,
    title: str,
    subtitle: str,
    headings: Sequence[str],
    sorted_by: int,
    theme: str = DEFAULT_THEME,
) -> bytes:
    """Draw a PNG of the rows, with the column at index `sorted_by` emphasised."""
    height = _FIRST_ROW + sum(_ROW + _BREAK * row.apart for row in rows) + _MARGIN // 2
    canvas = _MedalCanvas.blank(theme_named(theme), (_WIDTH, height))
    heading = fitted(legible(title), _WIDTH // 2, 54, 44)
    canvas.write(heading, (_MARGIN, 54), TEXT)
    beside = fitted(legible(subtitle), _WIDTH - 3 * _MARGIN - heading.width, 40, 32)
    canvas.write(beside, (_WIDTH - _MARGIN, 58), ACCENT, "right")

    columns = _columns(rows, headings, sorted_by)
    form_left = columns[0].right - columns[0].width - _GAP - FORM_LENGTH * _DOT
    rank_width = max(_RANK_WIDTH, *(width_of(str(row.rank), 34) + 2 for row in rows))
    name_left = _MARGIN + rank_width + 16
    _draw_headings(lang, canvas, columns, name_left, form_left)

    top = _FIRST_ROW
    for row in rows:
        top += _BREAK * row.apart
        y = top + _ROW // 2
        canvas.indices.paste(_RULE, (_MARGIN, top, _WIDTH - _MARGIN, top + 2))
        if row.own:
            canvas.write(_outline(), (_WIDTH // 2, y), ACCENT, "centre")
        _draw_rank(canvas, row, _MARGIN + rank_width // 2, y)
        _draw_name(lang, canvas, row, name_left, form_left - name_left - 14, y)
        _draw_form(lang, canvas, row, form_left, y)
        for column, cell in zip(columns, row.cells, strict=True):
            _draw_cell(canvas, cell, column, row.idle, y)
        top += _ROW
    return canvas.png()


def _columns(
    rows: Sequence[LeaderboardRow], headings: Sequence[str], sorted_by: int
) -> list[_Column]:
    """Lay out the columns from the right, each as wide as it needs. Names get what is left."""
    columns, right = [], _WIDTH - _MARGIN
    for index, heading in reversed(list(enumerate(headings))):
        size = 42 if index == sorted_by else 32
        cells = [row.cells[index] for row in rows]
        widths = (max(width_of(cell.figure, size), width_of(cell.note, _NOTE)) for cell in cells)
        width = max(width_of(heading, 28), *widths)
        columns.append(_Column(heading, right, width, size, index == sorted_by))
        right -= width + _GAP
    return columns[::-1]


def _draw_headings(
    lang: Language, canvas: Canvas, columns: list[_Column], name_left: int, form_left: int
) -> None:
    canvas.write(lettering(lang.say("Player"), 28), (name_left, _HEADINGS_Y), MUTED)
    # Translators: heads a column of each player's latest wins and losses.
    canvas.write(lettering(lang.say("Form"), 28), (form_left, _HEADINGS_Y), MUTED)
    for column in columns:
        mask = lettering(column.heading, 28)
        if column.emphasised:
            centre = (column.right - mask.width // 2, _HEADINGS_Y)
            canvas.label(mask, centre, (mask.width + 28, 46), canvas.theme.page)
        else:
            canvas.write(mask, (column.right, _HEADINGS_Y), MUTED, "right")


def _draw_cell(canvas: Canvas, cell: Cell, column: _Column, idle: bool, y: int) -> None:
    ink = MUTED if idle else ACCENT if column.emphasised else TEXT
    figure = lettering(cell.figure, column.size)
    canvas.write(figure, (column.right, y - 14 * bool(cell.note)), ink, "right")
    if cell.note:
        canvas.write(lettering(cell.note, _NOTE), (column.right, y + 22), MUTED, "right")


def _draw_rank(canvas: Canvas, row: LeaderboardRow, x: int, y: int) -> None:
    if row.rank <= len(_METALS) and row.medal:
        first = _FIRST_METAL + (row.rank - 1) * _METAL_STEPS
        canvas.write(_medal(row.rank), (x, y), Ink(first, first + _METAL_STEPS - 1), "centre")
    else:
        canvas.write(lettering(str(row.rank), 34), (x, y), MUTED, "centre")


def _draw_name(
    lang: Language, canvas: Canvas, row: LeaderboardRow, left: int, width: int, y: int
) -> None:
    """Draw a name on one line if it fits, and otherwise on two."""
    name, ink = player_name(lang, row.name), MUTED if row.idle else TEXT
    if width_of(name, 32) < width:
        canvas.write(fitted(name, width, 40, 36, 32), (left, y), ink)
        return
    for line, shift in zip(_halves(name, width), (-18, 18), strict=True):
        canvas.write(fitted(legible_name(line, " "), width, 28), (left, y + shift), ink)


def _halves(name: str, width: int) -> tuple[str, str]:
    """Split a name between words if both lines then fit, and otherwise in the middle."""

    def wider_line(cut: int) -> int:
        return max(width_of(name[:cut].strip(), 28), width_of(name[cut:], 28))

    breaks = (at + 1 for at, character in enumerate(name) if character in " -_")
    fitting = (cut for cut in breaks if wider_line(cut) <= width)
    cut = min(fitting, key=wider_line, default=len(name) // 2)
    return name[:cut], name[cut:]


def _draw_form(lang: Language, canvas: Canvas, row: LeaderboardRow, left: int, y: int) -> None:
    if row.idle:
        # Translators: marks a player who has not played lately. It has room for six letters.
        canvas.write(lettering(lang.say("idle"), 32), (left, y), MUTED)
        return
    for place, won in enumerate(row.form[-FORM_LENGTH:]):
        canvas.write(_dot(won), (left + place * _DOT, y), ACCENT if won else MUTED)


@cache
def _dot(filled: bool) -> Image.Image:
    """Draw a disc for a win or a ring for a loss, so that they differ in more than colour."""
    mask = Image.new("L", (_DOT * _FINE,) * 2)
    centre, radius = (_DOT * _FINE / 2,) * 2, 9 * _FINE
    ImageDraw.Draw(mask).circle(centre, radius, 255 * filled, 255, 3 * _FINE)
    return mask.reduce(_FINE)


@cache
def _medal(rank: int) -> Image.Image:
    mask = Image.new("L", (56 * _FINE, 72 * _FINE))
    draw = ImageDraw.Draw(mask)
    for ribbon in ((8, 0, 22, 0, 35, 26, 21, 26), (48, 0, 34, 0, 21, 26, 35, 26)):
        draw.polygon([_FINE * part for part in ribbon], 140)
    draw.circle((28 * _FINE, 44 * _FINE), 28 * _FINE, 255, 0, 2 * _FINE)
    mask = mask.reduce(_FINE)
    number = lettering(str(rank), 36)
    mask.paste(0, (28 - number.width // 2, 44 - number.height // 2), number)
    return mask


@cache
def _outline() -> Image.Image:
    mask = Image.new("L", ((_WIDTH - _MARGIN + 8) * _FINE, _ROW * _FINE))
    box = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, 18 * _FINE, 0, 255, 4 * _FINE)
    return mask.reduce(_FINE)


@lru_cache
def _with_metals(theme: Theme) -> bytes:
    shares = [step / (_METAL_STEPS - 1) for step in range(_METAL_STEPS)]
    ramps = (mix(theme.page, metal, share)[1:] for metal in _METALS for share in shares)
    return colours(theme)[: 3 * _FIRST_METAL].ljust(3 * _FIRST_METAL) + bytes.fromhex(
        "".join(ramps)
    )
