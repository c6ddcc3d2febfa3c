"""The line of text on each player's side of the board: name, status, pips and score."""

from bot.render import board_words, pieces
from bot.render.board_view import BoardView
from bot.render.canvas import Canvas
from bot.render.layout import EDGE, WIDTH
from bot.render.lettering import fitted, lettering, width_of
from bot.render.palette import ACCENT, MUTED, TEXT, Ink
from bot.rules import Seat

_ICON = 46
_GAP, _WORD_GAP = 24, 8
_SHORT_NOTE = 18  # characters; a longer one is set smaller to make room for a long name
_LABEL_PADDING = 36


def draw_player_bar(canvas: Canvas, view: BoardView, seat: Seat, y: int) -> None:
    """Draw one player's bar: the figures from the right, then the name in the room that is left."""
    lang, situation, right = view.lang, view.situation, WIDTH - EDGE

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
    pips = situation.seen_by(seat).pips[0]
    # Translators: a pip count. The number is drawn larger than the words on either side of it.
    before, number, after = lang.plural("{count} pip", "{count} pips", pips).partition(str(pips))
    for text, size, ink in ((after, 32, MUTED), (number, 38, TEXT), (before, 32, MUTED)):
        if text:
            prepend(text.strip(), size, ink, _WORD_GAP)
    right -= _GAP - _WORD_GAP

    left = draw_icon(canvas, seat, EDGE, y)
    labelled = seat == view.seat and bool(view.status)
    words = view.status if seat == view.seat else view.note or board_words.terms(lang, situation)
    room = right - left - _GAP - _LABEL_PADDING * labelled
    crowded = width_of(view.name(seat), 36) + width_of(words, 36) > room
    sizes = [30] if crowded and len(words) > _SHORT_NOTE else [36, 30]
    note = fitted(words, 560, *sizes)
    name = fitted(view.name(seat), room - note.width, 44, 36)
    canvas.write(name, (left, y), TEXT)
    left += name.width + _GAP
    if labelled:
        note_width = note.width + _LABEL_PADDING
        canvas.label(note, (left + note_width // 2, y), (note_width, 52), canvas.theme.page)
    else:
        canvas.write(note, (left, y), ACCENT if view.note or situation.crawford else MUTED)


def draw_icon(canvas: Canvas, seat: Seat, left: int, y: int) -> int:
    """Draw a small checker of that side, and return where text after it may begin."""
    canvas.put((left + _ICON // 2, y), canvas.theme.page, pieces.checker, seat, _ICON)
    return left + _ICON + 14
