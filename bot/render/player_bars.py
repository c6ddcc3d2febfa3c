"""The strip on each player's side: name, whose turn it is, pips and score."""

from bot.render import board_words, pieces
from bot.render.board_view import BoardView
from bot.render.canvas import Canvas
from bot.render.layout import EDGE, WIDTH
from bot.render.lettering import fitted, lettering
from bot.render.palette import ACCENT, MUTED, TEXT, Ink
from bot.rules import Seat

_ICON = 46
_GAP = 24


def draw_player_bar(canvas: Canvas, view: BoardView, seat: Seat, y: int) -> None:
    situation, right = view.situation, WIDTH - EDGE

    def prepend(text: str, size: int, ink: Ink, gap: int) -> None:
        nonlocal right
        mask = lettering(text, size)
        canvas.write(mask, (right, y), ink, "right")
        right -= mask.width + gap

    if situation.length:
        prepend(f"/{situation.length}", 36, MUTED, 2)
    if situation.length or (any(situation.score) and not view.won):
        # As wide as the wider score, so that the two pip counts line up.
        scores = [fitted(str(score), 180, 48) for score in situation.score]
        canvas.write(scores[seat], (right, y), TEXT, "right")
        right -= max(score.width for score in scores) + 36
    prepend("pips", 32, MUTED, 8)
    prepend(str(situation.seen_by(seat).pips[0]), 38, TEXT, _GAP)

    left = draw_icon(canvas, seat, y)
    active = seat == view.seat
    note = fitted(view.status if active else board_words.terms(situation), 560, 36, 28)
    note_width = note.width + 36 * active
    name = fitted(view.name(seat), right - left - note_width - _GAP, 44, 36)
    canvas.write(name, (left, y), TEXT)
    left += name.width + _GAP
    if active:
        canvas.label(note, (left + note_width // 2, y), (note_width, 52), canvas.theme.page)
    else:
        canvas.write(note, (left, y), ACCENT if situation.crawford else MUTED)


def draw_icon(canvas: Canvas, seat: Seat, y: int) -> int:
    """Start a strip with that side's checker, and say where its text may begin."""
    canvas.put((EDGE + _ICON // 2, y), canvas.theme.page, pieces.checker, seat, _ICON)
    return EDGE + _ICON + 14
