import asyncio
from weakref import WeakSet

from bot.chat.messages import board_attachment as board
from bot.model import Preferences
from bot.render import draw_board, render_board
from bot.rules import Situation


async def test_a_rush_of_turns_holds_few_uncompressed_boards(monkeypatch):
    alive, counts = WeakSet(), []

    def counted(situation, **options):
        alive.add(canvas := draw_board(situation, **options))
        counts.append(len(alive))
        return canvas

    monkeypatch.setattr(board, "draw_board", counted)
    situation = Situation(dice=(3, 1))
    attachments = [board.picture(situation, Preferences()) for _ in range(100)]
    pictures = await asyncio.gather(*(attachment.make() for attachment in attachments))
    assert set(pictures) == {render_board(situation)}
    assert max(counts) < 20
