"""Part of a knockout's bracket, or one round's pairings.

A phone has room for a name only once in a row. So the names stand in one column, and each player's
line runs to the right, in the accent colour for as long as they win.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from PIL import Image, ImageDraw

from bot.language import Language
from bot.render import tournament_page as page
from bot.render.alt_text import alt_text, as_sentence
from bot.render.canvas import Canvas
from bot.render.lettering import fitted, lettering
from bot.render.palette import ACCENT, MUTED, PAGE, TEXT
from bot.render.shapes import Shapes
from bot.render.theme import DEFAULT_THEME, Theme

_ROW, _GAP = 58, 12
_COLUMN = 60
_END = 52  # beyond the last round, for the trophy
_FAINT = PAGE - 5


class Slot(Struct, frozen=True):
    """A row of the bracket. With no seed it has no player, and `name` says why."""

    name: str
    seed: int | None = None  # from 1
    out: bool = False


class Meeting(Struct, frozen=True):
    """A match, where two lines of the bracket join."""

    winner: int | None = None  # 0 for the upper line, 1 for the lower
    score: tuple[int, int] | None = None
    open: bool = False  # both players are known, and it is undecided


class Round(Struct, frozen=True):
    name: str
    heading: str  # two or three letters
    meetings: Sequence[Meeting]  # half as many as in the round before


class Bracket(Struct, frozen=True):
    title: str
    subtitle: str
    slots: Sequence[Slot]
    rounds: Sequence[Round]
    final: bool = False  # whether the last of these rounds is the final


def render_bracket(lang: Language, bracket: Bracket, theme: str = DEFAULT_THEME) -> bytes:
    pair = 2 * _ROW + _GAP
    bottom = page.TOP + len(bracket.slots) // 2 * pair
    canvas = page.headed_page(lang, theme, bottom + 64, bracket.title, bracket.subtitle)
    left = page.WIDTH - page.MARGIN - _END - _COLUMN * len(bracket.rounds)
    # Translators: heads the column of the players' ranks at the start of a tournament.
    canvas.write(lettering(lang.say("Seed"), 30), (page.MARGIN + 8, page.HEADINGS), MUTED)

    levels = []
    for top in range(page.TOP, bottom, pair):
        page.card(canvas, top, top + 2 * _ROW, left)
        levels += [top + _ROW // 2 + 2, top + _ROW * 3 // 2 - 2]
    for slot, y in zip(bracket.slots, levels, strict=True):
        ink = page.DIM if slot.out or slot.seed is None else page.BRIGHT
        canvas.write(page.name_in_row(lang, slot.name, left - 104), (96, y), ink)
        if slot.seed:
            canvas.write(fitted(str(slot.seed), 58, 30, 28), (56, y), page.DIM, "centre")

    rings = [(page.MARGIN + 22, bottom + 24)]
    for round in bracket.rounds:
        heading = lettering(round.heading, 30)
        canvas.write(heading, (left + _COLUMN // 2 + 2, page.HEADINGS), MUTED, "centre")
        pairs = list(zip(levels[::2], levels[1::2], strict=True))
        for meeting, lines in zip(round.meetings, pairs, strict=True):
            _draw_meeting(canvas, meeting, left, lines)
            if meeting.open:
                rings.append((left + _COLUMN, sum(lines) // 2))
        levels, left = [sum(lines) // 2 for lines in pairs], left + _COLUMN
    for centre in rings:
        canvas.put(centre, canvas.theme.page, _ring)
    # Translators: a key, which comes after a drawing of a small ring.
    key = lang.say("marks an open match. Scores are above the lines.")
    canvas.write(lettering(key, 32), (page.MARGIN + 46, bottom + 24), MUTED)
    if bracket.final:
        canvas.put((left + _END // 2 + 14, levels[0]), canvas.theme.page, page.trophy, 54)
    return canvas.png()


def _draw_meeting(canvas: Canvas, meeting: Meeting, left: int, lines: tuple[int, int]) -> None:
    draw, right, middle = ImageDraw.Draw(canvas.indices), left + _COLUMN, sum(lines) // 2
    # A score goes above its line, since a line that ran up to it would read as a minus sign.
    for side, points in enumerate(meeting.score or ()):
        ink, place = (
            ACCENT if side == meeting.winner else TEXT,
            (left + _COLUMN // 2, lines[side] - 22),
        )
        canvas.write(fitted(str(points), _COLUMN - 16, 34, 28), place, ink, "centre")
    for side in (1, 0) if meeting.winner == 0 else (0, 1):  # the winner's line lies on top
        y, won = lines[side], side == meeting.winner
        colour = ACCENT.colour if won else MUTED.colour if meeting.open else _FAINT
        draw.rectangle((left + 3, y - 2, right + 2, y + 2), colour)
        draw.rectangle((right - 2, min(y, middle - 2), right + 2, max(y, middle + 2)), colour)


def _ring(theme: Theme) -> Image.Image:
    shapes = Shapes(28, 28)
    shapes.disc(13, theme.text)
    shapes.disc(8, theme.page)
    return shapes.done()


def describe_bracket(lang: Language, bracket: Bracket) -> str:
    """Write the alt text, with the latest round first in case it has to be cut short."""
    names = [slot.name if slot.seed else None for slot in bracket.slots]
    sentences: list[str] = []
    for round in bracket.rounds:
        pairs = list(zip(names[::2], names[1::2], strict=True))
        if told := list(_describe_round(lang, round, pairs)):
            # Translators: the name of a round. A sentence on each of its matches follows.
            sentences = [lang.say("{round}:", round=round.name), *told, *sentences]
        names = [
            None if meeting.winner is None else pair[meeting.winner]
            for meeting, pair in zip(round.meetings, pairs, strict=True)
        ]
    titles = (as_sentence(lang, each) for each in (bracket.title, bracket.subtitle))
    return alt_text(*titles, *sentences)


def _describe_round(
    lang: Language, round: Round, pairs: list[tuple[str | None, str | None]]
) -> Iterator[str]:
    for meeting, pair in zip(round.meetings, pairs, strict=True):
        side = meeting.winner
        if None in pair:
            for name in filter(None, pair):
                if side is None:
                    yield lang.say("{player} awaits an opponent.", player=name)
                else:
                    yield lang.say("{player} had no opponent.", player=name)
        elif meeting.open:
            yield lang.say("{player} plays {opponent}.", player=pair[0], opponent=pair[1])
        elif side is None:
            yield lang.say("Neither {player} nor {opponent} won.", player=pair[0], opponent=pair[1])
        elif meeting.score:
            yield lang.say(
                "{winner} beat {loser} {winner_score} to {loser_score}.",
                winner=pair[side],
                loser=pair[1 - side],
                winner_score=meeting.score[side],
                loser_score=meeting.score[1 - side],
            )
        else:
            yield lang.say("{winner} beat {loser}.", winner=pair[side], loser=pair[1 - side])
